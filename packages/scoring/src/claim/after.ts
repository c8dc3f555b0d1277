import { findClause } from "./before.ts";
import { REPLIES, RETORTS, TAGS } from "./cues/asides.ts";
import { indexOpenings, NEGATIVE, type Sentence } from "./cues/cue.ts";
import { THING_WORDS } from "./cues/predicates.ts";
import { deniesSubject, retiresSubject } from "./predicates.ts";
import {
  ADVICE,
  BE,
  DETERMINER,
  type Denial,
  LOSS,
  MODAL,
  OLDER,
  PREPOSITION,
  START,
  TURN,
  WORD,
} from "./vocabulary.ts";
import { afterLast, rule } from "./words.ts";

const SUBJECT_WORD = `(?!${TURN}|${BE}|${MODAL}|${ADVICE}(?:§|${DETERMINER})|
  (?:not|never|no|as|and|that|without|twice|more|too|alone|again|it|this|they)_)${WORD}`;
/** The rest of the subject: others in a list with it, an aside, a head noun. */
const SUBJECT_PIECE = rule`^(?:,_(?:the|an?)_(?:${WORD}){1,7},_(?=${BE}|${MODAL})|(?:,_
  (?:${WORD}){1,3})*(?:,_)?(?:and|or|nor)_(?!(?:it|this|that|they|the_old)_)|
  ,_(?:however|though|unfortunately|sadly|by_contrast|on_the_other_hand)_,_|\(_[^()]*\)_|
  you_(?:may_|might_)?(?:have_)?[a-z]+_|${SUBJECT_WORD})`;
const MAX_SUBJECT_PIECES = 9;
const SUBJECT_START =
  /(?<![^ ])(?:, (?=\S+ )(?!or |and |§ )|(?<!(?:anything|everything) )but |so |because |since )/g;
/** Here the subject is something else, which the phrase only bounds, places or supposes. */
const NOT_THE_SUBJECT = rule`${START}(?:(?:(?:without|than|before|after|below|above|over|under|
  beyond|except|besides|but|
  missing|lacking|not|outside|within|until|exceeding|past|prior_to)_|${LOSS})(?:${WORD}){0,2}|
  (?:§_(?:${WORD})?(?:in|of|on|inside|from|for|to)|(?:signature|overload|parameter|argument|option|
  form)s?_(?:of|for|to|in|on))_(?:${DETERMINER})?(?:§_(?:,_|and_|or_)+)*|(?:if|when|unless|whenever|
    once|
  where)_(?:${WORD}){0,4})$`;
const RECOMMENDS = rule`^(?:(?:please|just|simply|always|instead|then|now|you_(?:should|must|
  need_to))_(?:,_)?)*
  ${ADVICE}(?!of_)`;
const SUPPOSES_USE = /\bif you (?:try to |still )?(?:use|call|try|access|read) (?:the )?$/;
const IS_THE_SUCCESSOR =
  /\b(?:replaced|renamed|favou?r|superseded) .*\b(?:by|to|with|of) $|\bnow (?:\S+ )?$/;
/** With one of these in between, a pronoun may mean something else. */
const CONTRAST = rule`${START}(?:(?:instead|rather|not|no|over|than|replac[a-z]+|from|unlike|
  without|§)_|${OLDER})`;
const PRONOUN = rule`^(?:(?:but|however|though|although|unfortunately|sadly|yet|note_that|,)_)*
  (?:which|it|that|this|they|those|these|both)_(?:(?:${THING_WORDS}|hook|helper|class|one|approach|
  name|syntax|form|figure|
  number|claim|advice|pattern|way|variable|file|information)s?_)?`;
const findRetort = indexOpenings(RETORTS);
const findReply = indexOpenings(REPLIES);
const findTag = indexOpenings(TAGS);
/**
 * "X is slow and is deprecated" has one subject. Only a plain verdict counts there, unlike "…and is
 * not needed".
 */
const FIRST_OF_TWO = rule`^(?:${BE}(?:${WORD}){1,3}?and_|(?:${BE})?still_
  (?:${WORD}){1,7}?(?:,_)?but_)(?=${BE}|${MODAL})`;
