import type { Verdict } from "@pickled/scoring";
import type { CellRef, InputChange } from "../comparison-types.ts";
import type { Receipt, TaskKind } from "../types.ts";

/** One run of a trend. A figure that is not known is left out. */
export interface TrendRun {
  /** The run's id, or its receipt's file. */
  label: string;
  suite: string;
  kind: TaskKind;
  status: Receipt["status"];
  startedAt?: string;
  /** How many were measured. Scores over different cells are not comparable. */
  cells: number;
  score?: number;
  costUsd?: number;
}

/** Something that changed between two runs of a series. A `contract` is named by its task. */
export interface TrendChange extends Omit<InputChange, "kind"> {
  kind: InputChange["kind"] | "contract";
}

/** One agent in one context, in one run. */
export interface TrendPoint {
  /** An index into `runs`. */
  run: number;
  /** Left out where no cell was measured. */
  score?: number;
  /** What this run paid. */
  costUsd?: number;
  /** How many trials were reused, at no cost to this run. */
  reused: number;
  /** How many tasks were measured. */
  tasks: number;
  /** The run that it is set beside: the last one that measured the same tasks, or else the last. */
  since?: number;
  /** The move since then, over the tasks that both measured under one contract. */
  paired?: { tasks: number; change: number };
  changes: TrendChange[];
  /** Why `score` cannot be set beside that of `since`. Empty where it can. */
  notComparable: string[];
}

/** One agent in one context, over time. */
export interface TrendSeries {
  suite: string;
  kind: TaskKind;
  agent: string;
  context: string;
  points: TrendPoint[];
}

/** A cell that went from passing to not passing, or back, under one contract. */
export interface Flip extends CellRef {
  suite: string;
  flips: number;
  /** Those with no change of model, agent or source beside them. */
  unexplained: number;
  verdicts: { run: number; verdict: Verdict }[];
}

/** Runs over time. It is CI-safe. */
export interface Trend {
  trendVersion: 1;
  /** The oldest first. Those with no start time come before all others, in the order given. */
  runs: TrendRun[];
  series: TrendSeries[];
  /** The most unexplained first. */
  flips: Flip[];
  leftOut: { label: string; reason: string }[];
}
