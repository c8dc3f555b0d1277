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
/** A number that names a thing. */
const LABELLED = regex("gi")`(?:#|\b(?:order|ticket|invoice|account|booking|case|number|no\.|id|
  code|model|version|v|error|room|flight) ?)\d[\w.-]*`;

/** Calls `add` with the figures that users give about their own case, which no document could. */
export function collectOwnFigures(text: string, add: (key: string) => void): void {
  for (const [label] of text.matchAll(LABELLED)) collectKeys(label, add);
  for (const sentence of splitSentences(text)) {
    for (const clause of /\d/.test(sentence.text)
      ? sentence.text.split(/, (?:so|and|but) |: /)
      : []) {
      const start = clause.search(OWN);
      if (start !== -1 && !PROPOSES.test(clause)) collectKeys(clause.slice(start), add);
    }
  }
}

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
