import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, writeFiles } from "@pickled/testkit";
import { expect, test } from "vitest";
import { creating, makeBuild, prepare, prepareWith, replacing, works } from "./support.ts";

const patch = creating("done.txt", "1");

test.each([
  ["a reference that clears the verifier", { patch }, "proven"],
  [
    "a reference saved with a BOM and CRLF",
    { patch: `\ufeff${patch.replaceAll("\n", "\r\n")}` },
    "proven",
  ],
  ["no reference", {}, "unproven"],
  ["a program that is plainly the product", { run: "./bin/hello" }, "unproven"],
  [
    "a script that the reference creates",
    { run: "node src/cli.js", patch: creating("src/cli.js", "1") },
    "proven",
  ],
])("%s", async (_what, settings, status) => {
  expect((await prepareWith(settings)).proof).toMatchObject({ status, warnings: [] });
});

test.each([
  [{ run: "true" }, '"true" already passes'],
  [
    { verifier: { passToPass: [{ name: "lint", run: "exit 4" }] } },
    '"lint" exited with code 4 on the untouched',
  ],
  [{ run: "sleep 60", verifier: { timeout: 1 } }, '"sleep 60" timed out after 1 second'],
  [{ run: "./tests/verify.sh", goal: "Make tests/verify.sh happy." }, "tests/verify.sh is missing"],
  [{ run: "node check.js" }, "check.js is missing"],
  [{ run: "sh check.sh", patch }, "check.sh is missing"],
  [{ run: "npm test", fixture: { "package.json": "{}" } }, "its package script is missing"],
  [{ run: "./check.sh", fixture: { "check.sh": "false" } }, "./check.sh cannot be run"],
  [{ run: "./check.sh", fixture: { "check.sh": "#!/no/such/shell\n" } }, "proves nothing"],
  [{ run: "no-such-runner" }, "no-such-runner or its interpreter was not found"],
  [{ workspace: { path: "gone" } }, "gone, which does not exist"],
  [{ verifier: { hidden: "gone" } }, "verifier.hidden names gone"],
  [{ workspace: { setup: ["exit 7"] } }, 'set-up command "exit 7" exited with code 7'],
  [{ workspace: { setup: ["sleep 60"], timeout: 1 } }, "Raise workspace.timeout"],
  [{ patch: "not a patch\n" }, "solution.patch does not apply"],
  [{ patch: creating("other.txt", "1") }, "with the reference applied"],
  [{ run: "sh hello.sh", goal: "Create hello.sh." }, "hello.sh is missing"],
  [{ run: "node --no-such-flag --test" }, "its runner refuses its options"],
  [{ patch, verifier: { report: "out.xml" } }, "No verifier command writes out.xml"],
  [
    {
      run: "sh a.test.sh",
      fixture: { "a.test.sh": "false\n" },
      patch: replacing("a.test.sh", "false", "true"),
    },
    "a.test.sh were set aside: if that is the work, list it in verifier.allow",
  ],
  ...(works("python3 -V") ? [[{ run: "python3 -m no_runner" }, "no_runner is not installed"]] : []),
])("%j is broken", async (settings, reason) => {
  const { proof, act } = await prepareWith(settings);
  expect(proof).toMatchObject({ status: "broken", reason: expect.stringContaining(reason) });
  expect(await act("echo paid")).toMatchObject({ status: "error", said: undefined });
});

test("output goes in the detail, never the reason", async () => {
  const { proof } = await prepareWith({ workspace: { setup: ["cat README.md; false"] } });
  expect(proof.detail).toBe("# App");
  expect(proof.reason).not.toContain("# App");
});

test("links and file: dependencies that leave the fixture are named", async () => {
  const made = await makeBuild({
    fixture: { "package.json": '{"dependencies":{"acme":"file:..","own":"file:./own"}}' },
  });
  symlinkSync("../docs", join(made.app, "docs"));
  const { warnings } = (await prepare(made)).proof;
  expect(warnings.toSorted()).toEqual([
    expect.stringContaining('"acme"'),
    expect.stringContaining("link docs"),
  ]);
});

test("a proof is kept until the fixture or the reference changes", async () => {
  const [log, proofFolder] = [join(makeFolder(), "log"), makeFolder()];
  const made = await makeBuild({ run: `printf x >> ${log}; test -f done.txt`, patch });
  const countRuns = async (files = {}) => {
    writeFiles(made.dir, files);
    const { proof } = await prepare(made, { proofFolder });
    return `${proof.status} ${readFileSync(log, "utf8").length}`;
  };
  expect([await countRuns(), await countRuns()]).toEqual(["proven 2", "proven 2"]);
  expect(await countRuns({ "app/README.md": "new" })).toBe("proven 4");
  expect(await countRuns({ "solution.patch": creating("other.txt", "1") })).toBe("broken 6");
});
