import {
  listRunHeaders,
  type RecordIndex,
  readRecords,
  slotKey,
  type TrialRecord,
} from "@pickled/receipts/journal";
import { modeTraits } from "@pickled/scoring/internal";
import type { RunCell } from "../run/cells.ts";
import type { RunOptions } from "../types.ts";

/** One trial of the plan, and the recorded answer that fills it, if any. */
export interface Slot {
  cell: RunCell;
  index: number;
  earlier?: TrialRecord;
}

/** Whether a record may fill a slot. */
export type Usable = (record: TrialRecord) => boolean;

/** An error is tried again. So is an attempt that ran unconfined, where the sandbox is now required. */
export function usableUnder({ sandbox }: Pick<RunOptions, "sandbox">): Usable {
  return (record) =>
    record.result.status !== "error" && !(sandbox === "require" && record.sandbox === "none");
}

const makeSlotKey = ({ cell, index }: Slot): string =>
  slotKey({ task: cell.task.id, ...cell.outline.coord, index });

/** Fills each slot with what this very run recorded for it, where the agent saw the same as it would now. */
export function fillFromOwnRecords(slots: Slot[], records: RecordIndex, usable: Usable): void {
  for (const slot of slots) {
    const { taskOutline, outline } = slot.cell;
    slot.earlier = records
      .history(taskOutline, outline, slot.index)
      .findLast((record) => usable(record) && record.fingerprint === outline.fingerprint);
  }
}

/** Other runs' wanted answers, the newest run's first, each once. */
async function collectAnswers(
  projectDir: string,
  ownRunId: string,
  wanted: Usable,
): Promise<TrialRecord[]> {
  const answers = new Map<string, TrialRecord>();
  for (const { id } of await listRunHeaders(projectDir)) {
    if (id === ownRunId) continue;
    for await (const record of readRecords(projectDir, id)) {
      if (!wanted(record) || answers.has(record.answerId)) continue;
      record.result.reusedFrom ??= id;
      answers.set(record.answerId, record);
    }
  }
  return [...answers.values()];
}

interface ReuseOptions {
  slots: Slot[];
  projectDir: string;
  runId: string;
  sharded: boolean;
  usable: Usable;
}

/** Fills empty slots from other runs. One answer fills one slot at most. */
export async function fillFromOtherRuns({
  slots,
  projectDir,
  runId,
  sharded,
  usable,
}: ReuseOptions): Promise<void> {
  // What the web or a server returns can change unseen, so those cells are always asked again.
  const open = slots.filter(
    ({ earlier, cell }) => !earlier && !modeTraits[cell.context.mode].isLive,
  );
  if (open.length === 0) return;
  const fingerprints = new Set(open.map(({ cell }) => cell.outline.fingerprint));
  const answers = await collectAnswers(
    projectDir,
    runId,
    (record) => fingerprints.has(record.fingerprint) && usable(record),
  );
  const taken = new Set(slots.map(({ earlier }) => earlier?.answerId));

  function fill(
    answerKey: (record: TrialRecord) => string,
    wantedKey: (slot: Slot) => string,
  ): void {
    const pools = new Map<string, TrialRecord[]>();
    for (const record of answers.toReversed().filter(({ answerId }) => !taken.has(answerId))) {
      const key = record.fingerprint + answerKey(record);
      const pool = pools.get(key) ?? [];
      pools.set(key, pool);
      pool.push(record);
    }
    for (const slot of open) {
      slot.earlier ??= pools.get(slot.cell.outline.fingerprint + wantedKey(slot))?.pop();
      taken.add(slot.earlier?.answerId);
    }
  }

  fill(slotKey, makeSlotKey);
  fill(
    (record) => slotKey({ ...record, index: 0 }),
    (slot) => makeSlotKey({ ...slot, index: 0 }),
  );
  // A renamed task, agent or context keeps its answers. A shard cannot know which of them its siblings take.
  const anyCell = (): string => "";
  if (!sharded) fill(anyCell, anyCell);
}
