import type { Project } from "@pickled/config";
import type { Attempt } from "@pickled/receipts";
import { diagnoseProjectTrial } from "@pickled/scoring/internal";
import { pickStatements } from "../contract.ts";
import { loadChecks, type TaskChecks } from "../trace-checks.ts";
import type { RunCell } from "./cells.ts";
import type { TrialResult, TrialRunner } from "./trial-runner.ts";

/** Names the facts that a failed build leans on, and that only a skill it never loaded states. */
function blameSkills(
  { config }: Project,
  { source, taskOutline }: RunCell,
  attempt: Attempt,
): Attempt {
  const { project, toolCalls } = attempt;
  if (!project || !source?.text) return attempt;
  const diagnosis = diagnoseProjectTrial({
    ...{ mode: "project", project, toolCalls, matcher: config.matcher },
    ...{ source: source.index, documents: source.text.documents },
    facts: pickStatements(config.facts, taskOutline.facts),
    factsMissed: taskOutline.facts,
    misstatementsHit: [],
  }).filter(({ cause }) => cause === "skill-not-loaded");
  return diagnosis.length > 0 ? { ...attempt, diagnosis } : attempt;
}

/** Holds each result of `trials`, new or carried over, to its task's harnesses. */
export async function addChecks(
  project: Project,
  cells: RunCell[],
  trials: TrialRunner,
): Promise<TrialRunner> {
  const checks = new Map<RunCell["task"], TaskChecks>();
  for (const task of new Set(cells.map((cell) => cell.task)))
    if (task.harnesses?.length) checks.set(task, await loadChecks(project, task));
  async function grade(cell: RunCell, result: TrialResult): Promise<TrialResult> {
    const { task, taskOutline, context, source } = cell;
    const asked = {
      text: taskOutline.text,
      mode: context.mode,
      documents: source?.text?.documents,
    };
    const graded = (await checks.get(task)?.grade(result, asked)) ?? result;
    return graded.status === "failed" ? blameSkills(project, cell, graded) : graded;
  }
  return {
    ...trials,
    run: async (input) => grade(input.cell, await trials.run(input)),
    carry: async (cell, result) => grade(cell, await trials.carry(cell, result)),
  };
}
