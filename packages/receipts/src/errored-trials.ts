import { scoreRun, trialValue } from "@pickled/scoring/internal";
import { type Cell, getRuns, getScore } from "./cells.ts";

/** Each trial's score. An errored one counts as `assumed`, and with none is left out. */
export function listTrialScores(cell: Cell, assumed?: number): number[] {
  const scores = getRuns(cell).flatMap((run) => {
    if (run.status === "error") return assumed ?? [];
    return run.status === "scored" ? trialValue(run) : run.status === "passed" ? 100 : 0;
  });
  // A receipt whose trials were stripped still has its counts.
  return scores.length > 0 ? scores : [getScore(cell)];
}

export function countErroredTrials(cells: Cell[]): number {
  return cells.flatMap(getRuns).filter(({ status }) => status === "error").length;
}

/** A cell's score, had each of its errored trials scored `assumed`. */
export function assumeScore(cell: Cell, assumed: number | undefined): number {
  return countErroredTrials([cell]) === 0
    ? getScore(cell)
    : scoreRun(listTrialScores(cell, assumed));
}
