import type { AgentSpec, BuildSpec, ContextSpec, Project } from "@pickled/config";
import { isPlainSearch } from "@pickled/config/internal";
import type { ReceiptSource } from "@pickled/receipts";
import type { OutlinedTask, RunOutline } from "@pickled/receipts/journal";
import { CLAIM_RULES_VERSION, modeTraits } from "@pickled/scoring/internal";
import { hashValue } from "@pickled/system/internal";
import type { Redactor } from "../redactor.ts";
import { type LoadedSource, type LoadedSources, unreadSource } from "../sources.ts";
import { loadChecks } from "../trace-checks.ts";
import type { PlanOptions } from "../types.ts";
import { PICKLED_VERSION } from "../version.ts";
import { readTaskText, type Task } from "./filters.ts";
import { questionContractHash, settingsHash } from "./hashes.ts";
import { listKeptOut } from "./kept-out.ts";
import type { Plan, PlannedCell } from "./make-plan.ts";

export const listAgents = (cells: PlannedCell[]): AgentSpec[] => [
  ...new Set(cells.map(({ agent }) => agent)),
];

export const listContexts = (cells: PlannedCell[]): ContextSpec[] => [
  ...new Set(cells.map(({ context }) => context)),
];

function describeSource({ spec, location, text, failure }: LoadedSource): ReceiptSource {
  return {
    id: spec.id,
    kind: spec.kind,
    location,
    sha256: text?.sha256,
    bytes: text?.bytes,
    error: failure?.message,
    documents: text?.documents,
  };
}

/** Where no model is asked from memory, lift is over the one other control, if there is one. */
function findOnlyControl({ selected }: Plan): string | undefined {
  const isMemory = ({ mode }: ContextSpec): boolean => modeTraits[mode].reach === "none";
  if (selected.some(({ agent, context }) => isMemory(context) && !isPlainSearch(agent.provider)))
    return undefined;
  const controls = listContexts(selected).filter((one) => one.control && !isMemory(one));
  return controls.length === 1 ? controls[0]?.id : undefined;
}

interface HeadOptions {
  options: PlanOptions;
  plan: Plan;
  sources: LoadedSources;
  redactor: Redactor;
  versions?: Map<string, string | undefined>;
}

/** A receipt before its tasks. Every shard lists the whole plan's agents and sources. */
export function buildReceiptHead(head: HeadOptions): RunOutline["receipt"] {
  const { options, plan, sources, redactor, versions } = head;
  const { config } = options.project;
  const usedAgents = new Set(listAgents(plan.selected));
  const usedSources = new Set(listContexts(plan.selected).map(({ source }) => source));
  return redactor.value({
    receiptVersion: 1,
    kind: plan.kind,
    pickledVersion: PICKLED_VERSION,
    product: config.product,
    sources: Object.values(config.sources)
      .filter(({ id }) => usedSources.has(id))
      .map((spec) => describeSource(sources.get(spec.id) ?? unreadSource(options.project, spec))),
    agents: Object.values(config.agents)
      .filter((agent) => usedAgents.has(agent))
      .map((agent) => ({
        id: agent.id,
        provider: agent.provider,
        model: agent.model,
        version: versions?.get(agent.id),
        settingsHash: settingsHash(agent, redactor),
      })),
    facts: config.facts,
    misstatements: config.misstatements,
    matcher: config.matcher,
    claimRulesVersion: CLAIM_RULES_VERSION,
    versus: options.versus ?? findOnlyControl(plan),
    threshold: options.threshold ?? config.thresholds[plan.kind],
    plan: { ...plan.figures, keptOut: listKeptOut(options.project, plan) },
  });
}

export async function buildContractHash(project: Project, build: BuildSpec): Promise<string> {
  const { fingerprintBuild } = await import("@pickled/workspace");
  return hashValue([build.goal, await fingerprintBuild({ project, build })]);
}

async function outlineTask(project: Project, task: Task): Promise<OutlinedTask> {
  const shared = { id: task.id, text: readTaskText(task), cells: [] };
  if ("question" in task) {
    const contractHash = questionContractHash(project.config, task);
    return { ...shared, contractHash, facts: task.expects, rejects: task.rejects };
  }
  const contractHash = await buildContractHash(project, task);
  return { ...shared, contractHash, facts: task.requires, rejects: [] };
}

/** The plan's tasks, each still without cells. */
export async function outlineTasks(project: Project, plan: Plan): Promise<Map<Task, OutlinedTask>> {
  const outlines = new Map<Task, OutlinedTask>();
  for (const task of plan.tasks) {
    const outline = await outlineTask(project, task);
    if (task.harnesses)
      outline.contractHash = (await loadChecks(project, task)).extendHash(outline.contractHash);
    outlines.set(task, outline);
  }
  return outlines;
}
