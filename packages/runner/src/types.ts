import type { Project } from "@pickled/config";
import type { Attempt, Receipt, TaskKind, Trial } from "@pickled/receipts";
import type { SandboxMode } from "@pickled/workspace";

/** Which cells to run. With nothing set, all of them. */
export interface Selection {
  tasks?: string[];
  /** Keeps the tasks that have any of these. */
  tags?: string[];
  agents?: string[];
  contexts?: string[];
  /** Keeps this many cells of each task, fixed by `seed`. */
  sample?: number;
  seed?: string;
  /** Overrides every task's `trials`. */
  trials?: number;
  /** `index` counts from 1. */
  shard?: { index: number; count: number };
}

/** What planning needs. */
export interface PlanOptions {
  project: Project;
  kind: TaskKind;
  selection?: Selection;
  /** Overrides the config's threshold for this kind. */
  threshold?: number;
  /** The context that lift is measured over. Defaults to those of mode `memory`. */
  versus?: string;
  /** Refuses a plan of more executions (cells × trials) than this, all shards together. */
  maxCells?: number;
  /** In US dollars, all shards together. */
  maxCostUsd?: number;
  onEvent?: (event: RunEvent) => void;
  signal?: AbortSignal;
}

/** What a run needs. */
export interface RunOptions extends PlanOptions {
  /** Defaults to 8 for questions and 2 for builds. */
  concurrency?: number;
  /** Goes on with the newest run that has the same filters, seed and shard. */
  resume?: boolean;
  /** Takes answers from earlier runs, where the agent saw the same. */
  reuse?: boolean;
  /** Stops the run, but lets the trials in flight finish. `signal` drops them too. */
  stopSignal?: AbortSignal;
  /** A saved receipt's path. The result gains a `comparison` with it. */
  baseline?: string;
  /** A git ref. The result gains a `comparison` with the sources there. It implies `reuse`. */
  base?: string;
  /** Fails the comparison on any worse cell, even where chance explains it. */
  failOnDrop?: boolean;
  /** Builds only. Defaults to `auto`. */
  sandbox?: SandboxMode;
  /** Builds only. */
  keepOnFailure?: boolean;
}

/** Progress. Its text is free of secrets. The list may grow. */
export type RunEvent =
  | { type: "notice" | "warning"; message: string }
  /** What keeps whole cells from running, such as a missing key. The receipt has it too. */
  | { type: "blocked"; message: string; detail?: string }
  | {
      type: "started";
      runId: string;
      kind: TaskKind;
      toRun: number;
      resumed: number;
      reused: number;
    }
  /** `stopSignal` was aborted, and the run waits for these trials. */
  | { type: "finishing"; kind: TaskKind; trials: number }
  | { type: "trial"; task: string; agent: string; context: string; result: Trial | Attempt };

/** Why a run ended with trials left. The list may grow. */
export interface RunStop {
  cause: "interrupted" | "max-cost" | "journal" | "fault";
  message: string;
}

/** How a run ended. */
export interface RunResult {
  /** With all its evidence: make it CI-safe, or render it, with `@pickled/receipts`. */
  receipt: Receipt;
  stop?: RunStop;
}
