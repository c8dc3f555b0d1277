import type { Attempt, BuildCell, CellOutline, Receipt, TaskKind, Trial } from "../types.ts";

export const JOURNAL_VERSION = 1;

/** The flags that decide which cells a run holds. `--resume` needs them equal. */
export interface RunSelection {
  tasks: string[];
  /** Left out where there is none. */
  tags?: string[];
  agents: string[];
  contexts: string[];
  seed: string;
  sample?: number;
  shard?: { index: number; count: number };
}

/** `run.json`: small, so that listing and finding runs is quick. */
export interface RunHeader {
  journalVersion: number;
  id: string;
  kind: TaskKind;
  /** The config file's name. Configs in one folder share its journal. */
  config?: string;
  selection: RunSelection;
  /** The commit whose sources it used, where it is the other side of `--base`. */
  base?: string;
  /** The `--trials` override. */
  trials?: number;
  startedAt: string;
  /** When it was last started or resumed. */
  openedAt: string;
  durationMs: number;
  /** Set when a sitting ends in good order, and cleared when the next begins. */
  ended?: { status: Receipt["status"] };
}

export interface OutlinedCell extends CellOutline {
  plannedTrials: number;
  /** A hash of all that its agent sees. */
  fingerprint: string;
  /** A hash of the files that a `command` agent is known to read, or of a CLI's own route. */
  inputsHash?: string;
  verifierProof?: BuildCell["verifierProof"];
  /** Shown only where an attempt fails. */
  unmetRequirements?: BuildCell["diagnosis"];
}

export interface OutlinedTask {
  id: string;
  /** The question or the goal. */
  text: string;
  contractHash: string;
  /** A question's `expects` or a build's `requires`. */
  facts: string[];
  rejects: string[];
  cells: OutlinedCell[];
}

/** `outline.json`: the receipt without its trials. */
export interface RunOutline {
  receipt: Omit<Receipt, "status" | "summary" | "usage" | "questions" | "builds" | "durationMs">;
  tasks: OutlinedTask[];
}

/** One line of `trials.jsonl`. A later line for the same trial supersedes an earlier one. */
export interface TrialRecord {
  task: string;
  agent: string;
  context: string;
  index: number;
  fingerprint: string;
  inputsHash?: string;
  /** Of the agent CLI that gave the answer. */
  agentVersion?: string;
  contractHash: string;
  /** Stays with an answer wherever it is used again, so that it is counted once. */
  answerId: string;
  /** What confined the agent that made this attempt. It can differ from one sitting to the next. */
  sandbox?: Receipt["sandbox"];
  /** What `--max-cost` counted for it, which is more than its cost where that is unknown. */
  chargedUsd?: number;
  result: Trial | Attempt;
}

export function slotKey({
  task,
  agent,
  context,
  index,
}: Pick<TrialRecord, "task" | "agent" | "context" | "index">): string {
  return `${task}\0${agent}\0${context}\0${index}`;
}
