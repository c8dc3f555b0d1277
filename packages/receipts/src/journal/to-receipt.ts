import type { Cell, Task } from "../cells.ts";
import { assembleReceipt, buildCell, questionCell } from "../internal.ts";
import type { Attempt, Receipt, TaskKind, Trial } from "../types.ts";
import {
  type OutlinedCell,
  type OutlinedTask,
  type RunHeader,
  type RunOutline,
  slotKey,
  type TrialRecord,
} from "./format.ts";
import { readOutline, readRecords } from "./reader.ts";

/** A run's records by trial, each trial's in the order written. */
export class RecordIndex {
  readonly #bySlot = new Map<string, TrialRecord[]>();
  readonly #byAnswer = new Map<string, TrialRecord>();

  add(record: TrialRecord): void {
    const key = slotKey(record);
    this.#byAnswer.set(`${record.answerId} ${record.fingerprint}`, record);
    this.#bySlot.set(key, [...(this.#bySlot.get(key) ?? []), record]);
  }

  /** The record that stands for a trial: the last one made from this very input and contract. */
  current(task: OutlinedTask, cell: OutlinedCell, index: number): TrialRecord | undefined {
    return this.#bySlot
      .get(slotKey({ task: task.id, ...cell.coord, index }))
      ?.findLast(
        (record) =>
          record.fingerprint === cell.fingerprint &&
          record.inputsHash === cell.inputsHash &&
          record.contractHash === task.contractHash,
      );
  }

  /**
   * Each answer as last recorded, also those that have since been superseded. A build's work comes
   * once for each verifier that has judged it.
   */
  listAnswers(): TrialRecord[] {
    return [...this.#byAnswer.values()];
  }
}

export interface JournalContents {
  outline: RunOutline;
  records: RecordIndex;
  durationMs: number;
  /** The run stopped with work left, even if only errored trials to try again. */
  stopped: boolean;
}

export function describeTask(kind: TaskKind, task: OutlinedTask, cells: Cell[] = []): Task {
  const { id, text, contractHash, facts, rejects } = task;
  return kind === "questions"
    ? ({ id, question: text, contractHash, expects: facts, rejects, cells } as Task)
    : ({ id, goal: text, contractHash, requires: facts, cells } as Task);
}

/** A live run and a later `report` both get their receipt here, so they cannot differ. */
export function buildReceipt({ outline, records, durationMs, stopped }: JournalContents): Receipt {
  const { kind } = outline.receipt;
  let missing = 0;
  const sandboxes = new Set<Receipt["sandbox"]>();
  function buildCells(task: OutlinedTask): Cell[] {
    return task.cells.flatMap((cell): Cell | [] => {
      const {
        fingerprint,
        inputsHash,
        verifierProof = "not_declared",
        unmetRequirements,
        ...shown
      } = cell;
      const slots = Array.from({ length: cell.plannedTrials }, (_, index) =>
        records.current(task, cell, index),
      );
      const results = slots.flatMap((record) => record?.result ?? []);
      for (const record of slots)
        if (record?.sandbox && record.result.status !== "error") sandboxes.add(record.sandbox);
      missing += cell.plannedTrials - results.length;
      if (results.length === 0) return [];
      if (kind === "questions") return questionCell({ outline: shown, trials: results as Trial[] });
      const diagnosis = results.some(({ status }) => status === "failed")
        ? unmetRequirements
        : undefined;
      return buildCell({
        outline: shown,
        verifierProof,
        attempts: results as Attempt[],
        diagnosis,
      });
    });
  }

  const tasks = outline.tasks.map((task) => describeTask(kind, task, buildCells(task)));
  const status = stopped || missing > 0 ? "partial" : "complete";
  // One unconfined attempt makes the whole run unconfined.
  const sandbox = sandboxes.has("none") ? "none" : ([...sandboxes][0] ?? outline.receipt.sandbox);
  return assembleReceipt({
    ...outline.receipt,
    ...(sandbox && { sandbox }),
    status,
    durationMs,
    [kind]: tasks,
  });
}

export async function readRecordIndex(projectDir: string, id: string): Promise<RecordIndex> {
  const records = new RecordIndex();
  for await (const record of readRecords(projectDir, id)) records.add(record);
  return records;
}

/** Nothing where the run ended before its first trial could start. */
export async function readRunReceipt(
  projectDir: string,
  header: RunHeader,
): Promise<Receipt | undefined> {
  const { id, durationMs, ended } = header;
  const outline = await readOutline(projectDir, id);
  if (outline === undefined) return undefined;
  const records = await readRecordIndex(projectDir, id);
  return buildReceipt({ outline, records, durationMs, stopped: ended?.status === "partial" });
}
