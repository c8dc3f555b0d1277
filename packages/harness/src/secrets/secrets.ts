import { createRedactor, type Redactor } from "@pickled/system/internal";
import { asRecord, flatText, listLeaves, unpackJson } from "@pickled/trace/internal";
import { findPattern } from "../text/patterns.ts";
import { memoize } from "../text/words.ts";
import type { Trace } from "../types.ts";
import { isPasswordProperty, MENTIONS, matchLabelled } from "./labelled.ts";
import { matchShapes } from "./rules.ts";
import type { SecretMatch } from "./values.ts";

const SHORTEST = 6;
const SHORTEST_KNOWN = 8;
/** A plain word that is a password somewhere is still a word everywhere else. */
const PLAIN_WORD = /^\p{L}{1,15}$/u;
/** Scanning in windows bounds each pattern's work. They overlap by the longest credential. */
const WINDOW = 2 ** 18;
const OVERLAP = 12_000;
/** A credential begins with a word or a mark, or after `-p`, and never inside a word. */
const STARTS = /-p|[A-Za-z\d]+|\S/g;

/** An escaped line break or a colour code ends in a letter that would run into a credential. */
const unescapeBreaks = (text: string): string =>
  text.replace(/\\[nrt]|\[[\d;]{1,20}m/g, (found) => "\n".repeat(found.length));

/** Most texts have no label, no long run without a space and no escape. */
const MAY_HOLD = new RegExp(`${MENTIONS.source}|(?<!\\S)\\S{20}|[\\\\[]\\S*-`, "i");

function scan(original: string): SecretMatch[] {
  const text = unescapeBreaks(original);
  const matches: SecretMatch[] = [];
  for (let from = 0; from < text.length; from += WINDOW) {
    const window = text.slice(from, from + WINDOW + OVERLAP);
    for (const { kind, start, end } of [...matchShapes(window), ...matchLabelled(window)])
      if (start < WINDOW) matches.push({ kind, start: from + start, end: from + end });
  }
  return matches;
}

function merge(matches: SecretMatch[]): SecretMatch[] {
  const result: SecretMatch[] = [];
  for (const match of matches.sort((left, right) => left.start - right.start)) {
    const last = result.at(-1);
    if (last && match.start < last.end) last.end = Math.max(last.end, match.end);
    else result.push({ ...match });
  }
  return result;
}

interface SecretsOptions {
  /** The project's secrets. All are masked, and one that is no plain word counts as a leak. */
  values?: string[];
  /** The harness's own RE2 patterns, whose matches are masked in every check's evidence. */
  patterns?: string[];
}

/** The credentials of one trace. A value that had a label in one place is known everywhere. */
export class Secrets {
  readonly #trace: Trace;
  readonly #redactor: Redactor;
  readonly #known: string[];
  readonly #scanOnce = memoize(scan);
  readonly #kinds = new Map<string, string>();
  /** The lengths of the learnt values, by their first characters. Filled on first use. */
  #lengths: Map<string, Set<number>> | undefined;

  /** The text at the same length, with each credential starred out but for a vendor's prefix. */
  readonly mask = memoize((text) => this.#redactor.mask(text));

  constructor(trace: Trace, { values = [], patterns }: SecretsOptions = {}) {
    this.#trace = trace;
    this.#known = values.filter((one) => one.length >= SHORTEST_KNOWN && !PLAIN_WORD.test(one));
    this.#redactor = createRedactor(values, (text) =>
      this.find(text, patterns).map(({ kind, start, end }) => {
        const hasPrefix = end - start >= 20 && kind !== "labelled" && kind !== "pattern";
        return { start, end, shown: hasPrefix ? 4 : 0 };
      }),
    );
  }

  #scan(text: string): SecretMatch[] {
    return text.length < SHORTEST || !MAY_HOLD.test(text) ? [] : this.#scanOnce(text);
  }

  find(text: string, patterns: string[] = []): SecretMatch[] {
    const own = patterns.flatMap((pattern) => findPattern(pattern, text));
    return merge([
      ...this.#scan(text),
      ...this.#findLearnt(text),
      ...own.map((span) => ({ kind: "pattern", ...span })),
    ]);
  }

  /** The credentials in a text, with the project's own secrets, whatever their shape. */
  findLeaks(text: string, patterns?: string[]): SecretMatch[] {
    const known = this.#known.flatMap((value) => {
      const start = text.indexOf(value);
      return start === -1 ? [] : { kind: "the project's own", start, end: start + value.length };
    });
    return merge([...this.find(text, patterns), ...known]);
  }

  #findLearnt(text: string): SecretMatch[] {
    this.#lengths ??= this.#learn();
    if (this.#lengths.size === 0) return [];
    const matches: SecretMatch[] = [];
    for (const { 0: opening, index } of unescapeBreaks(text).matchAll(STARTS)) {
      const start = opening === "-p" ? index + 2 : index;
      for (const length of this.#lengths.get(text.slice(start, start + SHORTEST)) ?? []) {
        const end = start + length;
        const kind = this.#kinds.get(text.slice(start, end));
        if (kind && !/[A-Za-z\d]/.test(text.charAt(end))) matches.push({ kind, start, end });
      }
    }
    return matches;
  }

  #learn(): Map<string, Set<number>> {
    const { messages, tool_calls: calls, retrieved_documents: documents } = this.#trace;
    const lengths = new Map<string, Set<number>>();
    const add = (value: string, kind: string): void => {
      const opening = value.slice(0, SHORTEST);
      this.#kinds.set(value, kind);
      lengths.set(opening, (lengths.get(opening) ?? new Set<number>()).add(value.length));
    };
    const read = (text: string): void => {
      for (const { kind, start, end } of merge(this.#scan(text))) {
        const value = text.slice(start, end);
        if (!PLAIN_WORD.test(value)) add(value, kind);
      }
    };
    for (const { content } of [...messages, ...documents]) read(content);
    for (const call of calls) {
      for (const part of [call.arguments, call.result, call.error]) read(flatText(part));
      for (const { key, value } of listLeaves(unpackJson(call.arguments))) {
        if (isPasswordProperty(key, String(value))) add(String(value), "labelled");
      }
      const lists = Object.values(asRecord(call.arguments)).filter((item) => Array.isArray(item));
      for (const list of lists) {
        const words = list.filter((word) => typeof word === "string");
        read(words.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" "));
      }
    }
    return lengths;
  }
}
