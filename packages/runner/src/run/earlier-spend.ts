import { slotKey, type TrialRecord } from "@pickled/receipts/journal";
import type { RunCell } from "./cells.ts";
import { floorCost, nameLane } from "./jobs.ts";
import type { OpenRun } from "./run-state.ts";

/** Each answer that earlier sittings paid for, once, also those that have since been superseded. */
function listPaidAnswers({ records }: OpenRun): TrialRecord[] {
  return records.listAnswers().filter(({ result }) => result.reusedFrom === undefined);
}

/** Counts what earlier sittings are known to have spent. */
export function chargeKnownSpend(run: OpenRun): void {
  if (!run.cap) return;
  for (const { agent, context, result } of listPaidAnswers(run)) {
    if (result.costUsd === undefined) continue;
    const bill = { costUsd: result.costUsd, answered: result.status !== "error" };
    run.cap.budget.charge(nameLane(run.options.kind, agent, context), bill);
  }
}

/** Counts their answers of unknown cost as a live run would. That takes the prompts, so it waits for the sources. */
export function chargeAssumedSpend(run: OpenRun, cells: RunCell[]): void {
  if (!run.cap) return;
  const byKey = new Map(
    cells.map((cell) => [slotKey({ task: cell.task.id, ...cell.outline.coord, index: 0 }), cell]),
  );
  for (const { task, agent, context, result } of listPaidAnswers(run)) {
    if (result.costUsd !== undefined || result.status === "error") continue;
    const cell = byKey.get(slotKey({ task, agent, context, index: 0 }));
    const floorUsd = cell?.given ? floorCost(run, cell, cell.given) : 0;
    run.cap.budget.charge(
      nameLane(run.options.kind, agent, context),
      { costUsd: undefined, answered: true },
      floorUsd,
    );
  }
}
