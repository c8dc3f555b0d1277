import type { AgentSpec, Project } from "@pickled/config";
import { providerAbilities } from "@pickled/config/internal";
import { describeCredential, findPrice } from "@pickled/providers/internal";
import type { AgentEstimate, Receipt } from "@pickled/receipts";
import { assembleReceipt } from "@pickled/receipts/internal";

import { modeTraits } from "@pickled/scoring/internal";
import { checkRunOptions } from "../options.ts";
import { createProjectRedactor, createSafeEmitter } from "../redactor.ts";
import { findSource, type LoadedSources, loadSources } from "../sources.ts";
import type { RunOptions } from "../types.ts";
import { giveContext } from "./agent-context.ts";

import { buildTaskPrompt, inputCost, promptTokens, requirePrices } from "./costs.ts";
import { makePlan, type Plan } from "./make-plan.ts";
import { buildReceiptHead, listAgents, listContexts, outlineTasks } from "./outline.ts";
import { takeShard } from "./shards.ts";

async function estimate(
  project: Project,
  plan: Plan,
  sources: LoadedSources,
  agent: AgentSpec,
): Promise<AgentEstimate> {
  const cells = plan.cells.filter((cell) => cell.agent === agent);
  let inputTokens: number | undefined = 0;
  for (const { task, context, trials } of cells) {
    const given = giveContext(context, findSource(sources, context));
    if (given === undefined) {
      inputTokens = undefined;
      break;
    }
    inputTokens += trials * promptTokens(buildTaskPrompt(project.config.product, task, given));
  }
  const price = await findPrice({ project, agent });
  const priced = price?.input === 0 ? 0 : inputTokens;
  const usesTools =
    plan.kind === "builds" ||
    cells.some(({ context: { mode } }) => modeTraits[mode].reach === "tools");
  const addsOwnPrompt = providerAbilities[agent.provider].kind === "cli";
  return {
    agent: agent.id,
    executions: cells.reduce((sum, { trials }) => sum + trials, 0),
    inputTokens,
    costUsd: price && priced !== undefined ? inputCost(price, priced) : undefined,
    lowerBound: usesTools || addsOwnPrompt,
    credential: describeCredential({ project, agent }),
  };
}

export async function planReceipt(options: RunOptions): Promise<Receipt> {
  checkRunOptions(options);
  const { project, kind, signal } = options;
  const redactor = createProjectRedactor(project);
  const emit = createSafeEmitter(redactor, options.onEvent);
  const plan = await takeShard({
    project,
    plan: makePlan(options),
    shard: options.selection?.shard,
  });
  if (project.config[kind].length === 0)
    emit({
      type: "notice",
      message: `The config declares no ${kind}, so there is nothing to plan.`,
    });
  if (options.resume || options.reuse) {
    const message = "A plan is of a fresh run, whatever answers `resume` or `reuse` would keep.";
    emit({ type: "warning", message });
  }
  if (options.maxCostUsd !== undefined)
    await requirePrices(options.project, listAgents(plan.selected));
  const sources = await loadSources({
    project,
    contexts: listContexts(plan.cells),
    offline: true,
    signal,
  });
  for (const { failure } of sources.values())
    if (failure) emit({ type: "warning", message: failure.message });

  const estimates = await Promise.all(
    listAgents(plan.cells).map((agent) => estimate(project, plan, sources, agent)),
  );
  const cells = plan.cells.map(({ task, agent, context, trials }) => ({
    task: task.id,
    agent: agent.id,
    context: context.id,
    trials,
  }));
  const tasks = [...(await outlineTasks(project, plan)).values()];
  const head = buildReceiptHead({ options, plan, sources, redactor });
  return assembleReceipt({
    ...head,
    status: "planned",
    plan: redactor.value({ ...head.plan, cells, estimates }),
    ...(kind === "questions"
      ? {
          questions: tasks.map(({ id, text, contractHash }) => ({
            id,
            question: text,
            contractHash,
            cells: [],
          })),
        }
      : {
          builds: tasks.map(({ id, text, contractHash }) => ({
            id,
            goal: text,
            contractHash,
            cells: [],
          })),
        }),
  });
}
