import { randomUUID } from "node:crypto";
import type { TrialRecord } from "@pickled/receipts/journal";
import { getMessage } from "@pickled/system/internal";
import type { Slot } from "../history/earlier-answers.ts";
import type { RunStop } from "../types.ts";
import type { OpenRun } from "./run-state.ts";
import type { TrialResult } from "./trial-runner.ts";

/** Keeps each result in the journal, and in memory, where a failed write cannot lose it. */
export class Recorder {
  /** Once set, no more trials start. */
  stop: RunStop | undefined;
  readonly #run: OpenRun;
  readonly #versions: Map<string, string | undefined>;

  constructor(run: OpenRun, versions: Map<string, string | undefined>) {
    this.#versions = versions;
    this.#run = run;
  }

  /** `earlier` is the record that the result was carried over from. */
  record(
    { cell, index }: Slot,
    result: TrialResult,
    earlier?: TrialRecord,
    chargedUsd = earlier?.chargedUsd,
    answerId: string = earlier?.answerId ?? randomUUID(),
  ): void {
    const { journal, records, sandbox } = this.#run;
    const { taskOutline, outline } = cell;
    result.index = index;
    const current = records.current(taskOutline, outline, index);
    if (current?.answerId === answerId && JSON.stringify(current.result) === JSON.stringify(result))
      return;

    const record: TrialRecord = {
      task: taskOutline.id,
      ...outline.coord,
      index,
      fingerprint: outline.fingerprint,
      inputsHash: outline.inputsHash,
      agentVersion: earlier ? earlier.agentVersion : this.#versions.get(cell.agent.id),
      contractHash: taskOutline.contractHash,
      answerId,
      sandbox: earlier ? earlier.sandbox : sandbox?.applied,
      chargedUsd,
      result,
    };
    records.add(record);
    try {
      journal.append(record);
    } catch (error) {
      this.stop ??= { cause: "journal", message: getMessage(error) };
    }
  }
}
