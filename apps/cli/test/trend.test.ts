import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, pickled } from "@pickled/testkit";
import { expect, test } from "vitest";

const CONFIG = `schemaVersion: 2
product: { name: kiln, description: A cache }
sources: { guide: { path: guide.md } }
agents: { search: { provider: keyword } }
contexts: { docs: { mode: inject, source: guide } }
defaults: { agents: [search], contexts: [docs] }
questions:
  - { id: fill, question: "How do I fill the cache?", expects: [{ match: { allOf: [kiln warm] } }] }
`;

test("a docs edit shows in the trend of the journal, and of a folder of receipts", async () => {
  const cwd = makeFolder({
    "pickled.yml": CONFIG,
    "guide.md": "Fill the cache somehow.",
    "saved/other.json": "{}",
    "saved/torn.json": '{"receiptVersion": 1, "kind"',
  });
  const run = (...args) => pickled(args, { cwd });
  expect(await run("trend")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("No run"),
  });
  await run("check", "-o", "saved/z.json");
  writeFileSync(join(cwd, "guide.md"), "Fill the cache with kiln warm.");
  await run("check", "-o", "saved/nested/a.json");

  const { stdout } = await run("trend");
  expect(stdout).toMatch(/2 +100 +\+100 +\$0 +source guide: changed/);
  expect(stdout).toContain("fill [search · docs] ✗ ✓ (1 flip, where an input changed)");
  const saved = JSON.parse((await run("trend", "saved", "saved/z.json", "--json")).stdout);
  expect(saved.runs.map(({ score }) => score)).toEqual([0, 100]);
  expect(saved.leftOut).toMatchObject([{ label: "saved/torn.json" }]);
  expect((await run("trend", "saved", "-o", "saved/z.json")).exitCode).toBe(2);
});
