import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { git, makeFolder, makeRepository } from "@pickled/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  loadIgnoreRules,
  readTextFile,
  terminalText,
  walkFiles,
  writeFileAtomic,
} from "../src/internal.ts";

const read = (content, maxBytes = 100) =>
  readTextFile({ path: join(makeFolder({ f: content }), "f"), maxBytes, label: "f" });

test("a BOM and CRLF read as a clean file does", async () => {
  expect(await read("\ufeffcafé\r\nb\r\n")).toBe("café\nb\n");
});

test("UTF-16 and oversized files are refused with the cause", async () => {
  await expect(read(Buffer.from("a: b", "utf16le"))).rejects.toThrow(/UTF-16.*Save it as UTF-8/);
  await expect(read("x".repeat(101))).rejects.toThrow("larger than the limit of 100 bytes");
});

test("a write creates its folder and leaves no temporary file", async () => {
  const folder = join(makeFolder(), "new folder");
  await writeFileAtomic({ path: join(folder, "out.json"), content: "{}" });
  expect(readdirSync(folder)).toEqual(["out.json"]);
  expect(readFileSync(join(folder, "out.json"), "utf8")).toBe("{}");
});

test("a write goes through a link, keeps the mode, and the last of several wins", async () => {
  const folder = makeFolder({ real: "old" });
  const [real, path] = [join(folder, "real"), join(folder, "link")];
  chmodSync(real, 0o664);
  symlinkSync("real", path);
  await Promise.all(
    ["x".repeat(2 ** 20), "last"].map((content) => writeFileAtomic({ path, content })),
  );
  expect([readFileSync(real, "utf8"), statSync(real).mode & 0o777]).toEqual(["last", 0o664]);
});

test.runIf(process.platform === "linux")("a folder that cannot be made is refused", async () => {
  await expect(writeFileAtomic({ path: "/proc/nope/r.json", content: "" })).rejects.toThrow(
    "Cannot write /proc/nope/r.json",
  );
});

test("the walk agrees with git, also from a subfolder", () => {
  const root = makeRepository({
    ".gitignore": "*.log\r\nbuild/\r\n/top.txt\r\n",
    "top.txt": "",
    "a/.gitignore": "!keep.log\nlocal/\n",
    "a/top.txt": "",
    "a/keep.log": "",
    "a/drop.log": "",
    "a/local/x": "",
    "a/build/x": "",
    "b/local/x": "",
  });
  for (const folder of [root, join(root, "a")]) {
    const tracked = git(folder, "ls-files").trim().split("\n");
    expect(walkFiles({ root: folder, ignoreRules: loadIgnoreRules(folder) })).toEqual(tracked);
  }
  expect(loadIgnoreRules(root).ignores("c/build/not/there.js")).toBe(true);
});

test("terminal text holds no control character and no workflow command", () => {
  const pieces = fc.array(
    fc.constantFrom("\u001b[2J", "\r", "\n", " ", "::", "error", "##[", "\u009b", "\u202e"),
  );
  fc.assert(
    fc.property(pieces, (parts) => {
      expect(terminalText(parts.join("")).replaceAll("\n", "\u2028")).not.toMatch(
        /[\p{Cc}\u202e]|^ *::|##\[/mu,
      );
    }),
    { seed: 1 },
  );
});
