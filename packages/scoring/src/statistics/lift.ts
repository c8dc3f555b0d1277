import type { ContextMode } from "../types.ts";
import { mean, roundToTenth, studentT975, variance } from "./distributions.ts";

/** A measured cell. `score` runs from 0 to 100. */
export interface LiftCell {
  task: string;
  agent: string;
  context: string;
  mode: ContextMode;
  score: number;
}

/** A mean gain in points, with its 95% interval. */
export interface LiftInterval {
  lift: number;
  low: number;
  high: number;
  /** The interval holds 0. */
  cannotTell: boolean;
}

/** One context's gain over memory, or over another context. */
export interface ContextLift extends LiftInterval {
  context: string;
  /** How many tasks ran both in this context and in the other, with one agent. */
  tasks: number;
  /** The mean scores over those tasks. */
  score: number;
  /** The other's, whatever its mode. */
  memoryScore: number;
}

/**
 * The mean of per-task gains (-100 to 100) and its interval. Two made-up tasks, one at each
 * extreme, join a t interval: a few tasks that happen to agree would otherwise claim a certainty
 * that they do not have.
 */
export function liftInterval(gains: readonly number[]): LiftInterval {
  const padded = [...gains, -100, 100];
  const margin = studentT975(padded.length - 1) * Math.sqrt(variance(padded) / (padded.length - 1));
  const low = roundToTenth(Math.max(-100, mean(padded) - margin));
  const high = roundToTenth(Math.min(100, mean(padded) + margin));
  return { lift: roundToTenth(mean(gains)), low, high, cannotTell: low <= 0 && high >= 0 };
}

function ensureEntry<Value>(map: Map<string, Value>, key: string, empty: Value): Value {
  if (!map.has(key)) map.set(key, empty);
  return map.get(key) as Value;
}

/** What `measureLift` takes. */
export interface LiftOptions {
  /** Measured cells only. */
  cells: readonly LiftCell[];
  /** The context to measure from. Defaults to those that give the agent nothing. */
  versus?: string;
}

/** Each context's gain on the same tasks and agents, in the order first seen. */
export function measureLift({ cells, versus }: LiftOptions): ContextLift[] {
  const isBase = ({ context, mode }: LiftCell): boolean =>
    versus === undefined ? mode === "memory" : context === versus;
  const toKey = ({ task, agent }: LiftCell): string => JSON.stringify([task, agent]);
  const remembered = new Map<string, number[]>();
  for (const cell of cells)
    if (isBase(cell)) ensureEntry(remembered, toKey(cell), []).push(cell.score);

  // The task is the unit: agents that share a task share its difficulty, and are no independent
  // evidence.
  const contexts = new Map<string, Map<string, { score: number; memory: number }[]>>();
  for (const cell of cells) {
    const memory = isBase(cell) ? undefined : remembered.get(toKey(cell));
    if (!memory) continue;
    const tasks = ensureEntry(
      contexts,
      cell.context,
      new Map<string, { score: number; memory: number }[]>(),
    );
    ensureEntry(tasks, cell.task, []).push({ score: cell.score, memory: mean(memory) });
  }
  return [...contexts].map(([context, tasks]) => {
    const scores = [...tasks.values()].map((pairs) => mean(pairs.map(({ score }) => score)));
    const memories = [...tasks.values()].map((pairs) => mean(pairs.map(({ memory }) => memory)));
    return {
      context,
      tasks: tasks.size,
      score: roundToTenth(mean(scores)),
      memoryScore: roundToTenth(mean(memories)),
      ...liftInterval(scores.map((score, index) => score - (memories[index] ?? 0))),
    };
  });
}
