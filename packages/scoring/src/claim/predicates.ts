import { once } from "../memoize.ts";
import { indexOpenings } from "./cues/cue.ts";
import { DIRECT_PREDICATES, FINAL_PREDICATES } from "./cues/predicates.ts";
import { ADVERB, BE, type Denial, MODAL, START, WORD } from "./vocabulary.ts";
import { compileRule, rule } from "./words.ts";

const VERB_GROUP = rule`^(?:${ADVERB}|${BE}|${MODAL}|(?:not|never|neither|no_longer)_)+`;
const findAdverbs = once(() => compileRule(`${START}(?!be)${ADVERB}`, "g"));
const MEANS_NOW = /^(?:is )?now (?:called|named|spel|fail|break|crash|error|throw|return)/;

/** "X won't work without a key" and "X is not required, but it helps" say how to use X. */
const QUALIFIED = rule`^[^.,;:—]*?${START}(?:without|unless|until|if|when|before(?!_v?\d)|except|
  only(?!_(?:[a-z]+ed|for_backwards?)_)|by_default|twice|other_than)_|
  ${START}but_(?:${WORD}){0,3}(?:recommend|helps?|keeps|makes|saves|speeds|improves|still|useful|
  worth|good|should)`;

const findFinal = indexOpenings(FINAL_PREDICATES);
const findAny = indexOpenings([...FINAL_PREDICATES, ...DIRECT_PREDICATES]);

function judgePredicate(words: string, find: typeof findAny): Denial | undefined {
  const verbs = MEANS_NOW.test(words) ? "" : (VERB_GROUP.exec(words)?.[0] ?? "");
  const denial = find(verbs.replace(findAdverbs(), "") + words.slice(verbs.length));
  return denial && !QUALIFIED.test(words) ? denial : undefined;
}

/** Whether words that start with a verb, such as "is not needed", deny their subject. */
export const deniesSubject = (words: string): Denial | undefined => judgePredicate(words, findAny);

/** The same, by only the words that leave no doubt, such as "is deprecated". */
export const retiresSubject = (words: string): Denial | undefined =>
  judgePredicate(words, findFinal);
