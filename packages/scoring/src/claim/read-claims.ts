import type { Occurrence, Reading } from "../match/reading.ts";
import { readSubstrings } from "../match/substring.ts";
import type { Span } from "../types.ts";
import { tokenEnd } from "./boundaries.ts";
import { fold, originalSpan } from "./fold.ts";
import { needlesOf } from "./needles.ts";
import { holdsDenial, isTakenBack, opensWithDenial } from "./own-denials.ts";
import { readPage } from "./page.ts";
import { stanceReader } from "./stance.ts";

/** Rises whenever a change to the claim rules can change a verdict. */
export const CLAIM_RULES_VERSION = 1;

/** A phrase with block markup of its own, such as "## Usage", stands in a text only as written. */
const HOLDS_MARKUP = /^(?:[-+*>#]+\s|```|\d+[.)] )|<\/?[a-z]+[ >]|\|/;

/** Reads a text for what it puts forward. With `code`, the text is a source file rather than Markdown. */
export function readClaims(text: string, { code = false }: { code?: boolean } = {}): Reading {
  const page = readPage(text, code);
  const folded = fold(page);
  const stanceAt = stanceReader(page);

  function judge(span: Span): string {
    const stance = stanceAt(span);
    return stance === undefined || stance === "endorsed" ? "found" : stance;
  }

  function judgePhrase(phrase: string, span: Span): string {
    if (!opensWithDenial(phrase)) return judge(span);
    return isTakenBack(text, span.start) ? "denied" : "found";
  }

  function* occurrences(phrase: string): Generator<Occurrence> {
    const needles = needlesOf(phrase);
    if (needles.length === 0 || HOLDS_MARKUP.test(phrase)) {
      for (const span of readSubstrings(text).occurrences(phrase)) yield { ...span, reason: judge(span) };
    }
    for (const needle of needles) {
      for (let at = folded.text.indexOf(needle.text); at >= 0; at = folded.text.indexOf(needle.text, at + 1)) {
        const end = tokenEnd(page, folded, needle, at);
        const span = originalSpan(text, folded, at, end ?? at + needle.text.length);
        yield { ...span, reason: end === undefined ? "inside-token" : judgePhrase(phrase, span) };
      }
    }
  }
  return { text, occurrences, judge, isDenial: holdsDenial };
}
