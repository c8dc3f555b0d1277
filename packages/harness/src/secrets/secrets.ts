import { createRedactor, type Redactor, type SecretSpan } from "@pickled/system/internal";
import { flatText } from "@pickled/trace/internal";
import type { Trace } from "../types.ts";
import { matchLabelled, UNLABELLED_VALUE } from "./labelled.ts";
import { matchSecretRules, type SecretMatch } from "./rules.ts";

const SHORTEST = 12;
/** AWS and Azure keys have no prefix: rules know them only by a label. */
const BARE_VALUE = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{40,86}={0,2}/g;
/** Long text is scanned in windows, which bounds each pattern's work. They overlap by the longest credential. */
const WINDOW = 2 ** 18;
const OVERLAP = 12_000;

function scan(original: string): SecretMatch[] {
  if (original.length < SHORTEST) return [];
  // In JSON text, the "n" of an escaped line break would run into the credential after it.
  const text = original.replace(/\\[nrt]/g, "\n\n");
  const matches: SecretMatch[] = [];
  for (let from = 0; from < text.length; from += WINDOW) {
    for (const { kind, start, end } of matchSecretRules(
      text.slice(from, from + WINDOW + OVERLAP),
    )) {
      if (start < WINDOW) matches.push({ kind, start: from + start, end: from + end });
    }
  }
  return matches;
}

function merged(matches: SecretMatch[]): SecretMatch[] {
  const result: SecretMatch[] = [];
  for (const match of matches.sort((left, right) => left.start - right.start)) {
    const last = result.at(-1);
    if (last && match.start < last.end) last.end = Math.max(last.end, match.end);
    else result.push(match);
  }
  return result;
}

/** The credentials of one trace. A value that a rule knew by its label in one place is known everywhere. */
export class Secrets {
  private readonly kinds = new Map<string, string>();
  private readonly masked = new Map<string, string>();

  private readonly redactor: Redactor;

  /** `known` are masked too, but finding one fails no check: a verdict rests on the trace alone. */
  constructor({ messages, tool_calls, retrieved_documents }: Trace, known: string[] = []) {
    const detect = (text: string): SecretSpan[] =>
      this.find(text).map((match) => ({ ...match, shown: 4 }));
    this.redactor = createRedactor(known, detect);
    for (const { content } of [...messages, ...retrieved_documents]) this.learn(content);
    for (const call of tool_calls)
      for (const part of [call.arguments, call.result, call.error]) this.learn(flatText(part));
  }

  private learn(text: string): void {
    if (!/secret_?access_?key|AccountKey=/i.test(text) && matchLabelled(text).length === 0) return;
    for (const { kind, start, end } of merged(scan(text)))
      this.kinds.set(text.slice(start, end), kind);
  }

  find(text: string): SecretMatch[] {
    const matches = scan(text);
    for (const pattern of this.kinds.size > 0 ? [BARE_VALUE, UNLABELLED_VALUE] : []) {
      for (const { 0: value, index } of text.matchAll(pattern)) {
        const kind = this.kinds.get(value);
        if (kind !== undefined) matches.push({ kind, start: index, end: index + value.length });
      }
    }
    return merged(matches);
  }

  /** The text at the same length, with all but the first four characters of each credential starred out. */
  mask(text: string): string {
    let result = this.masked.get(text);
    if (result !== undefined) return result;
    result = this.redactor.mask(text);
    this.masked.set(text, result);
    return result;
  }
}
