import { trialValue } from "@pickled/scoring/internal";
import { quantify, type Section, shortList } from "@pickled/system/internal";
import { type Cell, getRuns, groupBy, type Run } from "../cells.ts";
import type { Fix, ReceiptPlan, SkillUse } from "../types.ts";
import { formatPlace, type ReportInput } from "./words.ts";

function averageScore(runs: Run[]): number | undefined {
  const values = runs.map((run) =>
    run.status === "scored" ? trialValue(run) : run.status === "passed" ? 100 : 0,
  );
  const sum = values.reduce((total, value) => total + value, 0);
  return runs.length === 0 ? undefined : Math.round(sum / runs.length);
}

/** For each skill, agent and context: how often it was loaded, and how the trials then scored. */
export function tallySkills(cells: Cell[]): SkillUse[] | undefined {
  const offers = cells.flatMap((cell) =>
    getRuns(cell).flatMap((run) =>
      run.status === "error"
        ? []
        : (run.project?.skillsOffered ?? []).map((skill) => ({ skill, ...cell.coord, run })),
    ),
  );
  if (offers.length === 0) return undefined;
  const groups = groupBy(offers, (one) => JSON.stringify([one.skill, one.agent, one.context]));
  return [...groups.values()].map((own) => {
    const { skill, agent, context } = own[0];
    const head = { skill, agent, context, offered: own.length };
    const runs = own.map(({ run }) => run);
    if (runs.some(({ project }) => project?.useIsHidden)) return head;
    const loads = groupBy(runs, ({ project }) => project?.skillsLoaded?.includes(skill) === true);
    return {
      ...head,
      loaded: loads.get(true)?.length ?? 0,
      scoreLoaded: averageScore(loads.get(true) ?? []),
      scoreNotLoaded: averageScore(loads.get(false) ?? []),
    };
  });
}

function describeLoads({ loaded, offered }: SkillUse): string {
  if (loaded === undefined) return "hidden by the agent";
  return `${loaded} of ${offered} (${Math.round((100 * loaded) / offered)}%)`;
}

export function describeSkills({ receipt: { skills = [] } }: ReportInput): Section[] {
  if (skills.length === 0) return [];
  const head = ["skill", "agent", "context", "loaded", "score with a load", "without"];
  const rows = skills.map((use) => [
    ...[use.skill, use.agent, use.context, describeLoads(use)],
    ...[use.scoreLoaded, use.scoreNotLoaded].map((score) => String(score ?? "–")),
  ]);
  return [{ title: "Skills", blocks: [{ table: { head, rows } }] }];
}

/** What one trial was offered and took up, to stand beside its answer. */
export function describeProjectUse({ project, response }: Run): string {
  if (!project || response === undefined) return "";
  const lists = {
    Instructions: project.instructions,
    "Skills offered": project.skillsOffered,
    "Skills loaded": project.skillsLoaded,
    "Files read": project.filesRead,
  };
  return Object.entries(lists)
    .map(([name, list]) => `${name}: ${list ? list.join(", ") || "none" : "hidden by the agent"}`)
    .join("\n");
}

/** A better description is no help where the model never sees it. */
export function adviseOnSkill(fix: Fix, subject: string): string {
  const place = formatPlace(fix);
  const change = fix.descriptionsHidden
    ? "The model sees only its name: name it for the task, or point to it in AGENTS.md."
    : "Say in its description when to use it, or move the fact to AGENTS.md.";
  const holds = `which holds ${subject}${place ? ` at ${place}` : ""}`;
  return `Get agents to load the skill "${fix.skill}", ${holds}. ${change}`;
}

/** What never reached an agent: a fixture's own files, and the end of long instructions. */
export function noteUnseenFiles({ keptOut = [] }: ReceiptPlan, cells: Cell[]): string[] {
  const fixtures = keptOut.map(({ task, files, contexts }) => {
    const own = `The fixture of "${task}" has its own ${shortList(files, 5).join(", ")}`;
    return `${own}: kept out in ${contexts.join(", ")}. Only a context of mode project loads them.`;
  });
  const notes = cells.flatMap((cell) =>
    getRuns(cell).flatMap(({ project }) => {
      if (project?.instructionsCutAtLine === undefined) return [];
      const read = quantify(project.instructionsCutAtLine - 1, "line");
      const file = project.instructions.at(-1);
      return `Agent "${cell.coord.agent}" reads only the first ${read} of ${file}. Shorten it.`;
    }),
  );
  return [...fixtures, ...new Set(notes)];
}
