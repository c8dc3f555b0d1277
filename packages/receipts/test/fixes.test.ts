import { scoreAnswer } from "@pickled/scoring";
import { expect, test } from "vitest";
import { renderReceipt } from "../src/index.ts";
import { manyTasks, missed, questions, vetoed, yes } from "./fixtures.ts";

const facts = {
  install: {
    statement: "It takes both steps.",
    match: { allOf: ["npm i", "acme init"], anyOf: ["node", "bun"] },
  },
  path: { statement: "The helper gives the path.", match: { anyOf: ["routePath(c)", "other"] } },
};
const misstatements = {
  old_name: {
    statement: "Uses the getter.",
    match: { anyOf: ["c.req.routePath"] },
    instead: "path",
  },
};
const one = (trial) =>
  questions({ setup: { "a/handed": [trial], "a/blind": [yes()] } }, { facts, misstatements });

test.each(["terminal", "markdown", "json", "junit", "html"])(
  "in %s a fix says what to write",
  async (format) => {
    const text = (await renderReceipt({ receipt: one(vetoed()), format })).replace(
      /<\/?code>/g,
      "`",
    );
    expect(text).toContain("Replace `c.req.routePath` with `routePath(c)` at docs/setup.md:40.");
    expect(text).toContain("Uses the getter. Instead: The helper gives the path.");
  },
);

test.each([
  ["Run npm i with bun.", "lacks `acme init`\n"],
  ["Run acme init.", "lacks `npm i` and `node` or `bun`\n"],
  ["With bun, run acme init. Do not run npm i.", "lacks `npm i` (there, but "],
])("a CI-safe miss of %j names only what was absent", async (response, words) => {
  const { decisions } = scoreAnswer({
    answer: response,
    facts: { install: facts.install },
    matcher: "claim",
  });
  const saved = await renderReceipt({
    receipt: one(missed({}, { response, decisions })),
    format: "json",
  });
  expect(await renderReceipt({ receipt: JSON.parse(saved) })).toContain(words);
});

test.each(["terminal", "markdown"])(
  "in %s fixes come before the tables, and verbose lists all",
  async (format) => {
    const cells = (index) => ({
      "a/handed": [missed({ id: `fact${index}`, cause: "not-in-source" })],
      "a/blind": [yes()],
    });
    const receipt = questions(manyTasks(9, cells));
    const text = await renderReceipt({ receipt, format });
    expect(text.indexOf("What to fix")).toBeLessThan(text.search(/Score by agent|\| --- /));
    expect(text).toContain("4 more: --verbose lists all");
    expect(await renderReceipt({ receipt, format, verbose: true })).toContain("9. Write `fact8`");
  },
);

test("a fix for a project context names the context", async () => {
  const receipt = one(vetoed());
  const fixes = receipt.fixes.map((fix) => ({
    ...fix,
    cause: "not-in-source",
    source: "context:skill",
  }));
  const text = await renderReceipt({ receipt: { ...receipt, fixes }, format: "terminal" });
  expect(text).toContain('into a file of the context "skill"');
});
