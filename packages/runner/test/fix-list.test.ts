import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { loadProject } from "@pickled/config";
import { expect, onTestFinished, test } from "vitest";
import { testProject } from "../src/test-project.ts";

const CODE = "```js\nacme.boot()\n```\n";

async function runStrict(files, { historical, examples, ...top } = {}) {
  const dir = mkdtempSync(join(tmpdir(), "fix list "));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const asked = { question: "How?", agents: ["a"], contexts: ["d"], rejects: ["boot"], examples };
  const config = {
    schemaVersion: 2,
    product: { name: "acme", description: "A server" },
    sources: { docs: { codebase: "docs", historical } },
    agents: { a: { provider: "command", command: ["node", "-v"] } },
    contexts: { d: { mode: "inject", source: "docs" } },
    misstatements: { boot: { statement: "Boots it.", match: { anyOf: ["acme.boot("] } } },
    questions: ["one", "two"].map((id) => ({ id, ...asked })),
    ...top,
  };
  for (const [file, text] of Object.entries({ ...files, "pickled.yml": JSON.stringify(config) })) {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    writeFileSync(join(dir, file), text);
  }
  return testProject({ project: await loadProject({ path: dir }), strict: true });
}

test("historical globs overrule a page's role, and each stale line is listed once", async () => {
  const files = { "docs/classic/a.md": CODE, "docs/changelog.md": CODE, "docs/b.md": CODE };
  const listFiles = async (historical) =>
    (await runStrict(files, { historical })).warnings.map(({ file }) => file);
  expect(await listFiles()).toEqual(["docs/b.md", "docs/classic/a.md"]);
  expect(await listFiles(["classic/", "./docs/b.*", "!changelog.md"])).toEqual([
    "docs/changelog.md",
  ]);
});

test("--strict passes a line that is only worth a check", async () => {
  expect(await runStrict({ "docs/a.md": `For legacy hosts:\n\n${CODE}` })).toMatchObject({
    passed: true,
    warnings: [{ code: "source-may-assert-misstatement", line: 4 }],
  });
});

test("a config's cues reach its examples and its docs, under the default matcher", async () => {
  const text = "No uses `acme.boot()`.";
  const options = { examples: { pass: [text] }, cues: { before: ["no uses"] } };
  expect(await runStrict({ "docs/a.md": text }, options)).toMatchObject({
    passed: true,
    warnings: [],
  });
  const literal = await runStrict({ "docs/a.md": text }, { ...options, matcher: "substring" });
  expect(literal.passed).toBe(false);
});
