import type { AgentSpec, ContextSpec, Project } from "@pickled/config";
import type { AgentContext } from "@pickled/providers";
import type { OutlinedCell, OutlinedTask } from "@pickled/receipts/journal";
import { sha256 } from "@pickled/system/internal";
import { giveContext } from "../plan/agent-context.ts";
import { buildTaskPrompt } from "../plan/costs.ts";
import type { Task } from "../plan/filters.ts";
import { agentFingerprint, contextFingerprint } from "../plan/hashes.ts";
import type { PlannedCell } from "../plan/make-plan.ts";
import { buildContractHash, listAgents, listContexts, outlineTasks } from "../plan/outline.ts";
import { findSource, type LoadedSource, type LoadedSources } from "../sources.ts";
import type { OpenRun } from "./run-state.ts";

/** A planned cell, with its source read and its place in the outline. */
export interface RunCell extends PlannedCell {
  source: LoadedSource | undefined;
  /** Nothing where its source could not be read. */
  given: AgentContext | undefined;
  taskOutline: OutlinedTask;
  outline: OutlinedCell;
  /** The outline's fingerprint, but for the settings that only say which files judge a build. */
  workFingerprint: string;
}

export async function outlineCells(
  run: Pick<OpenRun, "plan" | "inputsHashes" | "redactor"> & {
    project: Project;
    sources: LoadedSources;
  },
): Promise<{ tasks: OutlinedTask[]; cells: RunCell[] }> {
  const { project, plan, sources, inputsHashes, redactor } = run;
  const taskOutlines = await outlineTasks(project, plan);
  // What an attempt's verdict rests on besides the prompt. An answer is scored again instead.
  const workspaces = new Map<Task, { verdict: string; work: string }>();
  for (const [build, { contractHash }] of taskOutlines) {
    if ("question" in build) continue;
    const { productFingerprint } = await import("@pickled/workspace");
    const product = await productFingerprint({ project, build });
    const verifier = { ...build.verifier, allow: [], protect: [] };
    const namesFiles = build.verifier.allow.length + build.verifier.protect.length > 0;
    const given = namesFiles
      ? await buildContractHash(project, { ...build, verifier })
      : contractHash;
    workspaces.set(build, { verdict: `${contractHash} ${product}`, work: `${given} ${product}` });
  }
  const agents = new Map<AgentSpec, string>(
    listAgents(plan.cells).map((agent) => [agent, agentFingerprint(project, agent, redactor)]),
  );
  const contexts = new Map<ContextSpec, { given: AgentContext; fingerprint: string }>();
  for (const context of listContexts(plan.cells)) {
    const given = giveContext(context, findSource(sources, context));
    if (given) contexts.set(context, { given, fingerprint: contextFingerprint(given, redactor) });
  }

  function fingerprintCell({ task, agent, context }: PlannedCell, basis?: string): string {
    const ready = contexts.get(context);
    if (ready === undefined) return "source unread";
    const { system, user } = buildTaskPrompt(project.config.product, task, ready.given);
    // Running out of time fails a build, so there the limit is part of the result.
    const workspace = basis ? [basis, agent.timeout] : [];
    return sha256(JSON.stringify([agents.get(agent), ready.fingerprint, system, user, workspace]));
  }

  const cells = plan.cells.map((cell): RunCell => {
    const { task, agent, context } = cell;
    const taskOutline = taskOutlines.get(task) as OutlinedTask;
    const { verdict, work } = workspaces.get(task) ?? {};
    const fingerprint = fingerprintCell(cell, verdict);
    const outline: OutlinedCell = {
      coord: { agent: agent.id, context: context.id },
      mode: context.mode,
      source: context.source ?? null,
      control: context.control || undefined,
      plannedTrials: cell.trials,
      planIndex: plan.figures.shard && cell.planIndex,
      fingerprint,
      inputsHash: inputsHashes.get(agent.id),
    };
    taskOutline.cells.push(outline);
    return {
      ...cell,
      source: findSource(sources, context),
      given: contexts.get(context)?.given,
      taskOutline,
      outline,
      workFingerprint: work ? fingerprintCell(cell, work) : fingerprint,
    };
  });
  return { tasks: [...taskOutlines.values()], cells };
}
