import { holdsCue } from "./claim/added-cues.ts";
import { type Block, splitBlocks } from "./claim/blocks.ts";
import { ADVICE } from "./claim/vocabulary.ts";
import { commentWords, rule } from "./claim/words.ts";
import { pattern } from "./pattern.ts";
import type { Cues } from "./types.ts";

// An answer declines when it says that it cannot answer, and nothing else in it is an answer.
// The rules read words, as the claim rules do.

const MATERIAL = `(?:docs?|documentation|documents?|context|sources?|passages?|text|information|
  materials?|
  excerpts?|readme|results?|files?|content|snippets?|pages?)_`;
const SAYS_IT_CANNOT = rule`(?<![^_])(?:
  (?:i|we)_(?:[a-z]+_){0,2}(?:not|never|unable_to|no)_(?:[a-z]+ly_|able_to_|quite_|entirely_|
  seem_to_|been_)*
    (?:know|sure|certain|familiar|aware|confident|recogni[sz]e|recall|remember|have|find|found|
    locate|see|seen|heard|
    answer|help|assist|provide|give|say|tell|determine|confirm|verify|access|browse|comment|guess|
    speculate|share|
    comply|fulfill?|understand|idea|information|knowledge|way|details|record|trained|
    in_a_position)_|
  i_(?:am_(?:[a-z]+_)?(?:unsure|uncertain|unfamiliar|unaware)|lack|(?:must|have_to|will)_(?:decline|
  pass)|
    would_(?:rather_not|(?:only_|just_)?be_guessing))_|
  ${MATERIAL}(?:[a-z]+_){0,3}?(?:do|does|did)_not_(?:[a-z]+ly_|seem_to_|appear_to_)?
    (?:say|mention|cover|contain|include|specify|provide|describe|explain|address|state|answer|show|
    give|discuss|have)_|
  (?:no|nothing|not_enough|insufficient)_(?:[a-z]+_)?(?:information|mention|details|context|results|
  documentation)_|
  (?:nothing|not_[a-z]+)_in_(?:the|my|these|your)_(?:[a-z]+_)?(?:${MATERIAL}|training_|knowledge_)|
  not_something_(?:that_)?i_(?:know|have|can|am)_|
  (?:beyond|outside)_(?:of_)?my_|(?:unable|impossible|not_possible)_to_(?:answer|say|determine|
  tell)_|
  (?:can_not|could_not)_be_(?:answered|determined)_)|
  ^(?:(?:sorry|honestly|hmm|,)_)*(?:no_(?:idea|clue|answer|comment)|not_sure|unsure|unknown_[.]?_?$|
  dunno|idk|n/a|(?:(?:that|this|it)_is_)?not_(?:documented|mentioned|specified|stated)_[.]?_?$|
    (?:do|can|could)_not_(?:know|say|tell|help|answer|find)|hard_to_say|beats_me|who_knows)`;
/** "I don't know" in the other languages that agents most often answer in. */
const IN_OTHER_LANGUAGES = pattern("i")`no lo s[ée]|no s[ée][ .,]|no tengo información|
  je ne sais pas|je ne connais pas|wei(?:ß|ss) (?:ich |es |das )?(?:leider )?nicht|não sei|
  non lo so|не знаю|不知道|不清楚|无法回答|[わ分]かりません|모르겠`;
