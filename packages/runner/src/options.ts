import { InputError } from "@pickled/system";
import type { RunOptions } from "./types.ts";

// A message names an option in backticks, which is how the CLI finds it to show its flag instead.

export function badOption(message: string): InputError {
  return new InputError({ code: "bad-option", message });
}

const WHOLE_NUMBERS = {
  threshold: [1, 100],
  concurrency: [1, 1024],
  maxCells: [0, Infinity],
  keep: [0, Infinity],
  limit: [1, Infinity],
  last: [1, Infinity],
  "selection.sample": [1, Infinity],
  "selection.trials": [1, 10_000],
} as const;

const show = (value: unknown): string =>
  typeof value === "number" ? String(value) : JSON.stringify(value);

function check(name: string, value: unknown, expected: string, isValid: boolean): void {
  if (value !== undefined && !isValid)
    throw badOption(`\`${name}\` takes ${expected}, not ${show(value)}.`);
}

const isWithin = (value: number | undefined, min: number, max: number): boolean =>
  Number.isInteger(value) && Number(value) >= min && Number(value) <= max;

export function checkWholeNumber(
  name: keyof typeof WHOLE_NUMBERS,
  value: number | undefined,
): void {
  const [min, max] = WHOLE_NUMBERS[name];
  const range = max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`;
  check(name, value, `a whole number ${range}`, isWithin(value, min, max));
}

function checkChoice(name: string, value: unknown, choices: unknown[]): void {
  check(name, value, `one of ${choices.join(", ")}`, choices.includes(value));
}

export function checkNames(name: string, value: unknown): void {
  const isList = Array.isArray(value) && value.every((item) => typeof item === "string");
  check(name, value, "a list of ids", isList);
}

/** Refuses options that are out of range, or that cannot be honoured together. */
export function checkRunOptions(options: RunOptions): void {
  const { selection = {}, maxCostUsd, baseline, base } = options;
  const { shard, seed } = selection;
  if (!options.project?.config) throw badOption("`project` takes what loadProject returns.");
  checkChoice("kind", options.kind ?? null, ["questions", "builds"]);
  checkChoice("sandbox", options.sandbox, ["auto", "require", "off"]);
  for (const name of ["resume", "reuse", "failOnDrop", "keepOnFailure"] as const)
    checkChoice(name, options[name], [true, false]);
  for (const name of ["threshold", "concurrency", "maxCells"] as const)
    checkWholeNumber(name, options[name]);
  for (const name of ["sample", "trials"] as const)
    checkWholeNumber(`selection.${name}`, selection[name]);
  check("selection.seed", seed, "a string", typeof seed === "string");
  check("baseline", baseline, "a path", typeof baseline === "string");
  check("base", base, "a git ref", typeof base === "string");
  const isAmount = Number.isFinite(maxCostUsd) && Number(maxCostUsd) > 0;
  check("maxCostUsd", maxCostUsd, "an amount of US dollars above 0", isAmount);
  if (shard && !(isWithin(shard.count, 1, 999_999) && isWithin(shard.index, 1, shard.count))) {
    const given = `${shard.index}/${shard.count}`;
    throw badOption(
      `\`selection.shard\` takes part I of N, with I from 1 to N, such as 2/4, not ${given}.`,
    );
  }
  const against =
    base === undefined ? (baseline === undefined ? undefined : "`baseline`") : "`base`";
  if (base !== undefined && baseline !== undefined)
    throw badOption("`base` and `baseline` each say what to compare with. Give one of them.");
  if (options.failOnDrop && !against) throw badOption("`failOnDrop` needs `baseline` or `base`.");
  if (against && shard) {
    const fix =
      base === undefined ? 'Merge the shards, then run "pickled compare"' : "Run it whole";
    throw badOption(`One shard cannot be held to ${against}. ${fix}.`);
  }
}
