// Alternatives for the rules in this folder. As there, `_` is a space and white space is layout.

/**
 * Why a phrase that is there does not count. Users see `displaced`, by another thing, as `denied`.
 */
export type Denial = "denied" | "displaced" | "warned-against" | "old-way" | "doubted";

/** The start of a word. */
export const START = "(?<![^_])";
export const WORD = "[^_,;:().!?—→|][^_]*_";
export const DETERMINER =
  "(?:a|an|the|any|your|its|their|our|this|that|these|those|some|all|every|each)_";
export const BE = "(?:is|are|was|were|be|been|being|gets?|got|became|remains?)_";
export const MODAL =
  "(?:do|does|did|will|would|can|could|should|must|may|might|shall|has|have|had)_";
export const ADVERB = `(?:(?!only|rely|apply|supply|reply)[a-z]{2,}ly|now|also|still|just|ever|even|
  yet|long|since|
  already|all|both|very|quite|often|always|almost|therefore|too|being|been|considered|marked|as)_`;
export const PREPOSITION = `(?:in|on|at|of|for|to|from|with|by|via|into|inside|through|across|per|
  about|against|as|
  under|during|between)_`;

/** Words that open another clause, or a bound, and so end what a denial covers. */
export const TURN = `(?:but|so|because|since|until|till|unless|before|after|when|whenever|while|if|
  once|then|though|
  although|whereas|however|otherwise|instead|except|besides|apart|aside|than|beyond|within|above|
  below|past|outside|
  which|who|where|why|how|what|thanks|due|favou?r|provided|hence|therefore|despite|regardless)_`;

/** Verbs with which advice starts. */
export const ADVICE = `(?:use|run|call|set|pass|try|add|install|import|switch|prefer|write|put|keep|
  go|stick|pick|choose|
  make|let|see|check|enable|send|store|read|create|wrap|rely|reach|give|point|define|configure|
  export|do|always)_`;

/** To deny one of these is to recommend its object: "don't forget X". */
export const LOSS = `(?:forg[eo]t(?:ten|ting|s)?|skip(?:s|ped|ping)?|omit(?:s|ted|ting)?|hesitate|
  hurts?|harm|
  miss(?:es|ing)?|los(?:e|es|ing|t)|ignor(?:e|es|ing)|neglect(?:ing)?|overlook(?:ing)?|remov(?:e|es|
  ed|ing)|
  delet(?:e|ing)|disabl(?:e|ing)|exceed(?:s|ing)?|go_wrong|go_over|fail(?:s|ing)?|breaks?|
  underestimate|avoid|drop(?:ped)?|
  leav(?:e|ing)_(?:out|off)|turn(?:ing)?_off|beat|regret|afraid|surprised|bypass|affects?|
  deprecated?|matter|stops?|prevents?|limited|restricted|
  blocks?|suppress(?:es)?|wrong|problem|bad_idea|unusual|uncommon)_`;

export const RETIRED_WORDS = `deprecated|obsolete|outdated|out_of_date|legacy|retired|discontinued|
  superseded|sunset|unmaintained|abandoned|end-of-life|end_of_life|phased_out|gone|dead`;
export const RETIRED = `(?:${RETIRED_WORDS})_`;

export const BAD_WORDS = `wrong|incorrect|inaccurate|invalid|unsupported|unnecessary|discouraged|
  insecure|unsafe|dangerous|harmful|risky|broken|forbidden|prohibited|disallowed|banned|useless|
  pointless|overkill|misleading|impossible|bad`;
export const BAD = `(?:${BAD_WORDS})_`;

export const BAD_THING_WORDS = `mistake|myth|misconception|anti-pattern|antipattern|typo|trap|
  footgun|
  pitfall|no-op|bad_idea|bad_practice|security_risk|thing_of_the_past|hallucination`;

export const VERSION = "(?:[a-z]+_){0,2}v?[0-9][^_]*_";
export const OLDER_WORDS = "old|older|earlier|previous|prior|past|legacy|outdated|original|former";
export const OLDER = `(?:${OLDER_WORDS})_`;
