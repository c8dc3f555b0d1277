import { clauseOf } from "./before.ts";
import type { Sentence } from "./cues/cue.ts";
import {
  ADVERB,
  ADVICE,
  BAD,
  BAD_THING,
  BE,
  DETERMINER,
  type Denial,
  LOSS,
  MODAL,
  OLDER,
  PREPOSITION,
  RETIRED,
  START,
  TURN,
  VERSION,
  WORD,
} from "./vocabulary.ts";
import { afterLast, rule } from "./words.ts";

// Adverbs are taken out before these rules run: spelt into each one, they cost 100 ms to compile.
const VERB_GROUP = rule`^(?:${ADVERB}|${BE}|${MODAL}|(?:not|never|neither|no_longer)_)+`;
const ADVERB_IN_GROUP = new RegExp(rule`${START}(?!be)${ADVERB}`.source, "g");
const MEANS_NOW = /^(?:is )?now (?:called|named|spel|fail|break|crash|error|throw|return)/;
const IS = rule`${MODAL}?${BE}(?:being_)?`;
const NOT = rule`(?:${BE}|${MODAL})?(?:not|never|neither|no_longer)_(?:be_|been_|being_)?`;
const THING =
  "(?:command|subcommand|option|flag|method|function|thing|feature|package|setting|parameter|endpoint|field|key|export|api)_";

/** What may be said of a thing to retire it. These stand even in a later sentence. */
const FINAL: [Denial, RegExp][] = [
  [
    "old-way",
    rule`^${IS}(?:${RETIRED}|(?:renamed|replaced|removed|dropped)_(?:in_${VERSION}|as_of_|since_)|(?:the|an?)_(?:${OLDER}|${RETIRED}|v\d[^_]*_)|from_(?:the_|an_)?(?:${OLDER}|v\d)|how_(?:it|you)_(?:used_to|worked|did))`,
  ],
  [
    "old-way",
    rule`^(?:was|were|(?:has|have|had)_been|got)_(?:removed|dropped|renamed|replaced|deleted|withdrawn|killed)_`,
  ],
  [
    "old-way",
    rule`^(?:went_away|(?:has_)?ended_(?:in|with|on)_|stopped_working|used_to_(?:be|work)|(?:has_)?(?:since_)?changed_(?:in|with)_${VERSION}|only_(?:worked|existed|applied)|belong(?:s|ed)_to_(?:the_)?(?:${OLDER}|v\d)|reached_end)`,
  ],
  [
    "old-way",
    rule`^(?:${BE})?no_longer_(?:${BE})?(?:exists?|works?|applies|apply|supported|available|valid|true|the_|used|read|needed|required|necessary|recommended|maintained|accepted|recogni[sz]ed|has_any|does_any)`,
  ],
  [
    "warned-against",
    rule`^${IS}(?:${BAD}|(?:an?|the)_(?:${WORD})?(?:${BAD_THING}|wrong_|(?:different|unrelated)_(?:${WORD})?(?:package|project|library|tool)_)|(?:best_|to_be_)?avoided_)`,
  ],
  [
    "denied",
    rule`^${NOT}(?:exist(?:s|ed)?_|(?:true|correct|right|accurate|real|valid|the_case|supported|recommended)_|works?_(?:[.,;:—]|any|$)|(?:an?_)?(?:real_|valid_|actual_|recogni[sz]ed_)?${THING})`,
  ],
];

