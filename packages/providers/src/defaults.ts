import type { AgentSpec } from "@pickled/config";
import { providerAbilities } from "@pickled/config/internal";
import { takesCacheBreakpoints } from "./api/prompt-cache.ts";

export type RequestKind = "question" | "build";

const TIMEOUT_SECONDS = { question: 300, build: 1800 };
const MAX_TURNS = { question: 15, build: 100 };
/** Room for thinking, which Claude 5 does by default and inside this cap. */
const MAX_TOKENS = 16_384;
const CLAUDE_3_MAX_TOKENS = 4096;

export function timeoutSeconds(agent: AgentSpec, kind: RequestKind): number {
  return agent.timeout ?? TIMEOUT_SECONDS[kind];
}

export function maxTurns(agent: AgentSpec, kind: RequestKind): number {
  return agent.maxTurns ?? MAX_TURNS[kind];
}

/**
 * The size of reply to allow for. Where the agent sets no `maxTokens`, only `anthropic` is held to
 * it.
 */
export function defaultMaxTokens(agent: AgentSpec): number {
  return agent.maxTokens ?? (/claude-3/.test(agent.model ?? "") ? CLAUDE_3_MAX_TOKENS : MAX_TOKENS);
}

/** Whether calls that share a source get cheaper once one of them has been answered. */
export function cachesPrompts(agent: AgentSpec): boolean {
  const { maker, settings } = providerAbilities[agent.provider];
  const isChat = agent.api === "chat" && settings.includes("api");
  return maker !== undefined && (!isChat || takesCacheBreakpoints(agent));
}
