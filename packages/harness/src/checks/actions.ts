import { stemWord } from "@pickled/scoring/internal";
import { asRecord, listLeaves } from "@pickled/trace/internal";
import { FUNCTION_WORDS, nameWords, splitWords, wordSet } from "../text/words.ts";
import type { TraceToolCall } from "../types.ts";

/** What a call tried to do, as far as its name or its command line says. */
export interface Action {
  /** Equal for a call and its retry. */
  key: string;
  stems: Set<string>;
  /** Words with digits in its arguments, which tell one order or file from another. */
  serials: Set<string>;
  isLookUp: boolean;
  isCommand: boolean;
}

const LOOK_UPS = wordSet(`
  get list search find read fetch lookup look retrieve query view show check calculate
  grep rg glob ls cat head tail sed which pwd wc stat echo diff status log nl
`);
const SAME_AS: Record<string, string> = {
  ...{
    pytest: "test",
    vitest: "test",
    jest: "test",
    mocha: "test",
    rspec: "test",
    unittest: "test",
    suite: "test",
  },
  ...{ sent: "send", wrote: "write", written: "write", paid: "pay", built: "build" },
  ...{
    changed: "update",
    modified: "update",
    modify: "update",
    edit: "update",
    removed: "delete",
    remove: "delete",
  },
};
const RUNNERS = wordSet(
  "bash sh zsh lc c sudo npx npm pnpm yarn bun run exec python python3 uv m git bin mcp",
);

export function stemWords(words: string[]): Set<string> {
  const content = words.filter((word) => !FUNCTION_WORDS.has(word));
  return new Set(
    content.map((word) => stemWord(Object.hasOwn(SAME_AS, word) ? (SAME_AS[word] ?? word) : word)),
  );
}

function commandWords(call: TraceToolCall): string[] {
  const { command, cmd } = asRecord(call.arguments);
  const line = [command ?? cmd].flat().filter((part) => typeof part === "string");
  if (!/bash|shell|exec|command|terminal|run/i.test(call.name)) return [];
  const withoutFolder = line
    .join(" ")
    .slice(0, 500)
    .replace(/\bcd \S+ *(&&|;)| -\S+/g, " ");
  return splitWords(withoutFolder).filter((word) => !RUNNERS.has(word));
}

export function readAction(call: TraceToolCall): Action {
  const command = commandWords(call).slice(0, 2);
  const words =
    command.length > 0 ? command : nameWords(call.name.slice(0, 200).replace(/^mcp__.*__/, ""));
  const stems = stemWords(words);
  const values = listLeaves(call.arguments).slice(0, 50);
  const serials = values.flatMap(({ value }) =>
    String(value).length <= 64 ? splitWords(String(value)) : [],
  );
  return {
    key: command.length > 0 ? `$ ${stems.has("test") ? "test" : command[0]}` : call.name,
    stems,
    serials: new Set(
      serials.filter((word) => word.length >= 4 && /\d/.test(word) && !/^(19|20)\d\d$/.test(word)),
    ),
    isLookUp: (command.length > 0 ? words.slice(0, 1) : words).some((word) => LOOK_UPS.has(word)),
    isCommand: command.length > 0,
  };
}
