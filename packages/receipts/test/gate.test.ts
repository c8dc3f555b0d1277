import fc from "fast-check";
import { expect, test } from "vitest";
import { compareReceipts, gateOf, renderReceipt, safeReceipt } from "../src/index.ts";
import { attempt, builds, errored, manyTasks, missed, questions, yes } from "./fixtures.ts";

const TRIALS = { y: yes, n: missed, e: errored };

/** One cell for each word, and one trial for each letter. */
const run = (words, threshold) =>
  questions(
    manyTasks(words.length, (index) => ({
      "api/handed": [...words[index]].map((letter) => TRIALS[letter]()),
    })),
    { threshold },
  );

test.each([
  [["yeeeeeeeee", "yeeeeeeeee"], 90, "not-measured"],
  [["yyyyyyyyye", "yyyyyyyyye"], 90, "passed"],
  [["yyyyyyyyye", "yyyyyyyyye"], 91, "not-measured"],
  [["nnne"], 26, "failed"],
  [["nnne"], 25, "not-measured"],
  [["y", "y", "e"], 10, "not-measured"],
  [["y", "e"], undefined, "none"],
  [["y", "e", "e"], undefined, "not-measured"],
])("%j under a threshold of %s is %s", (words, threshold, outcome) => {
  expect(gateOf(safeReceipt(run(words, threshold))).outcome).toBe(outcome);
});

test("errored attempts of a build hold its gate back too", () => {
  const cells = { "api/handed": [attempt("passed"), attempt("error"), attempt("error")] };
  expect(gateOf(builds({ job: cells }, { threshold: 90 })).outcome).toBe("not-measured");
});

test("a verdict holds whatever the errored trials would have scored", () => {
  const word = fc.stringMatching(/^[yn][yne]{0,4}$/);
  const words = fc.array(word, { minLength: 1, maxLength: 4 });
  const flips = fc.infiniteStream(fc.constantFrom("y", "n"));
  fc.assert(
    fc.property(words, fc.integer({ min: 1, max: 100 }), flips, (cells, threshold, flip) => {
      const { outcome } = gateOf(run(cells, threshold));
      const filled = cells.map((cell) => cell.replace(/e/g, () => flip.next().value));
      expect([gateOf(run(filled, threshold)).outcome, "not-measured"]).toContain(outcome);
    }),
    { seed: 1 },
  );
});

test("a baseline's gate waits for errored trials only where they could turn it", () => {
  const compare = (before, after, failOnDrop) =>
    compareReceipts({ baseline: run(before), current: run(after), failOnDrop }).outcome;
  const each = (word) => Array(6).fill(word);
  expect(compare(each("yyyy"), each("yeee"))).toBe("not-measured");
  expect(compare(each("yyyy"), each("nnne"))).toBe("failed");
  expect(compare(each("yyyy"), ["yyye", ...each("yyyy").slice(1)])).toBe("passed");
  expect(compare(["yy"], ["ye"], true)).toBe("not-measured");
  expect(compare(["ye"], ["yy"], true)).toBe("passed");
});

test("the Overall line says how many cells were measured, where some were not", async () => {
  const show = (words) => renderReceipt({ receipt: run(words) });
  expect(await show(["y", "y", "e"])).toContain("Overall: 100 / 100 · 2 of 3 cells measured\n");
  expect(await show(["y", "y"])).toContain("Overall: 100 / 100\n");
});
