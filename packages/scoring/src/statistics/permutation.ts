import { mean, normalTail, sum, variance } from "./distributions.ts";

/** One cell's per-trial scores, from 0 to 100, in the old run and in the new. */
export interface PairedCell {
  before: readonly number[];
  after: readonly number[];
}

/** The chance of each value. */
type Distribution = Map<number, number>;

/** Divisible by every count up to 16, so that equal differences of means get equal integer keys. */
const GRID = 720_720;
/**
 * Steps that the exact test may take. Past it there are so many outcomes that the normal curve fits
 * them.
 */
const EXACT_BUDGET = 400_000;

const add = (distribution: Distribution, value: number, chance: number): void => {
  distribution.set(value, (distribution.get(value) ?? 0) + chance);
};

/**
 * The cell's drop over every way to deal its trials to the two runs, or nothing where that costs
 * too much.
 */
function dealtDrops(
  { before, after }: PairedCell,
  budget: { left: number },
): Distribution | undefined {
  const scores = [...before, ...after];
  // The distribution of the old run's total, by how many trials it has been dealt so far.
  let totals: Distribution[] = [new Map([[0, 1]])];
  for (const [dealt, score] of scores.entries()) {
    const next = Array.from(
      { length: Math.min(dealt + 1, before.length) + 1 },
      (): Distribution => new Map(),
    );
    for (const [taken, distribution] of totals.entries()) {
      const toOld = (before.length - taken) / (scores.length - dealt);
      for (const [total, chance] of distribution) {
        if (toOld > 0) add(next[taken + 1] as Distribution, total + score, chance * toOld);
        if (toOld < 1) add(next[taken] as Distribution, total, chance * (1 - toOld));
      }
      budget.left -= distribution.size + 1;
    }
    if (budget.left < 0) return undefined;
    totals = next;
  }
  const whole = sum(scores);
  const drops: Distribution = new Map();
  for (const [total, chance] of totals[before.length] ?? []) {
    add(drops, Math.round(GRID * (total / before.length - (whole - total) / after.length)), chance);
  }
  return drops;
}

function exactPValue(cells: PairedCell[], drop: number): number | undefined {
  const budget = { left: EXACT_BUDGET };
  let combined: Distribution = new Map([[0, 1]]);
  for (const cell of cells) {
    const drops = dealtDrops(cell, budget);
    budget.left -= combined.size * (drops?.size ?? 0);
    if (!drops || budget.left < 0) return undefined;
    const next: Distribution = new Map();
    for (const [soFar, chance] of combined)
      for (const [own, share] of drops) add(next, soFar + own, chance * share);
    combined = next;
  }
  // Each cell's key may be off by one in rounding; a tie must not be lost to that.
  const threshold = drop * GRID - cells.length;
  return Math.min(
    1,
    sum([...combined].map(([value, chance]) => (value >= threshold ? chance : 0))),
  );
}

function normalPValue(cells: PairedCell[], drop: number): number {
  let spread = 0;
  let halfSteps = 0;
  for (const { before, after } of cells) {
    const scores = [...before, ...after];
    const weight = 1 / before.length + 1 / after.length;
    spread += (variance(scores) * scores.length * weight) / (scores.length - 1);
    halfSteps += (100 * weight) / 2;
  }
  // The continuity correction is half of what one swapped trial can move, on average.
  return normalTail((drop - halfSteps / cells.length) / Math.sqrt(spread));
}

/**
 * The chance of a total drop at least this large, were each cell's trials dealt to the two runs at
 * random.
 */
export function permutationPValue(cells: readonly PairedCell[]): number {
  const varied = cells.filter(({ before, after }) => new Set([...before, ...after]).size > 1);
  const drop = sum(varied.map(({ before, after }) => mean(before) - mean(after)));
  return exactPValue(varied, drop) ?? normalPValue(varied, drop);
}