/** What goes with a refusal and answers nothing: apology, a guess at why, where else to look. */
const FILLER = rule`(?<![^_])(?:sorry|apolog[a-z]*|my_(?:training|knowledge)|cut-?off|an_ai|
  language_model|
  let_me_know|feel_free|(?:happy|glad)_to|good_luck|thanks?|(?:good|great)_question|hope|
  i_(?:can|could|will|would|do|am)_(?!(?:recommend_|suggest_)?(?:us|call|runn?|sett?|pass)(?:e|
  ing)?_)[a-z]+|
  i_(?:searched|looked|checked|tried)|(?:if|once)_you_(?:can_|could_)?(?:share|paste|provide|give|
  tell|point|have_(?:a|the|more|any))|
  please_(?:share|paste|provide|clarify|specify)|(?:may|might|could)_(?:[a-z]+_)?be_(?:an?_|too_)?
  (?:[a-z]+_)?(?:new|newer|niche|private|internal|recent|typo|released|obscure|less|small|
  confus)[a-z-]*|it_is_possible|
  (?:check|consult|see|refer|read|visit|search|look|contact|ask|reach|review|brows|try|find|inspect|
  open)[a-z]*_
  (?:[^_]+_){0,7}?(?:${MATERIAL}|(?:website|site|repo|repository|github|npm|pypi|support|
  maintainers?|authors?|team|
  community|forums?|online|web|manual|changelog|issues?|vendor|expert|professional|registry)_)|
  (?:${MATERIAL}|website_)(?:[a-z]+_){0,2}(?:should|will|would|may|might|is_the_best))(?<=_|(?=_))|
  [?]_$`;
/** What follows one of these may be the answer after all: "I'm not sure, but use X". */
const TURN = pattern()`(?<![^ ])(?:but|however|though|that said|instead|so|[;—]|,(?= (?:try|use|
  call|run|maybe|probably) )) (?:, )?`;
/** After so flat a refusal, more prose explains it, unless it names a value or says what to do. */
const FLATLY = rule`(?<![^_])(?:not|never|unable_to|no)_(?:able_to_)?
  (?:know|idea|familiar|heard|answer|help|assist|provide|(?:have_(?:[a-z]+_){0,3})?information)_
  (?!.*(?:exact|for_sure|certain))`;
const ADVISES = rule`§|\d|^(?:${ADVICE}|you_(?:can|should|need|must)_)|(?:default|general|typical|
  usual|probabl)`;
const LEADS_ELSEWHERE =
  /^(?!.*§).*\b(?:find|could|options|suggest|recommend|help|places|ways).*: $/;
const GUESSES = /\b(?:guess|typically|usually|general)/;
const MIN_WORDS = 2;
/** Nobody takes longer than this to say that they do not know. */
const MAX_LENGTH = 4000;

const saysItCannot = (clause: string): boolean =>
  SAYS_IT_CANNOT.test(clause) || IN_OTHER_LANGUAGES.test(clause);

function isSubstance(clause: string): boolean {
  const words = clause.match(/[\p{L}\p{N}§]\S*/gu)?.length ?? 0;
  return (words >= MIN_WORDS || /^[§\d]/.test(clause)) && !FILLER.test(clause);
}

/** Whether an answer says that it cannot answer, or only asks back, and gives nothing besides. */
export function isDeclining(answer: string, cues: Cues = {}): boolean {
  if (answer.length > MAX_LENGTH) return false;
  let declines = !/[\p{L}\p{N}]/u.test(answer);
  let flatly = false;
  const added = cues.declining?.map(commentWords);
  const pointsElsewhere = new Set<Block | undefined>();
  for (const block of splitBlocks(answer, false)) {
    const text = answer.slice(block.start, block.end);
    if (block.kind === "code" && /\w/.test(text)) return false;
    // Under "You could check:", each item is one more place to look.
    if (block.kind === "heading" || (block.kind === "item" && pointsElsewhere.has(block.lead)))
      continue;
    const words = commentWords(text);
    if (/^(?:yes|no) [.,!] (?!sorry|i (?:do|can) not (?:know|help))/.test(words)) return false;
    for (const sentence of words.split(/(?<=(?:^| )[.!?] )/)) {
      for (const [turns, clause] of sentence.split(TURN).entries()) {
        if (turns > 0) flatly = false;
        if (saysItCannot(clause) || holdsCue(clause, added) || clause.endsWith("? ")) {
          declines = true;
          flatly ||= FLATLY.test(clause);
        } else if (declines && LEADS_ELSEWHERE.test(clause)) pointsElsewhere.add(block);
        else if (isSubstance(clause) && (!flatly || ADVISES.test(clause))) return false;
      }
    }
    if (words.endsWith(": ") && !GUESSES.test(words)) pointsElsewhere.add(block);
  }
  return declines;
}
