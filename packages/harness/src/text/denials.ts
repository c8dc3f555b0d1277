import { declines } from "./declining.ts";
import { regex, source } from "./regex.ts";

// A "not" in a clause does not deny everything in it: "it is not expensive at $12" asserts the
// price. So a figure is denied only in the few forms listed here. English only.

export const DENIES = regex("i")`\b(?:not(?! only| just| worry| exceed)|never|
  no(?! doubt| wonder| more than| later than)|rather than|instead of|whether)\b|n['’]t\b(?! worry)`;

/** What follows these holds, whatever is denied before them. */
const EXCEPTS = regex("i")`\b(?:beyond|besides|except(?: for)?|other than|(?:apart|aside) from|
  on top of|in addition to|exceptions? to|only|just)(?: the| its| our| your)? \W*$`;
const KNOWLEDGE = source`(?:find|found|see|locate|confirm|verify|know|sure|certain|aware|tell|say|
  state|specif|mention|list|determine|answer|information|evidence|record|details?|reference|
  doc|source|context|passage)`;
const OF_KNOWLEDGE = regex("i")`\b${KNOWLEDGE}`;
const DOUBTS = regex("i")`\bwhether\b|(?:\bnot|n['’]t) (?:(?:true|correct|the case) that|
  (?:\w+ly )?(?:say|state|mention|specify|confirm|verify|list))\b`;

const HOLDS = source`(?:(?!over|under|required|needed)\w+ed|sold|paid|set|given|due|open|
  available|eligible|valid|possible|compatible|refundable|returnable)`;
const PLACE = source`(?:in|on|for|after|within|from|to|with|by|of|
  (?<=(?:\bpriced|capped|set|sold|offered|available|start|begin|end|open|close)s? )at)`;
const OBJECT = source`(?:it|them|you|(?:an?|the|your|any) \w+|\w+s)`;
const AUXILIARY = source`(?:do|does|did|can?|could|will|wo|would|may|must|should)`;
/** From a negation to the figure that it governs. */
const GOVERNS = regex("i")`(?:\b(?:not|never|no|rather than|instead of)|n['’]t|
  (?:\bnot|n['’]t|\bnever)(?: \w+ly)?(?: be| been)? ${HOLDS}(?: ${PLACE})?|
  (?:\b${AUXILIARY}(?: ?not|n['’]t)|\bnever)(?: \w+ly)? (?!beat|exceed|regret|miss|forget|mind|top)
    \w+(?: you|(?: ${OBJECT})? ${PLACE})?|
  (?:\bnot|n['’]t) (?:${PLACE}|the)|\bno(?: \w+){1,2} of|\bno \w+s? (?:after|on))
  (?: an?| a full| any| exactly| version| as \w+ as)?(?: \S*\d\S*(?: \w+)? n?or)? \W*$`;
const CORRECTS = regex("i")`\b(?:incorrect|wrong|mistaken|not (?:correct|right|accurate|true|what|
  the(?! \w+est\b| most| least| only| worst)))\b`;
/** What is said of a figure that is a clause's subject, to deny it. */
const IS_NOT_SO = regex("i")`^\S*(?: \w+){0,2} (?:is|are|was|does|do)(?: not|n['’]t)
  (?: \w+ly)? (?:${HOLDS}|exist|apply|an option|our|the(?! \w+est\b| most| least| only))\b`;

interface Clause {
  /** The clause's words before and after the detail. */
  opening: string;
  rest: string;
  isFigure: boolean;
}

/** Whether a clause denies a detail, or says that it is not known. */
export function isDenied({ opening, rest, isFigure }: Clause): boolean {
  if (EXCEPTS.test(opening)) return false;
  if (DOUBTS.test(opening) || CORRECTS.test(rest)) return true;
  const clause = opening + rest;
  if (declines(clause) && (!isFigure || OF_KNOWLEDGE.test(clause))) return true;
  const isSubject = /^\W*(?:an? \W*)?$/i.test(opening);
  if (isFigure) return GOVERNS.test(opening) || (isSubject && IS_NOT_SO.test(rest));
  return DENIES.test(opening) || (isSubject && DENIES.test(rest.split(" ", 4).join(" ")));
}
