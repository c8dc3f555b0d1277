import { mean, roundToTenth, sum } from "./distributions.ts";
import { type PairedCell, permutationPValue } from "./permutation.ts";

const SIGNIFICANCE = 0.05;
/** A suite is large enough when it would catch a drop of this many points. */
const DROP_TO_CATCH = 20;
/** Standard errors that a drop must span for a one-sided 5% test to catch it four times in five. */
const ERRORS_TO_CATCH = 1.645 + 0.842;
/** Of one trial at its noisiest, a coin toss, in points squared. */
const TRIAL_VARIANCE = 50 ** 2;
/** With fewer, even a cell that goes from always passing to always failing is not significant. */
const FEWEST_USEFUL_TRIALS = 3;
const EPSILON = 1e-9;

/** Whether a run is worse than its baseline. */
export interface RegressionTest {
  /** `no-drop` means no significant drop. */
  outcome: "regressed" | "no-drop" | "inconclusive";
  /** How many cells were tested. */
  cells: number;
  /** The mean over cells of new minus old, in points. */
  change: number;
  /** The one-sided chance of a drop this large where nothing changed. */
  pValue: number;
  /** With `inconclusive`: the trials per cell, in both runs, that would tell. */
  trialsNeeded?: number;
}

function trialsToCatch(drop: number, cells: PairedCell[]): number {
  const needed = Math.ceil((2 * TRIAL_VARIANCE * (ERRORS_TO_CATCH / drop) ** 2) / cells.length);
  const fewest = cells.reduce(
    (least, { before, after }) => Math.min(least, before.length, after.length),
    Infinity,
  );
  return Math.max(needed, fewest + 1, FEWEST_USEFUL_TRIALS);
}

/**
 * Whether the new run is worse than the old by more than chance explains. A cell with an empty side
 * is left out.
 */
export function testRegression(options: { cells: readonly PairedCell[] }): RegressionTest {
  const cells = options.cells.filter(({ before, after }) => before.length > 0 && after.length > 0);
  const changes = cells.map(({ before, after }) => mean(after) - mean(before));
  const change = mean(changes);
  const pValue = permutationPValue(cells);
  const result = { cells: cells.length, change: roundToTenth(change), pValue };
  if (change < 0 && pValue <= SIGNIFICANCE + EPSILON) return { outcome: "regressed", ...result };

  const looksWorse = change < EPSILON && changes.some((own) => own < -EPSILON);
  const weights = sum(cells.map(({ before, after }) => 1 / before.length + 1 / after.length));
  const catchable = (ERRORS_TO_CATCH * Math.sqrt(TRIAL_VARIANCE * weights)) / cells.length;
  if (!looksWorse || catchable <= DROP_TO_CATCH) return { outcome: "no-drop", ...result };
  return {
    outcome: "inconclusive",
    ...result,
    trialsNeeded: trialsToCatch(Math.max(DROP_TO_CATCH, -change), cells),
  };
}
