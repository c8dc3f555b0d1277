import type { Price } from "@pickled/config";
import type { JournalWriter, RecordIndex } from "@pickled/receipts/journal";
import type { Sandbox } from "@pickled/workspace";
import type { Base } from "../base/read-base.ts";
import type { Plan } from "../plan/make-plan.ts";
import type { Emit, Redactor } from "../redactor.ts";
import type { LoadedSources } from "../sources.ts";
import type { RunOptions } from "../types.ts";
import type { Budget } from "./budget.ts";

/** A run that has passed every refusal and holds its journal, but has spent nothing yet. */
export interface OpenRun {
  options: RunOptions;
  plan: Plan;
  journal: JournalWriter;
  /** What earlier sittings recorded. */
  records: RecordIndex;
  cap: { budget: Budget; prices: Map<string, Price> } | undefined;
  sandbox: Sandbox | undefined;
  /** Those that have been read already. */
  sources?: LoadedSources;
  base?: Base;
  /** By agent. */
  inputsHashes: Map<string, string | undefined>;
  redactor: Redactor;
  emit: Emit;
  /** Aborted by either of the caller's signals. */
  signal: AbortSignal;
}
