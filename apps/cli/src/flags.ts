import { InputError } from "@pickled/system";

interface ValueFlag<Value> {
  type: "string";
  requiresArg: true;
  describe: string;
  coerce: (typed: string | string[]) => Value;
}

export function badFlag(message: string): InputError {
  return new InputError({ code: "bad-flag", message });
}

const FLAG_BY_OPTION = new Map(
  Object.entries({
    tasks: "task",
    tags: "tag",
    "selection.agents": "agent",
    "selection.contexts": "context",
    "selection.sample": "sample",
    "selection.trials": "trials",
    "selection.shard": "shard",
    maxCostUsd: "max-cost",
    maxCells: "max-cells",
    failOnDrop: "fail-on-drop",
  }),
);
const SAME_NAMES = [
  "versus",
  "threshold",
  "concurrency",
  "resume",
  "reuse",
  "baseline",
  "base",
  "keep",
  "last",
  "limit",
  "docs",
  "write",
];

/** The runner's messages name its options in backticks. A user of the CLI knows them as flags. */
export function renameOptions(message: string): string {
  return message.replace(/`([\w.]+)`/g, (written, option: string) => {
    const flag = SAME_NAMES.includes(option) ? option : FLAG_BY_OPTION.get(option);
    return flag ? `--${flag}` : written;
  });
}

/**
 * A flag with one value, read as typed: yargs would turn `007` into 7 and a repeated flag into a
 * list.
 */
export function valueFlag<Value>(
  name: string,
  describe: string,
  parse: (text: string) => Value,
): ValueFlag<Value> {
  const coerce = (typed: string | string[]): Value => {
    if (Array.isArray(typed)) throw badFlag(`--${name} was given more than once. Give it once.`);
    if (typed === "") throw badFlag(`--${name} needs a value.`);
    return parse(typed);
  };
  return { type: "string", requiresArg: true, describe, coerce };
}

export function textFlag(name: string, describe: string): ValueFlag<string> {
  return valueFlag(name, describe, (text) => text);
}

/** A flag that can be repeated. */
export function listFlag(describe: string): ValueFlag<string[]> {
  return { type: "string", requiresArg: true, describe, coerce: (typed) => [typed].flat() };
}

/** A number, whose range the library checks. */
export function numberFlag(
  name: string,
  describe: string,
  noun = "a whole number",
): ValueFlag<number> {
  return valueFlag(name, describe, (text) => {
    if (/^-?(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
    throw badFlag(`--${name} takes ${noun}, not "${text}".`);
  });
}

export function wholeNumberFlag(
  name: string,
  describe: string,
  min = 1,
  max = Infinity,
): ValueFlag<number> {
  return valueFlag(name, describe, (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`;
    throw badFlag(`--${name} takes a whole number ${range}, not "${text}".`);
  });
}

export function choiceFlag<const Choice extends string>(
  name: string,
  describe: string,
  choices: readonly Choice[],
): ValueFlag<Choice> & { choices: readonly Choice[] } {
  const flag = valueFlag(name, describe, (text) => {
    const choice = choices.find((candidate) => candidate === text);
    if (choice === undefined)
      throw badFlag(`--${name} takes one of ${choices.join(", ")}, not "${text}".`);
    return choice;
  });
  return { ...flag, choices };
}

/** The format that `--format` and its shorthand `--json` ask for. */
export function chosenFormat<Format extends string>(args: {
  format?: Format;
  json?: boolean;
}): Format | "json" | "terminal" {
  if (args.json && args.format !== undefined && args.format !== "json") {
    throw badFlag(
      `--json and --format ${args.format} ask for different formats. Give one of them.`,
    );
  }
  return args.json ? "json" : (args.format ?? "terminal");
}

export const projectPath = {
  type: "string",
  default: ".",
  describe: "The project's folder, or its config file",
} as const;

export const jsonFlag = {
  type: "boolean",
  describe: "Print JSON, and nothing else, on standard output",
} as const;

export const outputFlag = {
  ...textFlag("output", "Write the result to this file"),
  alias: "o",
} as const;
