import type { Project } from "@pickled/config";
import type { TaskKind } from "@pickled/receipts";
import { checkFilter, passesFilter, type Task } from "../plan/filters.ts";
import { checkCellFilters, expandTask, nothingSelected } from "../plan/make-plan.ts";
import type { RunOptions, RunResult, Selection } from "../types.ts";
import { abandonRun, executeRun } from "./execute-run.ts";
import { budgetFor, type OpenRun, openRun } from "./open-run.ts";

/** Shares one set of filters among kinds. A kind that has tasks, but none that the filters keep, is left out. */
export function selectKinds(
  project: Project,
  kinds: TaskKind[],
  selection: Selection,
): { kind: TaskKind; selection: Selection }[] {
  const { config } = project;
  const tasks = kinds.flatMap((kind): Task[] => config[kind]);
  checkFilter(
    "task",
    selection.tasks,
    tasks.map(({ id }) => id),
  );
  checkCellFilters(config, selection);
  const named = tasks.filter(({ id }) => passesFilter(selection.tasks, id));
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

export type KindOutcome = { kind: TaskKind } & (RunResult | { error: unknown });

/**
 * Runs one kind after another under one budget, each whatever became of the other. All are opened first, so that a
 * resume finds the same pair of runs, and knows what both have spent.
 */
export async function* runKinds(runs: RunOptions[]): AsyncGenerator<KindOutcome> {
  const budget = runs[0] && budgetFor(runs[0]);
  const opened: OpenRun[] = [];
  for (const options of runs) {
    try {
      opened.push(await openRun(options, budget));
    } catch (error) {
      yield { kind: options.kind, error };
    }
  }
  for (const run of opened) {
    const { kind } = run.options;
    if (run.signal.aborted) await abandonRun(run);
    else yield { kind, ...(await executeRun(run).catch((error: unknown) => ({ error }))) };
  }
}
