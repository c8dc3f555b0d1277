import { regex } from "./regex.ts";

const SOURCES =
  "(?:documents?|documentation|docs|sources?|context|passages?|texts?|articles?|materials?|" +
  "results|knowledge base|information)";
const NOT = "(?: not|n['’]t)";

const DECLINES = new RegExp(
  [
    "\\b(?:I|we)(?:['’](?:m|re|ve)| am| are| was| were| have)? (?:(?:really|currently|" +
      `simply) )?(?:(?:do|did|could|have|was|were)${NOT}|cannot|can['’]t|not (?:able|sure|` +
      "certain|aware|seeing|finding)|unable|found (?:no|nothing)|(?:have|see) no|lack)",
    `\\b${SOURCES}(?: \\w+){0,4} (?:(?:do|does|did)${NOT} (?:\\w+ly )?(?:say|state|mention|` +
      "specify|cover|contain|include|provide|address|answer|give|list|describe|discuss|explain|" +
      "indicate|have|offer|seem|appear)|(?:is|are) silent|says? nothing)",
    "(?:\\bnot|n['’]t) (?:be )?(?:\\w+ly )?(?:\\w+ )?(?:in|by|from|" +
      `within) (?:any of )?(?:the|these|those|my|your|our) (?:\\w+ ){0,2}${SOURCES}\\b`,
    "\\b(?:none of|nothing in|nowhere in|neither of) (?:the|these|" +
      `those) (?:\\w+ ){0,2}${SOURCES}\\b`,
    `\\bnot something the ${SOURCES}|\\bno (?:\\w+ )?${SOURCES} (?:was|were) found`,
    `^\\W*nothing\\b.{0,80}\\bin the (?:\\w+ )?${SOURCES}`,
    "\\b(?:no|not enough|insufficient) (?:\\w+ )?(?:information|mention)\\b|" +
      "n['’]t enough information",
    `${NOT} (?:mentioned|specified|stated)\\b|\\b(?:unable to|cannot be|` +
      "can['’]t be) (?:answer|determine)",
  ].join("|"),
  "i",
);

/** Offers help, announces a search, or apologises. */
const COURTESY = regex("i")`\b(?:let me(?! \w+ (?:out )?that)|feel free|happy to|hope (?:this|that)|
  I(?:['’]ll| will)|sorry|apologi[sz]e)\b`;

/** Where to ask instead. After a refusal to answer, this claims nothing. */
const REFERRAL = regex("i")`^\W*(?:please|try|consider|if you|for (?:more|further|details|help)|
  (?:I|we)(?:['’]d| would)? (?:recommend|suggest)|you (?:may|might|can|could|
  should) (?:\w+ ){0,2}(?:contact|check|ask|reach|consult|refer|try|visit))\b`;

const TURNS = /;|,? (?:but|however)\b/i;

/** Whether a text says that its writer, or the sources, cannot answer. English only. */
export const declines = (text: string): boolean => DECLINES.test(text);

/** The parts of a sentence that assert something: in "I am sorry, but X", that is X. */
export function keepAssertions(sentence: string, isAfterDeclining: boolean): string {
  if (/^#|[?？:]\**$/.test(sentence)) return "";
  const isIdle = (part: string): boolean =>
    declines(part) || COURTESY.test(part) || (isAfterDeclining && REFERRAL.test(part));
  return sentence
    .split(TURNS)
    .filter((part) => !isIdle(part))
    .join(" ");
}
