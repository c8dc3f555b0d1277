import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { liftInterval, measureLift, passHatK, testRegression } from "../src/internal.ts";

const repeat = (count, value) => Array.from({ length: count }, () => value);
const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;

describe("lift", () => {
  const cell = (task, agent, mode, score) => ({ task, agent, mode, context: mode, score });

  test("pairs by task and agent, and weighs each task once", () => {
    const cells = [
      cell("a", "x", "memory", 0),
      cell("a", "x", "inject", 100),
      cell("a", "y", "memory", 50),
      cell("a", "y", "inject", 100),
      cell("b", "x", "memory", 100),
      cell("b", "x", "inject", 100),
      cell("c", "x", "inject", 0),
    ];
    expect(measureLift({ cells })).toMatchObject([
      { context: "inject", tasks: 2, lift: 37.5, cannotTell: true },
    ]);
    expect(measureLift({ cells: cells.filter(({ mode }) => mode !== "memory") })).toEqual([]);
  });

  test("a few tasks that agree claim no certainty", () => {
    expect(liftInterval(repeat(3, 100)).cannotTell).toBe(true);
    expect(liftInterval(repeat(5, 100))).toMatchObject({ lift: 100, high: 100, cannotTell: false });
    expect(liftInterval(repeat(20, 0)).high).toBeGreaterThan(10);
  });

  test.each([5, 20, 100])(
    "covers the true lift at least 93 times in 100 with %d two-valued tasks",
    (tasks) => {
      for (const rest of [0, -100]) {
        for (let share = 0.01; share < 0.995; share += 0.01) {
          const truth = 100 * share + rest * (1 - share);
          let chance = (1 - share) ** tasks;
          let covered = 0;
          for (let winners = 0; winners <= tasks; winners++) {
            const { low, high } = liftInterval([
              ...repeat(winners, 100),
              ...repeat(tasks - winners, rest),
            ]);
            if (low <= truth && truth <= high) covered += chance;
            chance *= ((tasks - winners) / (winners + 1)) * (share / (1 - share));
          }
          expect(covered).toBeGreaterThanOrEqual(0.93);
        }
      }
    },
  );
});

test("pass^k draws without replacement, from cells that have k trials", () => {
  const cells = [
    { passed: 3, total: 4 },
    { passed: 0, total: 2 },
    { passed: 1, total: 1 },
  ];
  expect(passHatK({ cells, k: 2 })).toBeCloseTo(0.25);
  expect(passHatK({ cells, k: 5 })).toBeUndefined();
});

describe("the regression test", () => {
  const broke = { before: [100], after: [0] };
  const held = { before: [100], after: [100] };

  test("one trial needs five broken cells", () => {
    expect(testRegression({ cells: [...repeat(5, broke), ...repeat(5, held)] })).toMatchObject({
      outcome: "regressed",
      pValue: 1 / 32,
    });
    expect(testRegression({ cells: [...repeat(4, broke), ...repeat(16, held)] })).toMatchObject({
      outcome: "inconclusive",
      trialsNeeded: 4,
    });
  });

  test("one cell that breaks in all of three trials is a regression", () => {
    expect(
      testRegression({ cells: [{ before: repeat(3, 100), after: repeat(3, 0) }, held] }).outcome,
    ).toBe("regressed");
  });

  test("no change, a gain, and noise in a large suite are no drop", () => {
    const steady = repeat(29, { before: repeat(3, 100), after: repeat(3, 100) });
    for (const cells of [
      [],
      repeat(5, held),
      [{ before: [0], after: [100] }],
      [...steady, { before: repeat(3, 100), after: [100, 0, 100] }],
    ]) {
      expect(testRegression({ cells }).outcome).toBe("no-drop");
    }
  });

  test("the p-value is that of dealing the trials every way", () => {
    const scores = fc.array(fc.constantFrom(0, 33, 67, 100), { minLength: 1, maxLength: 3 });
    function drops({ before, after }) {
      const all = [...before, ...after];
      const side = (mask, bit) => all.filter((_, at) => ((mask >> at) & 1) === bit);
      const masks = [...Array(2 ** all.length).keys()].filter(
        (mask) => side(mask, 1).length === before.length,
      );
      return masks.map((mask) => mean(side(mask, 1)) - mean(side(mask, 0)));
    }
    const property = fc.property(
      fc.array(fc.record({ before: scores, after: scores }), { maxLength: 3 }),
      (cells) => {
        const totals = cells.reduce(
          (sums, cell) => drops(cell).flatMap((drop) => sums.map((sum) => sum + drop)),
          [0],
        );
        const seen = cells.reduce((sum, { before, after }) => sum + mean(before) - mean(after), 0);
        expect(testRegression({ cells }).pValue).toBeCloseTo(
          totals.filter((total) => total >= seen - 1e-9).length / totals.length,
          9,
        );
      },
    );
    fc.assert(property, { seed: 7 });
  });

  test("past the exact test's reach, the approximation agrees with the sign test", () => {
    const cells = [...repeat(2560, broke), ...repeat(2440, { before: [0], after: [100] })];
    expect(testRegression({ cells }).pValue).toBeCloseTo(0.0462, 3);
  });
});
