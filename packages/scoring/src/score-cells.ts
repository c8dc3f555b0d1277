import { mean } from "./statistics/distributions.ts";
import type { Verdict } from "./types.ts";

/** What the arithmetic reads of a scored trial. */
export interface CountedTrial {
  status?: "scored";
  verdict: Verdict;
  coverage: number;
}

export interface QuestionCellScore {
  verdict: Verdict;
  passedTrials: number;
  totalTrials: number;
  passRate: number;
  meanCoverage: number;
}

/**
 * What a trial adds to its cell, from 0 to 100. A `NO` with any coverage was vetoed, and counts 0.
 */
export function trialValue({ verdict, coverage }: CountedTrial): number {
  return verdict === "NO" ? 0 : coverage;
}

/**
 * A question's cell. Errored trials are left out; with no scored trial it is `NO` with zero counts.
 */
export function scoreQuestionCell(
  trials: readonly (CountedTrial | { status: "error" })[],
): QuestionCellScore {
  const scored = trials.filter((trial): trial is CountedTrial => trial.status !== "error");
  const passed = scored.filter(({ verdict }) => verdict === "YES").length;
  const { verdict, passRate } = scoreBuildCell({ passed, total: scored.length });
  return {
    verdict: scored.some((trial) => trial.verdict === "PARTIAL") ? "PARTIAL" : verdict,
    passedTrials: passed,
    totalTrials: scored.length,
    passRate,
    meanCoverage: Math.round(mean(scored.map(trialValue))),
  };
}

/** A build's cell, from its measured attempts. */
export function scoreBuildCell({ passed, total }: { passed: number; total: number }): {
  verdict: Verdict;
  passRate: number;
} {
  if (passed === 0) return { verdict: "NO", passRate: 0 };
  return {
    verdict: passed === total ? "YES" : "PARTIAL",
    passRate: Math.round((100 * passed) / total),
  };
}

/**
 * The run's score from each measured cell's `meanCoverage` or `passRate`; 0 where there is none.
 */
export function scoreRun(values: readonly number[]): number {
  return Math.round(mean(values));
}
