import { BAD_WORDS, BE, MODAL, RETIRED_WORDS, WORD } from "../vocabulary.ts";
import type { Cue } from "./cue.ts";
import { THING_WORDS } from "./predicates.ts";

const TAG = `(?:(?!instead|replaces|not_)${WORD}){0,2}[(—:,]_(?:now_)?`;
const TAG_END = `(?:(?:${THING_WORDS})_)?(?:[).,;—!]|$|in_|since_|as_of_)`;

/** A verdict that is tagged on to a thing, with no verb. */
export const TAGS: Cue[] = [
  {
    stance: "old-way",
    pattern: `${TAG}«${RETIRED_WORDS}|removed|old»_${TAG_END}`,
    example: "X ({})",
  },
  {
    stance: "old-way",
    pattern: `${TAG}«no_longer»_${WORD}${TAG_END}`,
    example: "X: {} read",
  },
  {
    stance: "old-way",
    pattern: `(?:${WORD})?«deprecated|removed»_$`,
    example: "## X {}",
  },
  {
    stance: "warned-against",
    pattern: `${TAG}«${BAD_WORDS}|unavailable|avoid|do_not_use|not_supported|not_yet_supported|
      not_recommended|not_available|not_needed»_${TAG_END}`,
    example: "X: {}",
  },
  {
    stance: "warned-against",
    pattern: `${TAG}«no»_[.;]`,
    example: "X: {}.",
  },
  {
    stance: "warned-against",
    pattern: `(?:(?!instead|replaces|not_)${WORD}){0,2}(?:[(—:,]_)?«✗»_`,
    example: "X {}",
  },
];

const SO = "(?:(?:but|however|,|please|you|really|so)_)*";
const END = "(?:[.,;:—!]|$|in_production|anymore)";

/** A clause that takes back what was just said. */
export const RETORTS: Cue[] = [
  {
    stance: "warned-against",
    pattern: `${SO}«do_not|should_not|must_not»_(?:(?:do|use|try)_(?:it|that|this|so)_|
      bother_)?${END}`,
    example: "Some call X, but you {}.",
  },
  {
    stance: "warned-against",
    pattern: `${SO}(?:(?:i|we)_(?:would|do)_)?«never_do|never_use|avoid|resist|ignore|not_recommend|
      advise_against»_
      (?:it|that|this|them|those)_${END}`,
    example: "Some call X. {} it.",
  },
  {
    stance: "warned-against",
    pattern: `${SO}«bad_idea|wrong|not_anymore|not_any_more|not_true|not_so»_${END}`,
    example: "Some call X. {}.",
  },
  {
    stance: "warned-against",
    pattern: `${SO}there_is_«no_such»_(?:${WORD}){1,2}${END}`,
    example: "Some call X, but there is {} thing.",
  },
  {
    stance: "warned-against",
    pattern: `(?:and_|then_)?you_(?:will|would)_(?:just_|only_)?«get|see|hit»_
      (?:undefined_|an?_(?:[a-z]+_)?[a-z]*error_)(?!(?:if|when|unless|for|until)_)`,
    example: "If you call X, you will {} `undefined`.",
  },
];

const ANSWER = "(?:(?:a|answer|short_answer|unfortunately|sadly)_(?:[:,]_)?)?";

/** What answers a question about a thing with no. */
export const REPLIES: Cue[] = [
  {
    stance: "denied",
    pattern: `${ANSWER}«no|nope|never»_(?:[.,;:—!]|$)`,
    example: "Does it have X? {}.",
  },
  {
    stance: "denied",
    pattern: `${ANSWER}not_«supported|possible|available|needed|recommended|at|yet|anymore|any|
      really|
      currently|today|directly|in|quite|since»_`,
    example: "Does it have X? Not {}.",
  },
  {
    stance: "denied",
    pattern: `${ANSWER}«absolutely|definitely|certainly|unfortunately|sadly|afraid»_not_`,
    example: "Does it have X? {} not.",
  },
  {
    stance: "denied",
    pattern: `${ANSWER}«it|you|there»_(?:${MODAL}|${BE})not_[.,;—]`,
    example: "Does it have X? {} does not.",
  },
];
