import type { Project } from "@pickled/config";
import { compareReceipts, type Receipt, type TaskKind } from "@pickled/receipts";
import { readBaseline } from "../baseline.ts";
import { checkRunOptions } from "../options.ts";
import { checkFilter, keepTagged, passesFilter, type Task } from "../plan/filters.ts";
import { checkCellFilters, expandTask, nothingSelected } from "../plan/make-plan.ts";
import type { RunOptions, RunResult, Selection } from "../types.ts";
import { abandonRun, executeRun } from "./execute-run.ts";
import { createBudget, openRun } from "./open-run.ts";
import type { OpenRun } from "./run-state.ts";

/** Shares the filters among kinds. A kind whose tasks they all leave out is passed over. */
export function selectKinds(
  project: Project,
  kinds: TaskKind[],
  selection: Selection,
): { kind: TaskKind; selection: Selection }[] {
  const { config } = project;
  const tasks = kinds.flatMap((kind): Task[] => config[kind]);
  const ids = tasks.map(({ id }) => id);
  checkFilter("tasks", selection.tasks, ids, "task");
  checkCellFilters(config, selection);
  const named = keepTagged(
    config,
    tasks.filter(({ id }) => passesFilter(selection.tasks, id)),
    selection.tags,
  );
  const kept = new Set(named.filter((task) => expandTask(config, task, selection).length > 0));
  if (tasks.length > 0 && kept.size === 0) throw nothingSelected(named);
  return kinds
    .filter((kind) => config[kind].length === 0 || config[kind].some((task) => kept.has(task)))
    .map((kind) => ({
      kind,
      selection: {
        ...selection,
        tasks: selection.tasks?.filter((id) => config[kind].some((task) => task.id === id)),
      },
    }));
}

export interface KindRun {
  options: RunOptions;
  baseline: Receipt | undefined;
}

/** How one kind ended. It has both a receipt and an error where its files could not be written. */
export interface KindResult extends Partial<RunResult> {
  kind: TaskKind;
  error?: unknown;
}

async function finishRun(run: OpenRun, baseline: Receipt | undefined): Promise<RunResult> {
  const { receipt, stop } = await executeRun(run);
  if (run.base && run.sources) {
    const { judgeAgainstBase } = await import("../base/run-base.ts");
    return judgeAgainstBase(run, run.base, run.sources, { receipt, stop });
  }
  const { failOnDrop } = run.options;
  const comparison = baseline && compareReceipts({ baseline, current: receipt, failOnDrop });
  return { receipt: comparison ? { ...receipt, comparison } : receipt, stop };
}

export async function runOneKind(options: RunOptions): Promise<RunResult> {
  checkRunOptions(options);
  const { baseline: path, kind } = options;
  const baseline = path === undefined ? undefined : await readBaseline(path, kind);
  return finishRun(await openRun(options), baseline);
}

/**
 * Runs one kind after another under one budget, each whatever became of the other. All are opened
 * first, so that a resume finds the same pair of runs, and knows what both have spent.
 */
export async function* runKinds(runs: KindRun[]): AsyncGenerator<KindResult> {
  const budget = runs[0] && createBudget(runs[0].options);
  const opened: [OpenRun, Receipt | undefined][] = [];
  try {
    for (const { options, baseline } of runs) {
      try {
        opened.push([await openRun(options, budget), baseline]);
      } catch (error) {
        yield { kind: options.kind, error };
      }
    }
    while (opened[0] && !opened[0][0].signal.aborted) {
      const [run, baseline] = opened.shift() as (typeof opened)[0];
      const result = await finishRun(run, baseline).catch((error: unknown) => ({ error }));
      yield { kind: run.options.kind, ...result };
    }
  } finally {
    for (const [run] of opened) await abandonRun(run);
  }
}
