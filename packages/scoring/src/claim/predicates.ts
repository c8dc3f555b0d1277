import {
  ADVERB,
  BAD,
  BAD_THING,
  BE,
  type Denial,
  MODAL,
  OLDER,
  RETIRED,
  START,
  VERSION,
  WORD,
} from "./vocabulary.ts";
import { rule } from "./words.ts";

// Adverbs are taken out before these rules run: spelt into each one, they cost 100 ms to compile.
const VERB_GROUP = rule`^(?:${ADVERB}|${BE}|${MODAL}|(?:not|never|neither|no_longer)_)+`;
const ADVERB_IN_GROUP = new RegExp(rule`${START}(?!be)${ADVERB}`.source, "g");
const MEANS_NOW = /^(?:is )?now (?:called|named|spel|fail|break|crash|error|throw|return)/;

const IS = rule`${MODAL}?${BE}(?:being_)?`;
const NO = "(?:not|never|neither|no_longer)_";
const IS_NOT = rule`${BE}${NO}(?:being_)?|(?:${MODAL})?${NO}(?:be|been)_`;
const DOES_NOT = rule`(?:${MODAL})?${NO}`;
const STOP = "(?:[.,;:—)]|$)";
export const THING = `(?:command|subcommand|option|flag|method|function|thing|feature|package|setting|parameter|endpoint|
  field|key|export|api)_`;

type Predicates = [Denial, RegExp][];

/** What may be said of a thing to retire it. These stand even in a later sentence. */
const FINAL: Predicates = [
  [
    "old-way",
    rule`^${IS}(?:${RETIRED}|history_|(?:renamed|replaced|removed|dropped)_(?:in_${VERSION}|as_of_|since_)|
      (?:the|an?)_(?:${OLDER}|${RETIRED}|v\d[^_]*_)|from_(?:the_|an_)?(?:${OLDER}|v\d)|
      how_(?:it|you)_(?:used_to|worked|did))`,
  ],
  [
    "old-way",
    rule`^(?:was|were|(?:has|have|had)_been|got)_
      (?:removed|dropped|renamed|replaced|deleted|withdrawn|killed|shut_down|(?:turned|switched)_off|taken_out|decommissioned)_|
      ^(?:went_away|(?:has_)?ended_(?:in|with|on)_|stopped_working|used_to_(?:be|work)|reached_end|
      (?:has_)?changed_(?:in|with)_${VERSION}|only_(?:worked|existed|applied)|
      (?:belong(?:s|ed)_to|dates_from|comes_from)_(?:the_|an_)?(?:${OLDER}|v\d))`,
  ],
  [
    "old-way",
    rule`^(?:${BE})?no_longer_(?:exists?|works?|applies|apply|supported|available|valid|true|the|used|read|needed|
      required|necessary|recommended|maintained|accepted|recogni[sz]ed|has_any|does_anything)_`,
  ],
  [
    "warned-against",
    rule`^${IS}(?:${BAD}(?!to_)|(?:best_|to_be_)?avoided_|frowned_upon_|(?:an?|the)_(?:${WORD})?
      (?:${BAD_THING}|wrong_|(?:different|unrelated)_(?:${WORD})?(?:package|project|library|tool)_))`,
  ],
  [
    "denied",
    rule`^${IS_NOT}(?:(?:true|correct|right|accurate|real|valid|the_case|supported|recommended)_|
      (?:an?_)?(?:real_|valid_|actual_|recogni[sz]ed_)?${THING})|^${DOES_NOT}(?:exist(?:s|ed)?_|works?_(?:${STOP}|any))`,
  ],
];

/** What denies a thing only where it is plainly the subject. */
const DIRECT: Predicates = [
  [
    "warned-against",
    rule`^(?:(?:would|will|could)_(?:expose|leak|corrupt)_|(?:leaks|defeats|corrupts)_|${IS}${BAD}to_use_|
      (?:installs|is|points_to|refers_to|belongs_to|pulls_in)_(?:an?_)?(?:unrelated|the_wrong|someone_else))`,
  ],
  [
    "denied",
    rule`^${IS_NOT}(?:available|needed|required|necessary|used|read|allowed|permitted|accepted|recogni[sz]ed|implemented|
      offered|provided|included|possible|advis(?:ed|able)|safe|secure|honou?red|respected|guaranteed|involved|present|
      documented|mentioned|listed|planned|released|shipped|part_of|one_of|among|something|what_you|how_you|an_option|
      a_(?:good|real|valid|supported|requirement|dependency)|on_the_roadmap|going_to_(?:work|help)|
      the_(?:right|correct|way|default|answer|name|recommended|one))_`,
  ],
  [
    "denied",
    rule`^${DOES_NOT}(?:(?:works?|help|do_anything|cut_it|have_any_effect|appear|fix_(?:it|this|that))_|
      (?:apply|compile|shipped|landed|arrived)_(?:${STOP}|(?:here|yet|to|any[a-z]*)_))|^(?:${BE}|do_|does_|will_)not_${STOP}`,
  ],
  [
    "denied",
    rule`^${IS}(?:(?:only_)?(?:planned|on_(?:the|our)_roadmap)_|coming_(?:soon|in|later)_|out_of_the_question|
      (?:ignored|rejected)_(?:${STOP}|now|since|in_${VERSION}|by_|as_of))|
      ^(?:(?:has|have)_no_effect|(?:does|do|will_do)_nothing|fails_(?:because|since|with_)|now_returns?_(?:a_)?(?:404|410)_|
      (?:will|would|now)_(?:fail|break|crash|error|throw)s?_(?:${STOP}|with_|because|since|now))`,
  ],
  [
    "old-way",
    rule`^(?:(?:has_)?(?:become|became)_§_|is_now_(?:called|named|spel[a-z]+)_|
      ${IS}(?:(?:replaced|superseded)_by_§|going_away)|(?:will|is_(?:scheduled|due|going)_to)_be_removed_in_|
      (?:raises|throws|errors)_(?:${WORD}){0,5}(?:because|since|as)_(?:it|the_(?:function|method|command|option|flag))_
      (?:was|has_been)_(?:removed|renamed)_|was_the_(?:${WORD}){1,3}(?:in|before|until)_)`,
  ],
];
const EVERY_PREDICATE = [...FINAL, ...DIRECT];

/** "X won't work without a key" and "X is not required, but it helps" say how to use X. */
const QUALIFIED = rule`^[^.,;:—]*?${START}(?:without|unless|until|if|when|before|except|only(?!_[a-z]+ed_)|
  by_default|twice|other_than)_|
  ${START}but_(?:${WORD}){0,3}(?:recommend|helps?|keeps|makes|saves|speeds|improves|still|useful|worth|good|should)`;

function predicateIn(words: string, predicates: Predicates): Denial | undefined {
  const withoutAdverbs = (group: string): string => group.replace(ADVERB_IN_GROUP, "");
  const plain = MEANS_NOW.test(words) ? words : words.replace(VERB_GROUP, withoutAdverbs);
  const denial = predicates.find(([, pattern]) => pattern.test(plain))?.[0];
  return denial && !QUALIFIED.test(words) ? denial : undefined;
}

/** Whether words that start with a verb, such as "is not needed", deny their subject. */
export const deniesSubject = (words: string): Denial | undefined =>
  predicateIn(words, EVERY_PREDICATE);

/** The same, by only the words that leave no doubt, such as "is deprecated". */
export const retiresSubject = (words: string): Denial | undefined => predicateIn(words, FINAL);
