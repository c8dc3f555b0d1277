import type { Occurrence, Reading } from "../match/reading.ts";
import { readSubstrings } from "../match/substring.ts";
import type { Span } from "../types.ts";
import { tokenEnd } from "./boundaries.ts";
import { type Folded, fold, originalSpan } from "./fold.ts";
import type { Stance } from "./labels.ts";
import { spellPhrase } from "./needles.ts";
import { holdsDenial, isTakenBack, opensWithDenial } from "./own-denials.ts";
import { type Page, readPage } from "./page.ts";
import { stanceReader } from "./stance.ts";

/** Rises whenever a change to the claim rules can change a verdict. */
export const CLAIM_RULES_VERSION = 1;

/** A phrase with block markup of its own, such as "## Usage", stands in a text only as written. */
const HOLDS_MARKUP = /^(?:[-+*>#]+\s|```|\d+[.)] )|<\/?[a-z]+[ >]|\|/;

interface Prepared {
  text: string;
  page: Page;
  folded: Folded;
  judge(span: Span): string;
}

function judgePhrase({ text, judge }: Prepared, phrase: string, span: Span): string {
  if (!opensWithDenial(phrase)) return judge(span);
  return isTakenBack(text, span.start) ? "denied" : "found";
}

// Generators stay at the top level: V8 gives a nested one a new prototype on every call of the function around it.
function* occurrencesIn(prepared: Prepared, phrase: string): Generator<Occurrence> {
  const { text, page, folded, judge } = prepared;
  const needles = spellPhrase(phrase);
  if (needles.length === 0 || HOLDS_MARKUP.test(phrase)) {
    for (const span of readSubstrings(text).occurrences(phrase))
      yield { ...span, reason: judge(span) };
  }
  for (const needle of needles) {
    for (
      let at = folded.text.indexOf(needle.text);
      at >= 0;
      at = folded.text.indexOf(needle.text, at + 1)
    ) {
      const end = tokenEnd(page, folded, needle, at);
      const span = originalSpan(text, folded, at, end ?? at + needle.text.length);
      yield {
        ...span,
        reason: end === undefined ? "inside-token" : judgePhrase(prepared, phrase, span),
      };
    }
  }
}

/** A reading that also tells a thing that is recommended from one that is only not denied. */
export interface ClaimReading extends Reading {
  page: Page;
  stanceAt(span: Span): Stance | undefined;
}

/** Reads a text for what it puts forward. With `code`, the text is a source file rather than Markdown. */
export function readClaims(text: string, { code = false }: { code?: boolean } = {}): ClaimReading {
  const page = readPage(text, code);
  const stanceAt = stanceReader(page);

  function judge(span: Span): string {
    const stance = stanceAt(span);
    return stance === undefined || stance === "endorsed" ? "found" : stance;
  }

  const prepared = { text, page, folded: fold(page), judge };
  return {
    text,
    occurrences: (phrase) => occurrencesIn(prepared, phrase),
    judge,
    page,
    stanceAt,
    isDenial: holdsDenial,
  };
}
