import type { Agent, AgentContext, Usage } from "@pickled/providers";
import type { Attempt, Trial } from "@pickled/receipts";
import type { RunCell } from "./cells.ts";

export type TrialResult = Trial | Attempt;

/** Why something could not be measured. `message` is CI-safe. */
export interface Failure {
  message: string;
  detail?: string;
  usage?: Usage;
}

export interface TrialInput {
  cell: RunCell;
  /** Which of the cell's trials this is. */
  index: number;
  agent: Agent;
  given: AgentContext;
}

/** What differs between questions and builds. */
export interface TrialRunner {
  /** What keeps this cell from being measured at all, whatever earlier runs recorded. */
  veto(cell: RunCell): Failure | undefined;
  /** The id of the agent's work on this trial, if that is saved and needs only a verdict. */
  findSaved?(cell: RunCell, index: number): string | undefined;
  run(input: TrialInput): Promise<TrialResult>;
  /** An earlier result, as it stands against today's config. */
  carry(cell: RunCell, result: TrialResult): TrialResult | Promise<TrialResult>;
  errored(failure: Failure): TrialResult;
  close(): Promise<void>;
}
