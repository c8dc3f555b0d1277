import type { Grader, GraderOptions, ReplayChoice } from "@pickled/harness";
import { badFlag, choiceFlag, textFlag, valueFlag, wholeNumberFlag } from "./flags.ts";
import { note } from "./output.ts";

const MAX_SECONDS = 86_400;

export function secondsFlag(name: string, describe: string): ReturnType<typeof valueFlag<number>> {
  return valueFlag(name, describe, (text) => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) <= MAX_SECONDS)
      return Number(text);
    throw badFlag(
      `--${name} takes a number of seconds above 0 and up to ${MAX_SECONDS}, not "${text}".`,
    );
  });
}

export const replayFlags = {
  "replay-agent": textFlag("replay-agent", "Replay with this API agent from pickled.yml"),
  "replay-provider": choiceFlag("replay-provider", "The replay's provider", [
    "anthropic",
    "openai",
  ]),
  "replay-model": textFlag("replay-model", "The replay's model (default: a pinned Claude Haiku)"),
  "replay-base-url": textFlag("replay-base-url", "Where the replay's requests go"),
  "replay-max-turns": wholeNumberFlag(
    "replay-max-turns",
    "The most requests that one replay may make",
  ),
  "replay-max-tokens": wholeNumberFlag(
    "replay-max-tokens",
    "The most tokens that one replay may use",
  ),
};

export const catalogFlags = {
  project: textFlag("project", "The folder with harnesses/ and pickled.yml (default .)"),
  timeout: secondsFlag("timeout", "Seconds to wait for a hub or a replay (default 300)"),
};

export const graderFlags = { ...catalogFlags, ...replayFlags };

interface GraderArgs {
  project?: string;
  timeout?: number;
  replayAgent?: string;
  replayProvider?: ReplayChoice["provider"];
  replayModel?: string;
  replayBaseUrl?: string;
  replayMaxTurns?: number;
  replayMaxTokens?: number;
}

export function replayChoice(args: GraderArgs): ReplayChoice {
  return {
    agent: args.replayAgent,
    provider: args.replayProvider,
    model: args.replayModel,
    baseUrl: args.replayBaseUrl,
    maxTurns: args.replayMaxTurns,
    maxTokens: args.replayMaxTokens,
  };
}

export function graderOptions(args: GraderArgs): GraderOptions {
  const { project, timeout: timeoutSeconds } = args;
  return {
    env: process.env,
    project,
    timeoutSeconds,
    replayWith: replayChoice(args),
    onNotice: note,
  };
}

/** The grader of the `harness` commands, where `--project` has no use but to name what grades. */
export async function chosenGrader(args: GraderArgs): Promise<Grader> {
  const { openGrader } = await import("@pickled/hub");
  const grader = openGrader(graderOptions(args));
  if (grader.hub === undefined || args.project === undefined) return grader;
  throw badFlag(
    `The hub at ${grader.hub} uses its own harnesses and pickled.yml. ` +
      "Leave --project out, or unset PICKLED_BASE_URL.",
  );
}