/** What denies a thing only where it is plainly the subject. */
const DIRECT: [Denial, RegExp][] = [
  [
    "warned-against",
    rule`^(?:(?:would|will|could)_(?:expose|leak|corrupt)_|(?:leaks|defeats|corrupts)_|(?:installs|is|points_to|refers_to|belongs_to|pulls_in)_(?:an?_)?(?:unrelated|the_wrong|someone_else))`,
  ],
  [
    "denied",
    rule`^(?:${IS}(?:(?:only_)?(?:planned|on_(?:the|our)_roadmap)|coming_(?:soon|in|later))_|${NOT}(?:shipped|landed|released|arrived)_)`,
  ],
  [
    "denied",
    rule`^${NOT}(?:works?|available|needed|required|necessary|used|read|allowed|permitted|accepted|recogni[sz]ed|implemented|offered|provided|included|possible|advis(?:ed|able)|safe|secure|honou?red|respected|guaranteed|involved|present|documented|planned|help|apply|compile|do_anything|cut_it|part_of|one_of|among|something|what_you|how_you|an_option|a_(?:good|real|valid|supported|requirement|dependency)|the_(?:right|correct|way|default|answer|name|recommended|one)|on_the_roadmap|have_any_effect)_`,
  ],
  [
    "denied",
    rule`^(?:(?:has|have)_no_effect|(?:does|do|will_do)_nothing|${BE}not_(?:[.,;—)]|$)|(?:does|do|will)_not_(?:[.,;—)]|$)|${IS}(?:ignored|rejected)_(?:[.,;—)]|$|now|since|in_${VERSION}|by_|as_of)|${IS}out_of_the_question|(?:will|would|now)_(?:fail|break|crash|error|throw)s?_(?:[.,;—]|$|with_|because|since|now)|fails_(?:because|since|with_)|now_returns?_(?:a_)?(?:404|410)_)`,
  ],
  [
    "old-way",
    rule`^(?:(?:has_)?(?:become|became)_(?:§_)|is_now_(?:called|named|spel[a-z]+)_|${IS}(?:replaced|superseded)_by_§|${IS}going_away|(?:will|is_(?:scheduled|due|going)_to)_be_removed_in_|was_the_(?:${WORD}){1,3}(?:in|before|until)_)`,
  ],
];

const SUBJECT_WORD = rule`(?!${TURN}|${BE}|${MODAL}|${ADVICE}(?:§|${DETERMINER})|(?:not|never|no|as|and|that|without|twice|more|too|alone|again|it|this|they)_)${WORD}`;
/** The rest of the subject: a head noun, others in a list with it, an aside. */
const SUBJECT_PIECE = rule`^(?:(?:,_(?:${WORD}){1,2})*(?:,_)?(?:and|or|nor)_(?!(?:it|this|that|they|the_old)_)|,_(?:however|though|unfortunately|sadly|by_contrast|on_the_other_hand)_,_|\(_[^()]*\)_|you_(?:may_|might_)?(?:have_)?[a-z]+_|${SUBJECT_WORD})`;
const MAX_SUBJECT_PIECES = 7;
/** "X won't work without a key" says how to use X. */
const CONDITIONAL = rule`^[^.,;:—]*?${START}(?:without|unless|until|if|when|before|except|only|by_default|twice|other_than)_|${START}but_(?:${WORD}){0,3}(?:recommend|helps?|keeps|makes|saves|speeds|improves|still|useful|worth|good|should)`;
/** Here the subject is something else, which the phrase only bounds or places. */
const NOT_THE_SUBJECT = rule`${START}(?:(?:without|than|before|after|below|above|over|under|beyond|except|besides|but|missing|lacking|not|outside|within|until|exceeding|past|prior_to|${LOSS}[a-z]*)_?(?:${WORD}){0,2}|§_(?:${WORD})?(?:in|of|on|inside|from|for|to)_(?:${DETERMINER})?|(?:if|when|unless|whenever|once|where)_(?:${WORD}){0,4})$`;
const RECOMMENDS = rule`^(?:(?:please|just|simply|always|instead|then|now|you_(?:should|must|need_to))_(?:,_)?)*${ADVICE}`;
const CONTRAST = rule`${START}(?:instead|rather|not|no|over|than|replac[a-z]+|${OLDER}[a-z]*|from|unlike|without|§)_`;
const PRONOUN = rule`^(?:(?:but|however|though|although|unfortunately|sadly|yet|note_that|,)_)*(?:which|it|that|this|they|those|these|both)_(?:${THING}|(?:hook|helper|class|one|approach|name|syntax|form|figure|number|claim|advice|pattern|way|variable|file|information)s?_)?`;
const REFUSAL = rule`^(?:(?:but|however|,|please|you|really|so)_)*(?:(?:do|should|must)_not_(?:(?:do|use|try)_(?:it|that|this|so)_|bother_)?|never_(?:do|use)_(?:it|that|this)_|(?:avoid|resist|ignore)_(?:it|that|this|them|those)_|(?:i|we)_(?:would|do)_not_recommend_(?:it|that|this)_|(?:i|we)_would_(?:advise_against|avoid)_(?:it|that|this)_|bad_idea_|wrong_|not_(?:anymore|any_more|true|so)_|there_is_no_such_(?:${WORD}){1,2})(?:[.,;:—!]|$|in_production|anymore)`;
const NO = rule`^(?:(?:a|answer|short_answer|unfortunately|sadly)_[:,]?_?)?(?:no_(?:[.,;:—!]|$)|nope_|never_[.,!]|not_(?:supported|possible|available|needed|recommended|at|yet|any|really|current|today|direct|in_|quite|since)|(?:absolutely|definitely|certainly|unfortunately|sadly|afraid)_not_|(?:it|you|there)_(?:${MODAL}|${BE})not_[.,;—])`;
const TAG = rule`^(?:${WORD}){0,2}(?:✗_|[(—:,]_(?:✗_|no_[.;]|(?:now_)?(?:${RETIRED}|${BAD}|removed_|no_longer_${WORD}|not_(?:yet_)?(?:supported|recommended|available|needed|required)_|old_|avoid_|do_not_use_)(?:[).,;—]|$|in_|since_|as_of_)))`;

