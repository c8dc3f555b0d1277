import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@pickled/testkit";
import { expect, test } from "vitest";
import { fingerprintBuild, productFingerprint } from "../src/index.ts";
import { makeBuild } from "./support.ts";

test("the fingerprint is the same in another folder, and moves with each part of the contract", async () => {
  const fixture = { ".gitignore": "*.log\n" };
  const of = async (settings, change) => {
    const made = await makeBuild({ fixture, ...settings });
    change?.(made.app);
    return fingerprintBuild(made);
  };
  const plain = await of({});
  expect(
    await of({ files: { "app/a.log": "1", "app/node_modules/a": "1", "other.md": "1" } }),
  ).toBe(plain);
  const others = [
    await of({ files: { "app/README.md": "new" } }),
    await of({}, (app) => chmodSync(join(app, "README.md"), 0o755)),
    await of({}, (app) => symlinkSync("README.md", join(app, "link"))),
    await of({ run: "false" }),
    await of({ workspace: { setup: ["exit 1"] } }),
    await of({ workspace: { path: "gone" } }),
    await of({ verifier: { allow: ["a"] } }),
    await of({ verifier: { hidden: "h" }, files: { "h/a": "1" } }),
    await of({ verifier: { hidden: "h" }, files: { "h/a": "2" } }),
  ];
  expect(new Set([plain, ...others]).size).toBe(others.length + 1);
});

test("the product counts only where the build uses it, and a run's own output never does", async () => {
  const uses = await makeBuild({
    fixture: { "prepare.sh": 'cp "$PICKLED_PROJECT_DIR/index.js" .' },
  });
  const ignores = await makeBuild();
  const read = () =>
    Promise.all([productFingerprint(uses), productFingerprint(ignores), fingerprintBuild(uses)]);
  const before = await read();
  writeFiles(uses.dir, {
    "out.json": '{"receiptVersion": 1, "kind": "builds"}',
    "summary.md": "## Pickled builds: acme",
    ".pickled/a": "1",
  });
  expect(await read()).toEqual(before);
  for (const { dir } of [uses, ignores]) writeFiles(dir, { "index.js": "new" });
  expect((await read()).map((hash, index) => hash === before[index])).toEqual([false, true, true]);
});
