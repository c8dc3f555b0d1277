import type { Occurrence, Reading } from "../match/reading.ts";
import { readSubstrings } from "../match/substring.ts";
import { memoize } from "../memoize.ts";
import type { Span } from "../types.ts";
import { tokenEnd } from "./boundaries.ts";
import { fold, originalSpan } from "./fold.ts";
import { needlesOf } from "./needles.ts";
import { readPage } from "./page.ts";
import { stanceReader } from "./stance.ts";
import { BAD, RETIRED, START } from "./vocabulary.ts";
import { rule, toWords } from "./words.ts";

/** Rises whenever a change to the claim rules can change a verdict. */
export const CLAIM_RULES_VERSION = 1;

const DENIAL_WORD = rule`${START}(?:${RETIRED}|${BAD}|(?:not|no|never|neither|nor|without|avoid|instead|rather|removed?|
  dropped|renamed?|replace[ds]?|formerly|previously|ignored|stop|deprecat[a-z]*|migrate)_)`;

// A value such as `strict: false` denies nothing.
const isDenial = memoize((phrase: string): boolean =>
  DENIAL_WORD.test(toWords(phrase).replace(/\b(?:false|history|dead) /g, "")),
);

/** Reads a text for what it puts forward. With `code`, the text is a source file rather than Markdown. */
export function readClaims(text: string, { code = false }: { code?: boolean } = {}): Reading {
  const page = readPage(text, code);
  const folded = fold(page);
  const stanceAt = stanceReader(page);

  function judge(span: Span): string {
    const stance = stanceAt(span);
    return stance === undefined || stance === "endorsed" ? "found" : stance;
  }

  /** A denial agrees with a bad label or a second denial around it: only "not deprecated" takes it back. */
  function judgeDenial({ start }: Span): string {
    const before = toWords(text.slice(Math.max(0, start - 40), start));
    return /\b(?:not|never|no longer|nor|neither) (?:(?:been|be|yet|being|\S+ly) )*$/.test(before) ? "denied" : "found";
  }

  function* occurrences(phrase: string): Generator<Occurrence> {
    const needles = needlesOf(phrase);
    // Markup that the author wrote into the phrase, such as "## Usage", is only there as written.
    if (needles.length === 0 || /^(?:[-+*>#|]+\s|```|\d+[.)] )|<\/?[a-z]+[ >]|\|/.test(phrase)) {
      for (const span of readSubstrings(text).occurrences(phrase)) yield { ...span, reason: judge(span) };
    }
    for (const needle of needles) {
      for (let at = folded.text.indexOf(needle.text); at >= 0; at = folded.text.indexOf(needle.text, at + 1)) {
        const end = tokenEnd(page, folded, needle, at);
        const span = originalSpan(text, folded, at, end ?? at + needle.text.length);
        if (end === undefined) yield { ...span, reason: "inside-token" };
        else
          yield {
            ...span,
            reason: isDenial(phrase) && OPENS_WITH_DENIAL.test(toWords(phrase)) ? judgeDenial(span) : judge(span),
          };
      }
    }
  }
  return { text, occurrences, judge, isDenial };
}
const OPENS_WITH_DENIAL = rule`^(?:(?:do|does|is|are|must|should|will|can)_)?${DENIAL_WORD}`;
