import type { AgentSpec } from "@pickled/config";
import { providerAbilities } from "@pickled/config/internal";
import { describeCredential, findContextWindow, findPrice } from "@pickled/providers/internal";
import type { AgentEstimate, Receipt } from "@pickled/receipts";
import { assembleReceipt } from "@pickled/receipts/internal";
import { describeTask } from "@pickled/receipts/journal";
import { modeTraits } from "@pickled/scoring/internal";
import { groupDigits, quantify } from "@pickled/system/internal";
import { readBase } from "../base/read-base.ts";
import { checkRunOptions } from "../options.ts";
import { loadApi } from "../project-api.ts";
import { createProjectRedactor, createSafeEmitter, type Emit } from "../redactor.ts";
import { findSource, type LoadedSources, loadSources } from "../sources.ts";
import type { RunOptions } from "../types.ts";
import { giveContext } from "./agent-context.ts";
import { buildTaskPrompt, inputCost, promptTokens, requirePrices } from "./costs.ts";
import { countExecutions, makePlan, type PlannedCell } from "./make-plan.ts";
import { buildReceiptHead, listAgents, listContexts, outlineTasks } from "./outline.ts";
import { takeShard } from "./shards.ts";

async function estimate(
  { project, kind }: RunOptions,
  sides: { cells: PlannedCell[]; sources: LoadedSources }[],
  agent: AgentSpec,
  emit: Emit,
): Promise<AgentEstimate> {
  const cells = sides.flatMap(({ cells, sources }) =>
    cells.filter((cell) => cell.agent === agent).map((cell) => ({ ...cell, sources })),
  );
  const longest = new Map<string, number>();
  let inputTokens: number | undefined = 0;
  for (const { task, context, trials, sources } of cells) {
    const given = giveContext(context, findSource(sources, context));
    const tokens = given && promptTokens(buildTaskPrompt(project.config.product, task, given));
    inputTokens =
      tokens === undefined || inputTokens === undefined ? undefined : inputTokens + trials * tokens;
    longest.set(context.id, Math.max(tokens ?? 0, longest.get(context.id) ?? 0));
  }
  const window = (await findContextWindow({ project, agent })) ?? Infinity;
  for (const [context, tokens] of longest) {
    if (tokens <= window) continue;
    const message =
      `In context "${context}", agent "${agent.id}" would be ` +
      `sent about ${groupDigits(tokens)} tokens, and its model's ` +
      `context window is ${groupDigits(window)}. Those cells would be errors: ` +
      "use a smaller source, or mode: mcp.";
    emit({ type: "warning", message });
  }
  const price = await findPrice({ project, agent });
  const priced = price?.input === 0 ? 0 : inputTokens;
  const usesTools =
    kind === "builds" || cells.some(({ context: { mode } }) => modeTraits[mode].reach === "tools");
  const addsOwnPrompt = providerAbilities[agent.provider].kind === "cli";
  return {
    agent: agent.id,
    executions: countExecutions(cells),
    inputTokens,
    costUsd: price && priced !== undefined ? inputCost(price, priced) : undefined,
    lowerBound: usesTools || addsOwnPrompt,
    credential: describeCredential({ project, agent }),
  };
}

export async function planReceipt(options: RunOptions): Promise<Receipt> {
  checkRunOptions(options);
  const { project, kind, selection, base: ref, signal } = options;
  if (kind === "questions") await loadApi(project);
  const redactor = createProjectRedactor(project);
  const emit = createSafeEmitter(redactor, options.onEvent);
  const plan = await takeShard({ project, plan: makePlan(options), shard: selection?.shard });
  const emptiness = `The config declares no ${kind}, so there is nothing to plan.`;
  if (project.config[kind].length === 0) emit({ type: "notice", message: emptiness });
  if (options.resume || options.reuse) {
    const message = "A plan is of a fresh run, whatever answers `resume` or `reuse` would keep.";
    emit({ type: "warning", message });
  }
  if (options.maxCostUsd !== undefined) await requirePrices(project, listAgents(plan.selected));
  const contexts = listContexts(plan.cells);
  const sources = await loadSources({ project, contexts, offline: true, signal });
  for (const { failure } of sources.values())
    if (failure) emit({ type: "warning", message: failure.message });

  const base = ref && (await readBase({ options, ref, plan, today: sources, emit, offline: true }));
  if (base) {
    const message =
      `At ${ref}, ${quantify(base.cells.length, "cell has", "cells have")} another input. ` +
      "The estimate counts both sides.";
    emit({ type: "notice", message });
  }
  const sides = [{ cells: plan.cells, sources }, ...(base ? [base] : [])];
  const estimates = await Promise.all(
    listAgents(plan.cells).map((agent) => estimate(options, sides, agent, emit)),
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
    [kind]: tasks.map((task) => describeTask(kind, task)),
  });
}
