import type { AgentContext } from "@pickled/providers";
import { cachesPrompts, estimateTokens } from "@pickled/providers/internal";
import type { Slot } from "../history/earlier-answers.ts";
import { buildTaskPrompt, inputCost, promptTokens } from "../plan/costs.ts";
import type { RunCell } from "./cells.ts";
import type { OpenRun } from "./run-state.ts";

export interface TrialJob {
  /** One agent in one context. Its trials cost about the same. */
  lane: string;
  cacheKey: string | undefined;
  slot: Slot;
  given: AgentContext;
  /** The cost of its prompt alone. */
  floorUsd: number;
  free: boolean;
}

/** No provider caches a shorter prefix, so waiting for it would only cost time. */
const MIN_CACHED_TOKENS = 1024;

function makeCacheKey({ task, agent }: RunCell, given: AgentContext): string | undefined {
  // An attempt reads its own cache from its second turn on, so builds do not wait.
  if (!("question" in task) || !("source" in given) || !cachesPrompts(agent)) return undefined;
  return estimateTokens(given.source.text) < MIN_CACHED_TOKENS
    ? undefined
    : `${agent.id}\0${given.source.sha256}`;
}

export const nameLane = (kind: string, agent: string, context: string): string =>
  `${kind}\0${agent}\0${context}`;

/** What the prompt alone costs, where there is a cap to count it against. */
export function floorCost(
  { options, cap }: OpenRun,
  { task, agent }: RunCell,
  given: AgentContext,
): number {
  const price = cap?.prices.get(agent.id);
  return price
    ? inputCost(price, promptTokens(buildTaskPrompt(options.project.config.product, task, given)))
    : 0;
}

export function createJob(run: OpenRun, slot: Slot, given: AgentContext): TrialJob {
  const { options, cap } = run;
  const { agent, context } = slot.cell;
  const price = cap?.prices.get(agent.id);
  return {
    slot,
    given,
    lane: nameLane(options.kind, agent.id, context.id),
    cacheKey: makeCacheKey(slot.cell, given),
    floorUsd: floorCost(run, slot.cell, given),
    free: price?.input === 0 && price.output === 0,
  };
}
