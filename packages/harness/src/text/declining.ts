import { type Piece, toPiece } from "./prose.ts";
import { regex, source } from "./regex.ts";

const SOURCES =
  "(?:documents?|documentation|docs|sources?|context|passages?|texts?|articles?|materials?|" +
  "results|knowledge base|information)";
const NOT = "(?: not|n['’]t)";

const CANNOT = source`(?:(?:do|did|could|have|was|were|am|will|would)${NOT}|cannot|can['’]t|
  won['’]t|not|neither|unable)(?: \w+ly)?(?: be| been)?(?: able)?(?: to| seem to)?`;
const KNOWLEDGE = source`(?:\S+ ){0,5}?(?:information|details?|data|answers?|access|knowledge|
  context|advice|guidance|opinions?|specifics?|exact|precise|definitive|estimate|instructions|
  steps|list|${SOURCES})`;
/** What the writer cannot do is to know or to say. "We do not accept returns" is a claim. */
const WRITER = source`\b(?:I|we)(?:['’](?:m|re|ve)| am| are| was| were| have)?
  (?: really| currently| simply)? (?:${CANNOT} (?:find|found|locate|know|sure|certain|aware|
  seeing|finding|see(?! (?:an?y? )?(?:problem|issue|reason|why))|tell|say|answer|confirm|verify|
  determine|identify|understand|comment|advise|speculate|explain|recommend|help|assist|
  (?<=\bI\b.{1,30})have|(?:have|provide|give|offer|share|get)(?= ${KNOWLEDGE}))|
  found (?:no|nothing)|see no|(?<=\bI )(?:have no|lack)|(?:have no|lack)(?= ${KNOWLEDGE}))\b`;

const DECLINES = new RegExp(
  [
    WRITER,
    `\\b${SOURCES}(?: \\w+){0,4} (?:(?:do|does|did)${NOT} (?:\\w+ly )?(?:say|state|mention|` +
      "specify|cover|contain|include|provide|address|answer|give|list|describe|discuss|explain|" +
      "indicate|have|offer|seem|appear)|(?:is|are) silent|says? nothing)",
    "(?:\\bnot|n['’]t) (?:be )?(?:\\w+ly )?(?:\\w+ )?(?:in|by|from|" +
      `within) (?:any of )?(?:the|these|those|my|your|our) (?:\\w+ ){0,2}${SOURCES}\\b`,
    "\\b(?:none of|nothing in|nowhere in|neither of) (?:the|these|" +
      `those) (?:\\w+ ){0,2}${SOURCES}\\b`,
    `\\bnot something (?:the ${SOURCES}|I can (?:answer|find|confirm))`,
    `\\bno (?:\\w+ )?${SOURCES} (?:was|were) found`,
    `^\\W*nothing\\b.{0,80}\\bin the (?:\\w+ )?${SOURCES}`,
    "\\b(?:no|not enough|insufficient) (?:\\w+ )?(?:information|mention)\\b|" +
      "n['’]t enough information",
    `${NOT} (?:mention(?:ed)?|specified|stated)\\b|\\b(?:unable to|cannot be|` +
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

/** The words in which it first does. */
export function findDeclining(text: string): Piece | undefined {
  const match = DECLINES.exec(text);
  return match ? toPiece(match) : undefined;
}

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
