import fc from "fast-check";
import { expect, test } from "vitest";
import { compileExpression } from "../src/checks/rules/expression.ts";
import { openCondition } from "../src/checks/rules/searches.ts";
import { runCheck, story, user } from "./helpers.ts";

const term = fc.constantFrom(
  'c.name == "look"',
  "!c.failed",
  "c.failed",
  "c.arguments.id == call.arguments.id",
  "call.arguments.id != c.arguments.id",
  "(c.name) != (call.name)",
  "c.arguments.id == 1",
  "c.arguments.id > call.arguments.id",
  '(c.failed || c.name == "drop")',
  "calls.exists(d, d.name == c.name && d.failed)",
);
const condition = fc
  .tuple(
    fc.constantFrom(
      "calls.exists(c, #)",
      "!(calls).exists_one(c, #)",
      "calls.all(c, #)",
      "calls.filter(c, #).size() < 2",
      "[1, 2].exists(n, calls.exists(c, c.arguments.id == n && #))",
      "calls.exists(call, call.failed) || calls.all(c, #)",
    ),
    fc.array(term, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(" && ", " || "),
  )
  .map(([form, terms, joint]) => form.replace("#", terms.join(joint)));
const call = fc.record({
  name: fc.constantFrom("look", "drop"),
  failed: fc.boolean(),
  arguments: fc.constantFrom({ id: 1 }, { id: 2 }, { id: 1 }, { id: "1" }, { id: [1] }, {}),
});

function attempt(evaluate, variables) {
  try {
    return evaluate(variables);
  } catch {
    return "undecided";
  }
}

test("a narrowed search gives what the whole one does", () => {
  const property = fc.property(condition, fc.array(call, { maxLength: 6 }), (source, all) => {
    const narrowed = openCondition(source);
    for (const [index, one] of all.entries()) {
      const variables = { call: one, calls: all.slice(0, index) };
      expect(attempt(narrowed, variables)).toBe(attempt(compileExpression(source), variables));
    }
  });
  fc.assert(property, { seed: 18, numRuns: 1500 });
});

test.each([
  'calls.exists(c, c.name == "look" && c.arguments.id == call.arguments.id)',
  'calls.all(c, c.name != "look" || c.arguments.id != call.arguments.id)',
  'calls.filter(c, c.name == "look").size() < 3',
])("a search reads each call a bounded number of times: %s", (source) => {
  const [evaluate, calls] = [openCondition(source), []];
  let reads = 0;
  for (let id = 0; id < 300; id += 1) {
    const one = {
      arguments: { id },
      get name() {
        reads += 1;
        return "look";
      },
    };
    evaluate({ call: one, calls });
    calls.push(one);
  }
  expect(reads).toBeLessThan(300 * 10);
});

test.each([
  "calls.all(c, c.arguments.id < call.arguments.id)",
  "!(call.arguments.id in calls.map(c, c.arguments.id))",
  "calls.exists(c, calls.exists(d, d.arguments.id > c.arguments.id + call.arguments.id)) || true",
])("a search that cannot be narrowed stops at a fixed number of pairs: %s", async (require) => {
  const judge = (length) => {
    const calls = Array.from({ length }, (_, id) => ["bid", { id }, "ok"]);
    return runCheck({ check: "whenever", tool: "bid", require }, story(user("Go."), ...calls));
  };
  expect((await judge(50)).status).toBe("pass");
  expect(await judge(1500)).toMatchObject({
    undecided: true,
    evidence: [{ reason: expect.stringContaining("more than 500,000 pairs") }],
  });
});
