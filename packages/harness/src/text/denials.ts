import { findDeclining } from "./declining.ts";
import { regex, source } from "./regex.ts";
import { FUNCTION_WORDS, splitWords, wordSet } from "./words.ts";

// A "not" denies little of its clause: "you cannot return it after 90 days" and "the $12 fee does
// not apply" both assert their figure. So a detail is denied only in the forms listed here, and
// every other wording asserts it. English only.

export const DENIES = regex("i")`\b(?:not(?! only| just| worry| exceed)|never|
  no(?! doubt| wonder| more than| later than)|rather than|instead of|whether)\b|n['’]t\b(?! worry)`;

/** What follows one of these holds, whatever is denied before it. */
const ESCAPES = regex("i")`\b(?:beyond|besides|except\w*|other than|apart|aside|else|on top of|
  addition|only|just|merely|solely|because|since|although|though|while|unless|until|without|
  given that|anymore)\b`;
const CONDITION = /\b(?:if|when|whenever|once|long as|provided|why)\b/i;
/** The function words that may follow a denied detail. Any other may limit the denial. */
const MAY_FOLLOW = wordSet(`
  a an the any all as at for from here in me nor of on or our per s that the this to with you your
`);

const NOT = source`(?:\bnot|n['’]t|\bcannot|\bnever)(?: (?:actual|current|real)ly)?`;
const VERB = source`(?:cost|have|offer|give|get|charge|allow|last|take|include|support|provide|need|
  require|pay|sell|accept|use|carry|hold|(?:priced|set|capped|sold) at|as (?:much|long|many) as)`;
const RELATION = source`(?: be| been)? (?:available|compatible|valid|open|closed?|end|start|begin|
  expire|work|run|ship|come|deliver|fly|leave|integrate|connect|operate|offered|supported|sold|made|
  built|based|located|founded|released|published|born|written|owned|approved|issued|included|
  affiliated|associated|related|due)`;
/** A negation whose object is what comes next. A "the" there would take that as given. */
const governs = (prepositions: string): RegExp => regex("i")`
  (?:\b(?:no|nor|rather than|instead of|no \w+(?: \w+)? of)|
  ${NOT}(?: ${VERB}(?: you)?|(?:${RELATION})? (?:${prepositions}))?)
  (?: an?| a full| any| exactly| version)?(?: \S+(?: \w+)? n?or)? \W*$`;
const GOVERNS_FIGURE = governs("in|on|with");
const GOVERNS_NAME = governs("in|on|with|from|to|by");

const IS = source`^\S*(?: \w+){0,2} (?:is|are|was|does|do)`;
const IS_WRONG = regex("i")`${IS}(?: (?:incorrect|wrong|mistaken)|(?: not|n['’]t)
  (?: quite)? (?:correct|right|accurate|true|what the \w+ says?))\W*$`;
const IS_NOT_SO = regex("i")`${IS}(?: not|n['’]t)(?: currently)? (?:exist|apply|available|offered|
  supported|possible|an option|(?:the|our)(?: correct| right| actual| current)?
  (?! \w+est\b| problem| issue| point) \w+)(?: here| yet)?\W*$`;

const TOPIC = /\b(?:whether|if|that|what|about|regarding|information|mention|details?|anything)\b/i;
const LIMIT = regex("i")`\b(?:after|before|within|past|over|under|above|below|than|inside|outside|
  up to)(?: \w+)? \W*$`;
const GIVEN = /\b(?:the|our|its|their|your|this|that)(?: \w+)? \W*$/i;
/** "Any mention of the", before what is mentioned. */
const BARE_TOPIC = regex("i")`^\W*(?:(?:\w+ ){0,2}(?:information|details?|mention|reference|record|
  evidence|data|anything) )?(?:(?:about|of|on|regarding|to) )?(?:the |that |this )?\W*$`;
const YEAR_OR_DAY = /^(?:19|20)\d\d$|[a-z]{3} \d|\d(?:st|nd|rd|th)? [a-z]{3}|\d-\d\d-/i;

export interface Clause {
  /** The clause's words before the detail, the detail, and the words after it. */
  opening: string;
  detail: string;
  rest: string;
  /** What comes after the clause, from the mark that ends it. */
  next: string;
  isFigure: boolean;
}

/** Whether a detail is what the clause says is not known. */
function isUnknown({ opening, detail, rest, isFigure }: Clause): boolean {
  const before = findDeclining(opening);
  if (!before) {
    // "A 90-day window is not mentioned."
    const after = findDeclining(opening + detail + rest);
    const isSubject = !isFigure || YEAR_OR_DAY.test(detail) || BARE_TOPIC.test(opening);
    const isPassive = after && !/^(?:I|we)\b/i.test(after.text) && !ESCAPES.test(opening + rest);
    return Boolean(isPassive && (isSubject || /^\W*an? \W*$/i.test(opening)));
  }
  const scope = opening.slice(before.end);
  if (ESCAPES.test(scope)) return false;
  if (!isFigure || YEAR_OR_DAY.test(detail) || BARE_TOPIC.test(scope)) return true;
  if (GIVEN.test(scope.replace(/ that \W*$/, "")) || /\b(?:why|when|where)\b/i.test(scope))
    return false;
  return !LIMIT.test(scope) || TOPIC.test(before.text + scope);
}

function isNegated({ opening, rest, next, isFigure }: Clause): boolean {
  const isLimited = /^\?|^\W*(?:but )?(?:unless|except|until|if|when|only)\b/i.test(next);
  if (isLimited && !next.startsWith(".")) return false;
  if (/(?:\bnot|n['’]t) (?:true|correct|the case) that\b/i.test(opening))
    return !GIVEN.test(opening.replace(/^.* that\b/, "")) && !LIMIT.test(opening);
  if (ESCAPES.test(opening) || CONDITION.test(opening)) return false;
  if (/^\W*(?:(?:an?|the) \W*)?$/i.test(opening) && IS_WRONG.test(rest)) return true;
  if (/^\W*(?:an? \W*)?$/i.test(opening)) return IS_NOT_SO.test(rest);
  const isPlain = (word: string): boolean =>
    !FUNCTION_WORDS.has(word) || MAY_FOLLOW.has(word) || (!isFigure && word === "yet");
  if (ESCAPES.test(rest) || !splitWords(rest).every(isPlain)) return false;
  return (isFigure ? GOVERNS_FIGURE : GOVERNS_NAME).test(opening);
}

/** Whether a clause denies a detail, or says that it is not known. */
export const isDenied = (clause: Clause): boolean => isNegated(clause) || isUnknown(clause);