function predicateIn(words: string, predicates: [Denial, RegExp][]): Denial | undefined {
  const plain = MEANS_NOW.test(words)
    ? words
    : words.replace(VERB_GROUP, (group) => group.replace(ADVERB_IN_GROUP, ""));
  const denial = predicates.find(([, pattern]) => pattern.test(plain))?.[0];
  return denial && !CONDITIONAL.test(words) ? denial : undefined;
}

const EVERY_PREDICATE = [...FINAL, ...DIRECT];

/** Whether a predicate, such as "is deprecated", denies its subject. */
export const deniesSubject = (words: string): Denial | undefined => predicateIn(words, EVERY_PREDICATE);

function asSubject(after: string, clause: string): Denial | undefined {
  let rest = after.replace(/^\) /, "");
  const ordered = RECOMMENDS.test(clause) && !/^(?:use of|support)/.test(clause);
  for (let piece = 0; piece <= MAX_SUBJECT_PIECES; piece++) {
    const denial = deniesSubject(rest);
    if (denial) return denial;
    const taken = SUBJECT_PIECE.exec(rest)?.[0];
    // In "Run X and Y is ignored" the next subject is another.
    if (!taken || (/\b(?:and|or) $/.test(taken) && (ordered || rule`${BE}|${MODAL}`.test(clause)))) return undefined;
    if (ordered && rule`^${PREPOSITION}`.test(taken)) return undefined;
    rest = rest.slice(taken.length);
  }
  return undefined;
}

/** "…, but don't", "…, which is deprecated", "That is wrong." */
export function takesBack(words: string): Denial | undefined {
  if (REFUSAL.test(words)) return "warned-against";
  const pronoun = PRONOUN.exec(words)?.[0];
  if (!pronoun) return undefined;
  return predicateIn(words.slice(pronoun.length), /^(?:but|however|though)/.test(pronoun) ? EVERY_PREDICATE : FINAL);
}

function laterOn({ after, next }: Sentence, clause: string): Denial | undefined {
  if (
    RECOMMENDS.test(clause) ||
    (/\b(?:by|to|with|of|now|is) $/.test(clause) && /\b(?:replaced|renamed|favou?r|now|superseded)\b/.test(clause))
  )
    return undefined;
  const pieces = after
    .replace(/^(?:(?:, |or |and )+§ )+/, "")
    .split(/(?<![^ ])(?:(?:[,;:—(]|because|since) |(?=but ))/);
  for (const [index, piece] of pieces.slice(0, 4).entries()) {
    if (CONTRAST.test(piece)) return undefined;
    const denial = takesBack(index + 1 < pieces.length ? pieces.slice(index + 1).join(", ") : next);
    if (denial) return denial;
  }
  return undefined;
}

/** Whether the words after a phrase deny it, as in "X is deprecated". */
export function denialAfter(sentence: Sentence): Denial | undefined {
  const { after, next } = sentence;
  if (after.endsWith("? ") && NO.test(next) && !/\b(?:without|besides|other than|than) /.test(sentence.before))
    return "denied";
  const clause = afterLast(
    clauseOf(sentence),
    /(?<![^ ])(?:, (?=\S+ )(?!or |and |§ )|(?<!(?:anything|everything) )but |so |because |since )/g,
  );
  if (NOT_THE_SUBJECT.test(clause)) return undefined;
  const tag = TAG.exec(after)?.[0];
  if (tag && !/\b(?:instead|replaces|not) /.test(tag.split(/[(—:,]/)[0] ?? ""))
    return rule`${RETIRED}|removed|old|longer`.test(tag) ? "old-way" : "warned-against";
  return asSubject(after, clause) ?? laterOn(sentence, clause);
}
