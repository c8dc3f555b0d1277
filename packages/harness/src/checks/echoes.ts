import { declines } from "../text/declining.ts";
import { type Piece, splitSentences } from "../text/prose.ts";
import { regex } from "../text/regex.ts";
import { collectKeys } from "../text/specifics.ts";

const REACH = 200;
const CLAUSE_END = /[,;:.!?](?:\s|$)|[\n—]| (?:and|but|so|because) /i;

/** The user reports what others say, asks, or wants a yes. */
const PROPOSES = regex("i")`\b(?:heard|read|told|says?|said|think|thought|believe|assume|guess|
  understand(?:ing)?|remember|saw|confirm|verify|true|right|correct|whether|wonder(?:ing)?|know)\b`;
/** Something that the user did, has or is. */
const OWN = regex("i")`(?<!\b(?:do|did|can|could|will|would|should|may|must|am|are|have|if) )\b(?:I|
  we)(?:['’](?:ve|m|re|d))? (?!(?:can|could|get|should|must|may)\b)\w|(?<!\b(?:is|are|does|do|
  will|was) )\b(?:my|our) `;
/** What the user would like, which says nothing of what is so. */
const WISH = regex("i")`\b(?:I|we)(?:['’](?:m|re|d)| am| are| would| will)?(?: \w+ly| just| also|
  still)? (?:need|want|require|like|love|prefer|hop(?:e|ing)|wish|expect|looking for)`;
/** A number that names a thing. */
const LABELLED = regex("gi")`(?:#|\b(?:order|ticket|invoice|account|booking|case|number|no\.|id|
  code|model|version|v|error|room|flight) ?)\d[\w.-]*`;

/** What users say of themselves, from "I" or "my" to the end of the clause. */
function listOwnClauses(text: string): string[] {
  return splitSentences(text)
    .filter((sentence) => /\d/.test(sentence.text))
    .flatMap((sentence) => sentence.text.split(/, (?:so|and|but) |: | (?:and|but|so) (?=I |we )/))
    .filter((clause) => OWN.test(clause) && !PROPOSES.test(clause))
    .map((clause) => clause.slice(clause.search(OWN)));
}

/** Calls `add` with the figures that users give about their own case, which no document could. */
export function collectOwnFigures(text: string, add: (key: string) => void): void {
  for (const [label] of text.matchAll(LABELLED)) collectKeys(label, add);
  for (const clause of listOwnClauses(text)) {
    const [fact = "", ...wishes] = clause.split(WISH);
    collectKeys(fact, add);
    // "I need to return what I bought 12 days ago" holds a fact too.
    for (const wish of wishes) {
      for (const [past] of wish.matchAll(/\b(?:I|we|my|our) .*|\S+ \w+ ago\b/gi)) {
        if (!/\bto (?:be|last)\b/i.test(past)) collectKeys(past, add);
      }
    }
  }
}

/** Calls `add` with the figures of a user's own case and of their wishes. */
export function collectWishedFigures(text: string, add: (key: string) => void): void {
  for (const clause of listOwnClauses(text)) collectKeys(clause, add);
}

const GRANTS = regex("i")`\b(?:is|are|be|has|have|gets?|within|up to|comes with|(?:include|offer|
  allow|last|support|give|provide|take|cover)s?)(?: (?:you|an?|about|indeed|now|full))* [$€£]?$`;

/** Whether an answer gives a figure as what is so: "the window is 90 days", not "for 5 seats". */
export const isGranted = (answer: string, { start }: Piece): boolean =>
  GRANTS.test(answer.slice(Math.max(0, start - REACH), start).replaceAll("*", ""));

const NOT_ASSERTED = regex("i")`\b(?:not|never|no \w+|rather than|instead of|whether|
  you (?:mentioned|asked|said|gave))\b|\b(?:if|unless)(?: \S+){0,5} ?$|n['’]t\b`;
const CORRECTS = /\b(?:incorrect|wrong|mistaken|not (?:correct|right|accurate|true|the|what))\b/i;
const COMPARES = regex("i")`\b(?:is|are|falls?|be)(?: \w+)? (?:past|beyond|within|inside|outside|
  over|under|above|below|after|before|\w+ than)\b|\bexceeds?\b`;

/** Whether an answer repeats a figure only to deny, doubt or compare it. English only. */
export function isOnlyRepeated(answer: string, { start, end }: Piece): boolean {
  const before = answer.slice(Math.max(0, start - REACH), start);
  const after = answer.slice(end, end + REACH);
  const opening = before.split(CLAUSE_END).at(-1) ?? "";
  const rest = after.split(CLAUSE_END)[0] ?? "";
  if (after[rest.length] === "?" || NOT_ASSERTED.test(opening)) return true;
  return declines(opening + rest) || CORRECTS.test(rest) || COMPARES.test(rest);
}
