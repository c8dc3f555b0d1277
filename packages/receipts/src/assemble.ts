import type { Diagnosis } from "@pickled/scoring";
import { scoreBuildCell, scoreQuestionCell } from "@pickled/scoring/internal";
import { getError, listCountedCells, type Run } from "./cells.ts";
import { deriveFigures, summarize } from "./figures.ts";
import { gateOf } from "./gate.ts";
import { addPhrases } from "./report/phrases.ts";
import type {
  Attempt,
  BuildCell,
  CellOutline,
  CellResult,
  QuestionCell,
  Receipt,
  Trial,
} from "./types.ts";

const MAX_REASONS = 3;

function inOrder<Item extends Run>(runs: Item[]): Item[] {
  return runs.toSorted((left, right) => (left.index ?? 0) - (right.index ?? 0));
}

/** A cell's `reason`, and its `error` where nothing was measured. */
function explainCell(runs: Run[], unit: string): Pick<CellResult, "reason" | "error"> {
  const measured = runs.filter((run) => run.status !== "error") as Exclude<
    Run,
    { error: string }
  >[];
  if (measured.length === 0) {
    const error = (runs[0] && getError(runs[0])) ?? `No ${unit} ran.`;
    return { reason: error, error };
  }
  const failed = measured.filter((run) =>
    run.status === "scored" ? !run.passed : run.status === "failed",
  );
  if (runs.length === 1 && measured[0]?.reason) return { reason: measured[0].reason };
  const parts = [
    `${measured.length - failed.length} of ${measured.length} ${unit}${measured.length === 1 ? "" : "s"} passed`,
    ...(measured.length < runs.length ? [`${runs.length - measured.length} more errored`] : []),
    ...[...new Set(failed.flatMap(({ reason }) => reason ?? []))].slice(0, MAX_REASONS),
  ];
  return { reason: parts.join("; ") };
}

export function questionCell(options: { outline: CellOutline; trials: Trial[] }): QuestionCell {
  const trials = inOrder(options.trials).map(addPhrases);
  return {
    ...options.outline,
    ...scoreQuestionCell(trials),
    ...explainCell(trials, "trial"),
    trials,
  };
}

export interface BuildCellOptions {
  outline: CellOutline;
  verifierProof: BuildCell["verifierProof"];
  attempts: Attempt[];
  diagnosis?: Diagnosis[];
}

export function buildCell({
  outline,
  verifierProof,
  diagnosis,
  ...options
}: BuildCellOptions): BuildCell {
  const attempts = inOrder(options.attempts);
  const passed = attempts.filter(({ status }) => status === "passed").length;
  const total = attempts.filter(({ status }) => status !== "error").length;
  return {
    ...outline,
    ...scoreBuildCell({ passed, total }),
    ...explainCell(attempts, "attempt"),
    passedAttempts: passed,
    totalAttempts: total,
    verifierProof,
    ...(diagnosis?.length && { diagnosis }),
    attempts,
  };
}

/** Fills in every figure that follows from the cells, in place of any that the draft holds. */
export function assembleReceipt(draft: Omit<Receipt, "summary" | "usage">): Receipt {
  const { questions, builds, ...head } = draft;
  const tasks = draft.kind === "builds" ? { builds: builds ?? [] } : { questions: questions ?? [] };
  const summary = summarize(listCountedCells(draft));
  return {
    ...head,
    summary,
    gate: gateOf({ ...draft, summary }),
    ...deriveFigures(draft),
    ...tasks,
  };
}
