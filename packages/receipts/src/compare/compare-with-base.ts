import { isPlainSearch } from "@pickled/config/internal";
import { quantify } from "@pickled/system/internal";
import { type Cell, getCells, getTasks } from "../cells.ts";
import type { BaseChanges, Comparison } from "../comparison-types.ts";
import type { Receipt } from "../types.ts";
import { compareReceipts } from "./compare-receipts.ts";

export interface BaseOptions {
  /** The run at the git ref. It holds only the cells whose input differs, so there may be none. */
  before: Receipt | undefined;
  current: Receipt;
  base: Omit<BaseChanges, "unchangedCells" | "costUsd">;
  hasChanged(cell: Cell): boolean;
  isUnfinished: boolean;
  failOnDrop?: boolean;
}

function keepCells(receipt: Receipt, keep: (cell: Cell) => boolean): Receipt {
  const tasks = getTasks(receipt).map((task) => ({ ...task, cells: task.cells.filter(keep) }));
  return { ...receipt, [receipt.kind]: tasks };
}

/** What stands in place of the test of chance, if anything does. */
function overrule(
  { current, base, isUnfinished }: BaseOptions,
  tested: Comparison,
): Partial<Comparison> {
  const { ref, lostFacts } = base;
  const searches = (current.agents ?? []).filter(({ provider }) => isPlainSearch(provider));
  const drops = tested.worse.filter(({ agent }) => searches.some(({ id }) => id === agent)).length;
  const certainties = [
    lostFacts.length > 0 &&
      `The docs no longer state ${quantify(lostFacts.length, "fact")} that they stated at ${ref}.`,
    drops > 0 && `${quantify(drops, "cell")} got worse under keyword search, which has no noise.`,
  ].filter(Boolean);
  const conclude = (
    outcome: Comparison["outcome"],
    verdict: Comparison["verdict"],
    reason: string,
  ) => {
    return { outcome, verdict, reason, pValue: undefined, trialsNeeded: undefined };
  };
  if (certainties.length > 0) return conclude("failed", "regression", certainties.join(" "));

  const leaveOpen = (reason: string) => conclude("not-measured", "not-measured", reason);
  if (isUnfinished) return leaveOpen("The run is unfinished. Finish it with --resume.");
  const errored = tested.unmeasured.length;
  if (errored > 0)
    return leaveOpen(
      `${quantify(errored, "cell")} errored at ${ref}. Fix the error and run again.`,
    );
  if (tested.pairs > 0 || tested.errored.length > 0) return {};
  const why =
    tested.added.length > 0
      ? "What differs is new since"
      : "No agent is given anything else than at";
  return conclude("passed", "no-regression", `${why} ${ref}, so no cell was run twice.`);
}

/**
 * Compares a run with the same tasks at a git ref. Cells with the same input stay out of the test,
 * where they would only dilute a drop.
 */
export function compareWithBase(options: BaseOptions): Comparison {
  const { before, current, base, hasChanged, failOnDrop } = options;
  const changed = keepCells(current, hasChanged);
  const baseline = before ?? keepCells(current, () => false);
  const tested = compareReceipts({ baseline, current: changed, failOnDrop });
  const unchangedCells = getCells(current).length - getCells(changed).length;
  return {
    ...tested,
    ...overrule(options, tested),
    ...(options.isUnfinished && { added: [] }),
    changes: [],
    base: { ...base, unchangedCells, costUsd: before?.usage?.costUsd },
  };
}
