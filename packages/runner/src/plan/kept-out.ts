import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Project } from "@pickled/config";
import { findAgentFiles } from "@pickled/providers/internal";
import type { ReceiptPlan } from "@pickled/receipts";
import { modeTraits } from "@pickled/scoring/internal";
import type { Plan } from "./make-plan.ts";

/** The fixtures' own instructions and skills, and the contexts in which they do not load. */
export function listKeptOut(project: Project, { tasks, selected }: Plan): ReceiptPlan["keptOut"] {
  const keptOut = tasks.flatMap((task) => {
    if (!("workspace" in task)) return [];
    const cells = selected.filter(
      (cell) => cell.task === task && modeTraits[cell.context.mode].needs !== "files",
    );
    const fixture = resolve(project.dir, task.workspace.path);
    const files = cells.length > 0 && existsSync(fixture) ? findAgentFiles(fixture) : [];
    const contexts = [...new Set(cells.map(({ context }) => context.id))];
    return files.length > 0 ? [{ task: task.id, files, contexts }] : [];
  });
  return keptOut.length > 0 ? keptOut : undefined;
}
