import type { AgentSpec, Project } from "@pickled/config";
import { DEFAULT_REPLAY_AGENT, type ReplayOptions, type ReplayResult, replayTrace } from "@pickled/harness";
import { didYouMean, InputError } from "@pickled/system/internal";
import type { Env } from "./client/settings.ts";
import type { ReplayChoice } from "./grader.ts";

/** All that a replay needs besides its trace, as plain data that a thread can be handed. */
export type ReplayPlan = Pick<ReplayOptions, "env" | "dotenv" | "limits"> & { agent: AgentSpec; seconds: number };

function refuse(message: string): never {
  throw new InputError({ code: "bad-flag", message });
}

function configAgent(id: string, project: Project | undefined): AgentSpec {
  if (!project) refuse("--replay-agent names an agent of pickled.yml, and there is none. Use --replay-model.");
  const { agents } = project.config;
  const ids = Object.keys(agents);
  const agent =
    agents[id] ?? refuse(`pickled.yml has no agent "${id}".${didYouMean(id, ids)} It has: ${ids.join(", ")}.`);
  if (agent.provider === "anthropic" || agent.provider === "openai") return agent;
  return refuse(`The agent "${id}" is a ${agent.provider} agent. Give --replay-agent an anthropic or openai one.`);
}

function chooseAgent({ agent: id, provider, model, baseUrl }: ReplayChoice, project: Project | undefined): AgentSpec {
  if (id !== undefined && provider !== undefined) refuse("Give --replay-agent or --replay-provider, not both.");
  if (provider === "openai" && model === undefined) refuse("--replay-provider openai needs --replay-model.");
  if (baseUrl !== undefined && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl))) {
    refuse("--replay-base-url takes an http or https address.");
  }
  const changes = { ...(model && { model }), ...(baseUrl && { baseUrl }) };
  if (id !== undefined) return { ...configAgent(id, project), ...changes };
  // Another model does not get the default's temperature, which some refuse.
  return { ...(model ? { id: "replay", provider: provider ?? "anthropic" } : DEFAULT_REPLAY_AGENT), ...changes };
}

export function planReplay(options: {
  choice?: ReplayChoice;
  project?: Project;
  env: Env;
  seconds: number;
}): ReplayPlan {
  const { choice = {}, project, env, seconds } = options;
  const limits = { maxTurns: choice.maxTurns, maxTokens: choice.maxTokens };
  return { agent: chooseAgent(choice, project), env: { ...env }, dotenv: project?.dotenv, limits, seconds };
}

export function unfinishedReplay({ agent }: ReplayPlan, why: string): ReplayResult {
  const reason = `${why} What it had used is not counted.`;
  return { verdict: "unavailable", model: agent.model ?? agent.provider, reason, requests: 0, tokens: 0 };
}

/** A replay that outlasts the plan's time is `unavailable`, so that it never costs the grade. */
export async function replayInTime(
  plan: ReplayPlan,
  run: Omit<ReplayOptions, keyof ReplayPlan>,
): Promise<ReplayResult> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), plan.seconds * 1000);
  try {
    const signal = AbortSignal.any(run.signal ? [run.signal, limit.signal] : [limit.signal]);
    return await replayTrace({ ...plan, ...run, signal });
  } catch (error) {
    if (!limit.signal.aborted) throw error;
    return unfinishedReplay(plan, `The replay was stopped at its time limit of ${plan.seconds} s.`);
  } finally {
    clearTimeout(timer);
  }
}
