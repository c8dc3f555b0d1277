import type { AgentSpec, Project } from "@pickled/config";
import { readDotenv } from "@pickled/config/internal";
import { didYouMean, InputError } from "@pickled/system/internal";
import type { ReplayResult } from "../types.ts";
import { DEFAULT_REPLAY_AGENT, type ReplayOptions } from "./replay.ts";

/**
 * Which model a replay goes to, and its caps. With none of it, the default model and caps apply.
 */
export interface ReplayChoice {
  /** The id of an `anthropic` or `openai` agent in `pickled.yml`. */
  agent?: string;
  provider?: "anthropic" | "openai";
  model?: string;
  baseUrl?: string;
  maxTurns?: number;
  maxTokens?: number;
}

/** All that a replay needs besides its trace, as plain data that a thread can be handed. */
export type ReplayPlan = Pick<ReplayOptions, "env" | "dotenv" | "limits"> & { agent: AgentSpec };

function refuse(message: string): never {
  throw new InputError({ code: "bad-flag", message });
}

function configAgent(id: string, project: Project | undefined): AgentSpec {
  if (!project)
    refuse("--replay-agent names an agent of pickled.yml, and there is none. Use --replay-model.");
  const { agents } = project.config;
  const ids = Object.keys(agents);
  const agent =
    agents[id] ??
    refuse(`pickled.yml has no agent "${id}".${didYouMean(id, ids)} It has: ${ids.join(", ")}.`);
  if (agent.provider === "anthropic" || agent.provider === "openai") return agent;
  return refuse(
    `The agent "${id}" is a ${agent.provider} agent. ` +
      "Give --replay-agent an anthropic or openai one.",
  );
}

function chooseAgent(
  { agent: id, provider, model, baseUrl }: ReplayChoice,
  project: Project | undefined,
): AgentSpec {
  if (id !== undefined && provider !== undefined)
    refuse("Give --replay-agent or --replay-provider, not both.");
  if (provider === "openai" && model === undefined)
    refuse("--replay-provider openai needs --replay-model.");
  if (baseUrl !== undefined && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl))) {
    refuse("--replay-base-url takes an http or https address.");
  }
  const changes = { ...(model && { model }), ...(baseUrl && { baseUrl }) };
  if (id !== undefined) return { ...configAgent(id, project), ...changes };
  // Another model does not get the default's temperature, which some refuse.
  return {
    ...(model ? { id: "replay", provider: provider ?? "anthropic" } : DEFAULT_REPLAY_AGENT),
    ...changes,
  };
}

export async function planReplay(options: {
  choice?: ReplayChoice;
  /** The folder whose `.env` may hold the provider's key. */
  dir: string;
  project?: Project;
  env: ReplayOptions["env"];
  seconds: number;
}): Promise<ReplayPlan> {
  const { choice = {}, dir, project, env, seconds } = options;
  const limits = { maxTurns: choice.maxTurns, maxTokens: choice.maxTokens, maxSeconds: seconds };
  const dotenv = project?.dotenv ?? (await readDotenv(dir));
  return { agent: chooseAgent(choice, project), env: { ...env }, dotenv, limits };
}

export function unfinishedReplay({ agent }: ReplayPlan, why: string): ReplayResult {
  const reason = `${why} What it had used is not counted.`;
  return {
    verdict: "unavailable",
    model: agent.model ?? agent.provider,
    reason,
    requests: 0,
    tokens: 0,
  };
}
