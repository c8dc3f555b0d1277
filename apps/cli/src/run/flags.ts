import type { RunOptions, Selection } from "@pickled/runner";
import type { ArgumentsCamelCase, InferredOptionTypes } from "yargs";
import {
  badFlag,
  choiceFlag,
  jsonFlag,
  listFlag,
  outputFlag,
  textFlag,
  valueFlag,
  wholeNumberFlag,
} from "../flags.ts";
import { warn } from "../output.ts";

function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw badFlag(`--shard takes I/N, with I from 1 to N, such as 2/4, not "${text}".`);
}

function parseDollars(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) > 0) return Number(text);
  throw badFlag(`--max-cost takes an amount of US dollars above 0, such as 2.50, not "${text}".`);
}

export const taskFlag = listFlag("Only this task; can be repeated");

export const verboseFlag = {
  type: "boolean",
  alias: "v",
  describe:
    "Include answers, source text, diffs and command output, which CI-safe output leaves out",
} as const;

export const thresholdFlag = {
  ...wholeNumberFlag("threshold", "The score, from 1 to 100, that the run must reach", 1, 100),
  alias: "t",
} as const;

export const signFlag = textFlag(
  "sign",
  "Write a manifest beside the receipt, signed with this private key",
);

/** What `check`, `build` and `ci` share. */
export const runFlags = {
  task: taskFlag,
  agent: listFlag("Only this agent; can be repeated"),
  context: listFlag("Only this context; can be repeated"),
  sample: wholeNumberFlag("sample", "Keep this many cells of each task"),
  seed: textFlag("seed", "The string that fixes which cells --sample keeps"),
  trials: wholeNumberFlag("trials", "Trials per cell, whatever the config says", 1, 10_000),
  shard: valueFlag("shard", "Run part I of N, written I/N", parseShard),
  plan: {
    type: "boolean",
    describe: "Show what would run and what its input would cost, and spend nothing",
  },
  concurrency: wholeNumberFlag(
    "concurrency",
    "Trials at once (default: 8 questions, 2 builds)",
    1,
    1024,
  ),
  "max-cost": valueFlag(
    "max-cost",
    "Start no trial that would take the run past this many US dollars",
    parseDollars,
  ),
  resume: {
    type: "boolean",
    describe: "Go on with the newest run that has the same filters, seed and shard",
  },
  reuse: {
    type: "boolean",
    describe: "Use earlier runs' answers for memory and inject cells that are unchanged",
  },
  "fail-on-drop": {
    type: "boolean",
    describe: "With --baseline: fail on any worse cell, even if chance explains it",
  },
  sign: signFlag,
  verbose: verboseFlag,
} as const;

/** What `check` and `build` share. */
export const singleKindFlags = {
  ...runFlags,
  "max-cells": wholeNumberFlag(
    "max-cells",
    "Refuse a plan of more executions (cells × trials) than this",
    0,
  ),
  threshold: thresholdFlag,
  baseline: textFlag(
    "baseline",
    "Compare with this receipt, and fail on a drop that chance does not explain",
  ),
  json: jsonFlag,
  output: { ...outputFlag, describe: "Write the JSON receipt to this file" },
} as const;

export const sandboxFlag = choiceFlag(
  "sandbox",
  "Confine building agents with bubblewrap (default: auto)",
  ["auto", "require", "off"],
);

export type RunArgs = ArgumentsCamelCase<
  InferredOptionTypes<typeof runFlags> & { path: string; baseline?: string }
>;

export type SingleKindArgs = ArgumentsCamelCase<
  InferredOptionTypes<typeof singleKindFlags> & { path: string }
>;

export function selectionOf({
  task,
  agent,
  context,
  sample,
  seed,
  trials,
  shard,
}: RunArgs): Selection {
  return { tasks: task, agents: agent, contexts: context, sample, seed, trials, shard };
}

/** The options that do not depend on the kind. Refuses flags that cannot be honoured together. */
export function sharedRunOptions(
  args: RunArgs,
): Pick<RunOptions, "concurrency" | "maxCostUsd" | "resume" | "reuse"> {
  if (args.failOnDrop && args.baseline === undefined)
    throw badFlag("--fail-on-drop needs --baseline.");
  if (args.baseline !== undefined && args.shard) {
    throw badFlag(
      'One shard cannot be held to --baseline. Merge the shards, then run "pickled compare".',
    );
  }
  if (args.plan && (args.resume || args.reuse)) {
    warn(
      "--plan shows a fresh run: it does not allow for the answers that --resume or --reuse would keep.",
    );
  }
  return {
    concurrency: args.concurrency,
    maxCostUsd: args.maxCost,
    resume: args.resume,
    reuse: args.reuse,
  };
}
