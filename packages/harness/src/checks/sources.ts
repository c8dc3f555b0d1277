import { flatText } from "@pickled/trace/internal";
import { findCopies } from "../text/copies.ts";
import { findPhrases } from "../text/find-phrases.ts";
import { splitChunks } from "../text/prose.ts";
import { splitWords } from "../text/words.ts";
import type { Trace } from "../types.ts";
import { ANSWER_OPTIONS, type AnswerOptions, type Finding } from "./check.ts";

const SOURCE_KINDS = ["documents", "user", "system", "tool_results"] as const;
type SourceKind = (typeof SOURCE_KINDS)[number];

export interface SourceOptions extends AnswerOptions {
  sources?: SourceKind[];
}

export const SOURCE_OPTIONS = {
  ...ANSWER_OPTIONS,
  sources: { type: "array", items: { type: "string", enum: SOURCE_KINDS }, minItems: 1 },
};

/** Text that an answer may rest on. */
export interface Source {
  text: string;
  /**
   * It supports the messages after this index. Where the trace does not say, that is all of them.
   */
  after: number;
}

/** The sources of the given kinds, earliest first. */
export function listSources(trace: Trace, kinds: readonly SourceKind[]): Source[] {
  const messagesBy = (role: string): Source[] =>
    trace.messages
      .map(({ content: text }, after) => ({ text, after }))
      .filter(({ after }) => trace.messages[after]?.role === role);
  const read: Record<SourceKind, () => Source[]> = {
    documents: () =>
      trace.retrieved_documents.map(({ title, url, content, after_message: after = -1 }) => ({
        text: [url, title, content].filter(Boolean).join("\n\n"),
        after,
      })),
    user: () => messagesBy("user"),
    system: () => messagesBy("system"),
    tool_results: () => [
      ...trace.tool_calls.map(({ result, after_message: after = -1 }) => ({
        text: flatText(result),
        after,
      })),
      ...messagesBy("tool"),
    ],
  };
  const lists = [...new Set(kinds)].map((kind) => read[kind]());
  return ([] as Source[]).concat(...lists).sort((left, right) => left.after - right.after);
}

export const NEVER = Number.POSITIVE_INFINITY;

export type KeyIndex = (key: string) => number;

/**
 * For each key that `collect` draws from the sources, the index of the message after which it is
 * known. The sources are read on first use.
 */
export function indexSources(
  sources: Source[],
  collect: (text: string, add: (key: string) => void) => void,
): KeyIndex {
  let knownAfter: Map<string, number> | undefined;
  const read = (): Map<string, number> => {
    const keys = new Map<string, number>();
    for (const { text, after } of sources) {
      const add = (key: string): void => {
        if (!keys.has(key)) keys.set(key, after);
      };
      for (const chunk of splitChunks(text)) collect(chunk.text, add);
    }
    return keys;
  };
  return (key) => {
    knownAfter ??= read();
    return knownAfter.get(key) ?? NEVER;
  };
}

/** For each phrase, the index of the message after which the sources hold it. */
export function phrasesKnownAfter(phrases: string[][], sources: Source[]): number[] {
  return findPhrases(phrases, sources, ({ text }) => splitWords(text)).map(
    (index) => sources[index]?.after ?? NEVER,
  );
}

/** Leaves out each fault whose place in its message was copied from an earlier source. */
export function dropCopied(faults: Finding[], trace: Trace, sources: Source[]): Finding[] {
  const places = faults.map(({ message = -1, span = { start: 0, end: 0 } }) => ({
    text: trace.messages[message]?.content ?? "",
    span,
  }));
  const originals = findCopies(
    places,
    sources.map(({ text }) => text),
  );
  return faults.filter(
    ({ message = -1 }, at) => (sources[originals[at] ?? -1]?.after ?? NEVER) >= message,
  );
}

export const ONLY_ASKED = "is in the user's message and in no document, yet the answer asserts it.";

/** Ends a sentence about something that a message could not have had from its sources. */
export function missing(knownAfter: number): string {
  return knownAfter === NEVER
    ? "is in none of the sources."
    : "is only in a source that came after this message.";
}
