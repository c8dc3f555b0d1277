import type { TrialRecord } from "@pickled/receipts/journal";
import type { RunCell } from "./cells.ts";
import { floorCost, nameLane } from "./jobs.ts";
import type { OpenRun } from "./run-state.ts";

/** Each answer that earlier sittings paid for, once, also those that have since been superseded. */
function listPaidAnswers({ records }: OpenRun): TrialRecord[] {
  const byId = new Map(records.listAnswers().map((record) => [record.answerId, record]));
  return [...byId.values()].filter(({ result }) => result.reusedFrom === undefined);
}

function charge(run: OpenRun, { agent, context, result }: TrialRecord, usd: number): void {
  run.cap?.budget.charge(usd);
  if (result.status !== "error")
    run.cap?.budget.noteAnswer(nameLane(run.options.kind, agent, context), usd);
}

/** Counts what earlier sittings are known to have spent. */
export function chargeKnownSpend(run: OpenRun): void {
  for (const record of run.cap ? listPaidAnswers(run) : []) {
    const usd = record.chargedUsd ?? record.result.costUsd;
    if (usd !== undefined) charge(run, record, usd);
  }
}

/** Counts an estimate for their other answers, which takes the prompts and so the sources. */
export function chargeAssumedSpend(run: OpenRun, cells: RunCell[]): void {
  if (!run.cap) return;
  const byFingerprint = new Map(cells.map((cell) => [cell.outline.fingerprint, cell]));
  for (const record of listPaidAnswers(run)) {
    const { agent, context, result } = record;
    if ((record.chargedUsd ?? result.costUsd) !== undefined || result.status === "error") continue;
    const cell = byFingerprint.get(record.fingerprint);
    const dearest = run.cap.budget.findDearest(nameLane(run.options.kind, agent, context)) ?? 0;
    charge(run, record, Math.max(dearest, cell?.given ? floorCost(run, cell, cell.given) : 0));
  }
}
