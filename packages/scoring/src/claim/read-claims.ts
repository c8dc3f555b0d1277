import type { Occurrence, Reading } from "../match/reading.ts";
import { readSubstrings } from "../match/substring.ts";
import type { Cues, Span } from "../types.ts";
import { holdsCue } from "./added-cues.ts";
import { tokenEnd } from "./boundaries.ts";
import type { Stance } from "./cues/labels.ts";
import { type Folded, fold, originalSpan } from "./fold.ts";
import { isName, isRetirement, type Judged, judgeMention } from "./mentions.ts";
import { spellPhrase } from "./needles.ts";
import { holdsDenial, isTakenBack, opensWithDenial } from "./own-denials.ts";
import { type Page, readPage } from "./page.ts";
import { stanceReader } from "./stance.ts";

/** Rises whenever a change to the claim rules can change a verdict. */
export const CLAIM_RULES_VERSION = 2;

/** A phrase with block markup of its own, such as "## Usage", stands in a text only as written. */
const HOLDS_MARKUP = /^(?:[-+*>#]+\s|```|\d+[.)] )|<\/?[a-z]+[ >]|\|/;
/** Each mention is held against these, so their number is bounded. */
const MAX_RETIREMENTS = 200;

/** A reading that also tells a thing that is recommended from one that is only not denied. */
export interface ClaimReading extends Reading {
  page: Page;
  stanceAt(span: Span): Stance | undefined;
}

type Prepared = Pick<ClaimReading, "text" | "page" | "stanceAt"> & { folded: Folded };

function toReason(stance: Stance | undefined): string {
  if (stance === "displaced") return "denied";
  return stance === undefined || stance === "endorsed" ? "found" : stance;
}

// Generators stay at the top level: V8 gives a nested one a new prototype on every outer call.
function* findSpans(prepared: Prepared, phrase: string): Generator<Span & { isWhole: boolean }> {
  const { text, page, folded } = prepared;
  const needles = spellPhrase(phrase);
  if (needles.length === 0 || HOLDS_MARKUP.test(phrase)) {
    for (const { start, end } of readSubstrings(text).occurrences(phrase))
      yield { start, end, isWhole: true };
  }
  for (const needle of needles) {
    let at = folded.text.indexOf(needle.text);
    for (; at >= 0; at = folded.text.indexOf(needle.text, at + 1)) {
      const end = tokenEnd(page, folded, needle, at);
      const span = originalSpan(text, folded, at, end ?? at + needle.text.length);
      yield { ...span, isWhole: end !== undefined };
    }
  }
}

function listRetirements(prepared: Prepared, phrase: string): Judged[] {
  const retirements: Judged[] = [];
  for (const span of findSpans(prepared, phrase)) {
    const judged = {
      ...span,
      stance:
        span.isWhole && isName(prepared.page, span, phrase) ? prepared.stanceAt(span) : undefined,
    };
    if (isRetirement(prepared.page, judged) && retirements.push(judged) >= MAX_RETIREMENTS) break;
  }
  return retirements;
}

function* findOccurrences(prepared: Prepared, phrase: string): Generator<Occurrence> {
  const { text, page, stanceAt } = prepared;
  let retirements: Judged[] | undefined;
  for (const { isWhole, ...span } of findSpans(prepared, phrase)) {
    if (!isWhole) yield { ...span, reason: "inside-token" };
    else if (
      opensWithDenial(phrase) &&
      !(/^(?:remove|rename)$/.test(phrase) && isName(page, span, phrase))
    )
      yield { ...span, reason: isTakenBack(text, span.start) ? "denied" : "found" };
    else {
      let stance = stanceAt(span);
      if (!stance) {
        retirements ??= listRetirements(prepared, phrase);
        stance = judgeMention(page, span, phrase, retirements);
      }
      yield { ...span, reason: toReason(stance) };
    }
  }
}

/** Reads a text for what it puts forward. With `code`, it is a source file and not Markdown. */
export function readClaims(
  text: string,
  { code = false, cues }: { code?: boolean; cues?: Cues } = {},
): ClaimReading {
  const page = readPage(text, code);
  const stanceAt = stanceReader(page, cues);
  const prepared = { text, page, folded: fold(page), stanceAt };
  return {
    text,
    page,
    stanceAt,
    occurrences: (phrase) => findOccurrences(prepared, phrase),
    judge: (span) => toReason(stanceAt(span)),
    isDenial: (phrase) =>
      holdsDenial(phrase) || holdsCue(phrase, [...(cues?.before ?? []), ...(cues?.after ?? [])]),
  };
}
