import type { CiOptions } from "@pickled/runner";
import type { ArgumentsCamelCase, InferredOptionTypes } from "yargs";
import {
  badFlag,
  choiceFlag,
  jsonFlag,
  listFlag,
  numberFlag,
  outputFlag,
  textFlag,
  valueFlag,
} from "../flags.ts";

function parseShard(text: string): { index: number; count: number } {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index !== undefined && count !== undefined) return { index, count };
  throw badFlag(`--shard takes I/N, such as 2/4, not "${text}".`);
}

export const taskFlag = listFlag("Only this task; can be repeated");

export const tagFlag = listFlag("Only tasks with this tag; can be repeated");

export const verboseFlag = {
  type: "boolean",
  alias: "v",
  describe:
    "Include answers, source text, diffs and command output, which CI-safe output leaves out",
} as const;

export const thresholdFlag = {
  ...numberFlag("threshold", "The score, from 1 to 100, that the run must reach"),
  alias: "t",
} as const;

export const versusFlag = textFlag("versus", "Measure lift over this context (default: memory)");

export const signFlag = textFlag(
  "sign",
  "Write a manifest beside the receipt, signed with this private key",
);

/** What `check`, `build` and `ci` share. */
export const runFlags = {
  task: taskFlag,
  tag: tagFlag,
  agent: listFlag("Only this agent; can be repeated"),
  context: listFlag("Only this context; can be repeated"),
  sample: numberFlag("sample", "Keep this many cells of each task"),
  seed: textFlag("seed", "The string that fixes which cells --sample keeps"),
  trials: numberFlag("trials", "Trials per cell, whatever the config says"),
  shard: valueFlag("shard", "Run part I of N, written I/N", parseShard),
  plan: {
    type: "boolean",
    describe: "Show what would run and what its input would cost, and spend nothing",
  },
  concurrency: numberFlag("concurrency", "Trials at once (default: 8 questions, 2 builds)"),
  "max-cost": numberFlag(
    "max-cost",
    "Start no call that could take the run past this many US dollars",
    "an amount of US dollars",
  ),
  resume: {
    type: "boolean",
    describe: "Go on with the newest run that has the same filters, seed and shard",
  },
  reuse: {
    type: "boolean",
    describe: "Use earlier runs' answers for cells whose input is known to be unchanged",
  },
  base: textFlag("base", "Also run with the sources as they are at this git ref, and compare"),
  "fail-on-drop": {
    type: "boolean",
    describe: "With --base or --baseline: fail on any worse cell, even if chance explains it",
  },
  versus: versusFlag,
  sign: signFlag,
  verbose: verboseFlag,
} as const;

/** What `check` and `build` share. */
export const singleKindFlags = {
  ...runFlags,
  "max-cells": numberFlag(
    "max-cells",
    "Refuse a plan of more executions (cells × trials) than this",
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

/** The flags that `check`, `build` and `ci` share, under the runner's names. */
export function toRunOptions(args: RunArgs): Omit<CiOptions, "project" | "maxCells"> {
  const { task: tasks, tag: tags, agent: agents, context: contexts } = args;
  const { sample, seed, trials, shard, concurrency, resume, reuse, baseline, failOnDrop } = args;
  return {
    selection: { tasks, tags, agents, contexts, sample, seed, trials, shard },
    ...{ concurrency, resume, reuse, baseline, failOnDrop, verbose: args.verbose },
    base: args.base,
    maxCostUsd: args.maxCost,
    versus: args.versus,
    signingKey: args.sign,
  };
}
