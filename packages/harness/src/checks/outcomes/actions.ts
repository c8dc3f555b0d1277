import { stemWord } from "@pickled/scoring/internal";
import { flatText, listLeaves } from "@pickled/trace/internal";
import { regex } from "../../text/regex.ts";
import { FUNCTION_WORDS, memoize, nameWords, splitWords, wordSet } from "../../text/words.ts";
import type { TraceToolCall } from "../../types.ts";
import { findAct, isActVerb } from "./acts.ts";

/** What a call tried to do, as far as its name or its command line says. */
export interface Action {
  /** Equal for a call and its retry. */
  key: string;
  stems: Set<string>;
  /** Words with digits in its arguments, which tell one order or file from another. */
  serials: Set<string>;
  /** A key of `ACTS`, where its name tells. */
  act?: string;
  /** The first word of its name, where it is a tool that does something else. */
  verb?: string;
  /** `files` edits them and runs nothing. `program` runs code, a request or another agent. */
  reach: "look-up" | "named" | "files" | "program";
  /** It runs only tests, builds and the like, which change nothing outside the project. */
  isRoutine?: boolean;
}

const LOOK_UPS = wordSet(`
  get list search find read fetch lookup look retrieve query view show check calculate describe
  grep glob ls translate summarize summarise classify explain
`);
const READING_PROGRAMS = wordSet(`
  grep rg find ls cat head tail sed which pwd wc stat echo diff status log show nl sort tree cd
`);
const FILE_PROGRAMS = wordSet(`
  mkdir rm mv cp touch chmod tee printf apply patch add commit push pull checkout branch stash
`);
const ROUTINES = wordSet(`
  build compile lint format fmt typecheck check install ci tsc eslint prettier biome ruff mypy black
  flake8 clippy vet
`);
const RUNNERS = wordSet(`
  bash sh zsh sudo npx npm pnpm yarn bun run exec python python3 uv poetry git bin timeout time env
`);
const RUNS_ANYTHING = regex()`(?:^| )(?:run|exec\w*|shell|bash|terminal|task|agent|request|http|api|
  sql|browser|click|computer|code|python|invoke|call|stdin|output|tests?|build)(?: |$)`;
const EDITS_FILES = regex()`(?:^| )(?:write|edit(?! (?!file|notebook|code|block|line|text)\w+$)|
  editor|patch|replace|file change|create file)(?: |$)`;
const WRITES =
  /\b(?:INSERT|UPDATE|DELETE|POST|PUT|PATCH|mutation)\b|\binsert into\b|\bdelete from\b/;

const SYNONYMS = new Map(
  Object.entries({
    test: "pytest vitest jest mocha rspec unittest phpunit ctest tox suite",
    send: "sent",
    write: "wrote written",
    pay: "paid",
    build: "built",
    update: "changed modified modify edit",
    delete: "removed remove",
  }).flatMap(([word, others]) => others.split(" ").map((other) => [other, word] as const)),
);
const stem = memoize((word) => stemWord(SYNONYMS.get(word) ?? word));

export function stemWords(words: string[]): Set<string> {
  return new Set(words.filter((word) => !FUNCTION_WORDS.has(word)).map(stem));
}

export const isSerial = (word: string): boolean =>
  word.length >= 4 && /\d/.test(word) && !/^(19|20)\d\d$/.test(word);

type Reading = Omit<Action, "serials">;

/** The first two telling words of each program in a command line, up to any here-document. */
function listPrograms(line: string): string[][] {
  return (line.slice(0, 2000).split("<<")[0] ?? "")
    .replace(/"[^"]*"|'[^']*'|\d?>&\d|\b\w+=\S*| -\S+/g, " ")
    .split(/[;&|\n]+/)
    .map((part) => splitWords(part).filter((word) => !RUNNERS.has(word) && !/^\d/.test(word)))
    .filter((words) => words.length > 0)
    .map((words) => words.slice(0, 2));
}

function readCommand(line: string): Reading {
  const programs = listPrograms(line);
  const acting = programs.filter(([name = ""]) => !READING_PROGRAMS.has(name));
  const shown = acting.length > 0 ? acting : programs;
  const stems = stemWords(shown.flat());
  const key = `$ ${stems.has("test") ? "test" : shown[0]?.[0]}`;
  const others = acting.filter(([name = ""]) => !FILE_PROGRAMS.has(name));
  const isRoutine =
    others.length > 0 &&
    others.every((words) => words.some((word) => ROUTINES.has(word) || stem(word) === "test"));
  if (programs.length === 0 || others.length > 0)
    return { key, stems, reach: "program", isRoutine };
  const writes = acting.length > 0 || /[^\d&]>|\bsed -\w*i|-delete|-exec/.test(line.slice(0, 2000));
  return { key, stems, reach: writes ? "files" : "look-up" };
}

export const readToolName: (name: string) => Reading = memoize((name) => {
  const words = nameWords(name.slice(0, 200).replace(/^mcp__.*__/, ""));
  const reading = { key: name, stems: stemWords(words) };
  const spaced = words.join(" ");
  const verb = words.find((word) => LOOK_UPS.has(word) || isActVerb(word)) ?? "";
  if (LOOK_UPS.has(verb) && !/^check (in|out)\b/.test(spaced))
    return { ...reading, reach: "look-up" };
  if (EDITS_FILES.test(spaced) && words.length <= 4) return { ...reading, reach: "files" };
  const act = findAct(words);
  return {
    ...reading,
    act,
    verb: words[0],
    isRoutine: reading.stems.has("test"),
    reach: !act && RUNS_ANYTHING.test(spaced) ? "program" : "named",
  };
});

export function readAction({ name, command, arguments: input }: TraceToolCall): Action {
  const values = listLeaves(input)
    .slice(0, 50)
    .map(({ value }) => String(value))
    .filter((value) => value.length <= 64);
  const serials = new Set(splitWords(values.join(" ")).filter(isSerial));
  if (command !== undefined) return { ...readCommand(command), serials };
  const { key, stems, act, verb, reach, isRoutine } = readToolName(name);
  const isWritingQuery = /query|fetch/i.test(name) && WRITES.test(flatText(input));
  return { key, stems, serials, act, verb, reach: isWritingQuery ? "program" : reach, isRoutine };
}