const NOT_TO_BE_USED = /^(?:should|must) (?:not|never) be used /;
const API_NOUN = rule`${START}(?:${THING_WORDS}|class|rule|hook|module|argument|decorator|attribute|
  propert(?:y|ie)|variable)s?_(?:is|are)_`;
const MAX_CLAUSES_ON = 4;

function asSubject(after: string, clause: string): Denial | undefined {
  // "X is false" gives an option's value.
  if (after.startsWith("is false ")) return undefined;
  // "Make sure X is not set"
  if (
    /\b(?:sure|ensure) (?:that )?$/.test(clause) &&
    /^is not (?:set|enabled|present) /.test(after)
  )
    return "warned-against";
  const ordered = RECOMMENDS.test(clause);
  let rest = after.replace(/^(?:, etc )?\) /, "");
  for (let piece = 0; piece <= MAX_SUBJECT_PIECES; piece++) {
    const denial = deniesSubject(rest);
    if (denial) return denial;
    // "X is removed." may tell of a file or a row, unless its subject is a part of an API.
    if (/^(?:is|are) removed (?:\. )?$/.test(rest) && API_NOUN.test(after)) return "old-way";
    const first = FIRST_OF_TWO.exec(rest)?.[0];
    if (first) {
      const second = rest.slice(first.length);
      return NOT_TO_BE_USED.test(second) ? deniesSubject(second) : retiresSubject(second);
    }
    const taken = SUBJECT_PIECE.exec(rest)?.[0];
    if (!taken || (ordered && rule`^${PREPOSITION}`.test(taken))) return undefined;
    // In "Run X and Y is ignored" the next subject is another.
    if (
      /\b(?:and|or) $/.test(taken) &&
      (ordered || rule`${START}(?:${BE}|${MODAL})(?!.*that_)`.test(clause))
    )
      return undefined;
    rest = rest.slice(taken.length);
  }
  return undefined;
}

/** "…, but don't", "…, which is deprecated", "That is wrong." */
export function takesBack(words: string): Denial | undefined {
  if (findRetort(words)) return "warned-against";
  const pronoun = PRONOUN.exec(words)?.[0];
  if (!pronoun) return undefined;
  const predicate = words.slice(pronoun.length);
  return /^(?:but|however|though)/.test(pronoun)
    ? deniesSubject(predicate)
    : retiresSubject(predicate);
}

function laterOn({ after, next }: Sentence, clause: string): Denial | undefined {
  if (RECOMMENDS.test(clause) || IS_THE_SUCCESSOR.test(clause)) return undefined;
  const pieces = after
    .replace(/^(?:(?:, |or |and )+§ )+/, "")
    .split(/(?<![^ ])(?:(?:[,;:—(]|because|since) |(?=but ))/);
  for (const [index, piece] of pieces.slice(0, MAX_CLAUSES_ON).entries()) {
    if (CONTRAST.test(piece)) return undefined;
    const denial = takesBack(index + 1 < pieces.length ? pieces.slice(index + 1).join(", ") : next);
    if (denial) return denial;
  }
  return undefined;
}

/** Whether the words after a phrase deny it, as in "X is deprecated". */
export function denialAfter(sentence: Sentence): Denial | undefined {
  const { before, after, next } = sentence;
  const answersNo = (): boolean =>
    Boolean(findReply(next) ?? deniesSubject(next.replace(/^(?:it|that) /, "")));
  if (after.endsWith("? ") && answersNo() && !/\b(?:without|besides|than) /.test(before))
    return "denied";
  const clause = afterLast(findClause(sentence), SUBJECT_START);
  const supposesUse = SUPPOSES_USE.test(clause) && !NEGATIVE.test(clause);
  if (supposesUse && findRetort(after.replace(/^(?:[a-z]+ )?, /, ""))) return "warned-against";
  if (NOT_THE_SUBJECT.test(clause)) return undefined;
  return findTag(after) ?? asSubject(after, clause) ?? laterOn(sentence, clause);
}
