import {
  BAD_THING_WORDS,
  BAD_WORDS,
  BE,
  MODAL,
  OLDER,
  OLDER_WORDS,
  RETIRED_WORDS,
  VERSION,
  WORD,
} from "../vocabulary.ts";
import type { Cue } from "./cue.ts";

// What may be said of a thing, from its verb on. Adverbs are taken out before these are tried.

const IS = `(?:${MODAL})?${BE}(?:being_)?`;
const NO = "(?:not|never|neither|no_longer)_";
const IS_NOT = `(?:${BE}${NO}(?:being_)?|(?:${MODAL})?${NO}(?:be|been)_)`;
const DOES_NOT = `(?:${MODAL})?${NO}`;
const STOP = "(?:[.,;:—)]|$)";
export const THING_WORDS = `command|subcommand|option|flag|method|function|thing|feature|package|
  setting|parameter|endpoint|field|key|export|api`;

/** These leave no doubt, so they stand even in a later clause or sentence. */
export const FINAL_PREDICATES: Cue[] = [
  {
    stance: "old-way",
    pattern: `${IS}«${RETIRED_WORDS}|history»_`,
    example: "X is {}.",
  },
  {
    stance: "old-way",
    pattern: `${IS}«renamed|replaced|removed|dropped»_(?:in_${VERSION}|as_of_|since_)`,
    example: "X is {} in v2.",
  },
  {
    stance: "old-way",
    pattern: `${IS}(?:from_)?(?:the_|an?_)«${OLDER_WORDS}|deprecated|obsolete|v1|v2|v3»_`,
    example: "X is the {} name.",
  },
  {
    stance: "old-way",
    pattern: `${IS}«from»_(?:${OLDER}|v[0-9])`,
    example: "X is {} v1.",
  },
  {
    stance: "old-way",
    pattern: `${IS}how_(?:it|you)_«used_to|worked|did»_`,
    example: "X is how it {} be.",
  },
  {
    stance: "old-way",
    pattern: `(?:was|were|(?:has|have|had)_been|got)_«removed|dropped|renamed|replaced|deleted|
      withdrawn|
      eliminated|shut_down|turned_off|switched_off|taken_out|decommissioned»_`,
    example: "X was {}.",
  },
  {
    stance: "old-way",
    pattern: `(?:[—:(]_)?«replaced_by|superseded_by|renamed_to|removed_in|deprecated_in»_`,
    example: "## X {} v2",
  },
  {
    stance: "old-way",
    pattern: `«went_away|stopped_working|used_to_be|used_to_work|reached_end|only_worked|
      only_existed|
      only_applied»_`,
    example: "X {} long ago.",
  },
  {
    stance: "old-way",
    pattern: `(?:has_)?«ended|changed»_(?:in|with|on)_${VERSION}`,
    example: "X {} in v2.",
  },
  {
    stance: "old-way",
    pattern: `«belongs_to|belonged_to|dates_from|comes_from»_(?:the_|an_)?(?:${OLDER}|v[0-9])`,
    example: "X {} the old client.",
  },
  {
    stance: "old-way",
    pattern: `(?:${BE})?no_longer_«exist|exists|work|works|apply|applies|supported|available|valid|
      true|the|
      used|read|needed|required|necessary|recommended|maintained|accepted|recognized|recognised|
      has_any|does_anything»_`,
    example: "X is no longer {}.",
  },
  {
    stance: "warned-against",
    pattern: `${IS}(?:best_|to_be_)?«${BAD_WORDS}|untrue|unavailable|redundant|vulnerable|
      nonexistent|avoided|
      frowned_upon»_(?!to_)`,
    example: "X is {}.",
  },
  {
    stance: "warned-against",
    pattern: `${IS}(?:an?|the)_(?:${WORD})?«${BAD_THING_WORDS}|typosquat|wrong»_`,
    example: "X is a {}.",
  },
  {
    stance: "warned-against",
    pattern: `${IS}an?_(?:${WORD})?«different|unrelated»_(?:${WORD})?(?:package|project|library|
      tool)_`,
    example: "X is a {} package.",
  },
  {
    stance: "denied",
    pattern: `${IS_NOT}«true|correct|right|accurate|real|valid|the_case|supported|recommended»_`,
    example: "Some say X. That is not {}.",
  },
  {
    stance: "denied",
    pattern: `${IS_NOT}(?:an?_)?(?:real_|valid_|actual_|recogni[sz]ed_)?«${THING_WORDS}»_`,
    example: "X is not a {}.",
  },
  {
    stance: "denied",
    pattern: `${DOES_NOT}«exist|exists|existed»_`,
    example: "X does not {}.",
  },
  {
    stance: "denied",
    pattern: `${DOES_NOT}«work|works»_(?:${STOP}|any)`,
    example: "Some say X. That does not {}.",
  },
];

/** These deny a thing only where it is plainly the subject. */
export const DIRECT_PREDICATES: Cue[] = [
  {
    stance: "warned-against",
    pattern: `(?:would|will|could)_«expose|leak|corrupt»_`,
    example: "X would {} it.",
  },
  {
    stance: "warned-against",
    pattern: `«leaks|defeats|corrupts»_`,
    example: "X {} it.",
  },
  {
    stance: "warned-against",
    pattern: `${IS}«${BAD_WORDS}»_to_use_`,
    example: "X is {} to use.",
  },
  {
    stance: "warned-against",
    pattern: `(?:installs|is|points_to|refers_to|belongs_to|pulls_in)_(?:an?_)?
      «unrelated|the_wrong|someone_else|someone_else's»_`,
    example: "X installs {} code.",
  },
  {
    stance: "denied",
    pattern: `${IS_NOT}«available|needed|required|necessary|used|read|allowed|permitted|accepted|
      recognized|
      recognised|implemented|offered|provided|included|possible|advised|advisable|safe|secure|
      honored|honoured|respected|guaranteed|involved|present|documented|mentioned|listed|planned|
      released|shipped|part_of|one_of|among|something|what_you|how_you|an_option|a_good|a_real|
      a_valid|a_supported|a_requirement|a_dependency|on_the_roadmap|going_to_work|going_to_help|
      the_right|the_correct|the_way|the_default|the_answer|the_name|the_recommended|the_one»_`,
    example: "X is not {}.",
  },
  {
    stance: "denied",
    pattern: `${DOES_NOT}«work|works|help|do_anything|cut_it|have_any_effect|appear|fix_it|
      fix_this»_`,
    example: "X does not {} at all.",
  },
  {
    stance: "denied",
    pattern: `${DOES_NOT}«apply|compile|shipped|landed|arrived»_(?:${STOP}|(?:here|yet|to|
      any[a-z]*)_)`,
    example: "X has not {}.",
  },
  {
    stance: "denied",
    pattern: `(?:${BE}|do_|does_|will_)«not»_${STOP}`,
    example: "Streams are safe, but X is {}.",
  },
  {
    stance: "denied",
    pattern: `${IS}(?:only_)?«planned|on_the_roadmap|on_our_roadmap|coming_soon|coming_in|
      coming_later|
      out_of_the_question»_`,
    example: "X is {}.",
  },
  {
    stance: "denied",
    pattern: `${IS}«ignored|rejected»_(?:${STOP}|now|since|in_${VERSION}|by_|as_of)`,
    example: "X is {}.",
  },
  {
    stance: "denied",
    pattern: `«has_no_effect|have_no_effect|does_nothing|do_nothing|will_do_nothing|fails_because|
      fails_since|fails_with|now_returns_404|now_returns_a_404|now_returns_410|
      now_return_404|now_return_410»_`,
    example: "X {} here.",
  },
  {
    stance: "denied",
    pattern: `(?:will|would|now)_«fail|fails|break|breaks|crash|error|errors|throw|throws»_
      (?:${STOP}|with_|because|since|now)`,
    example: "X will {}.",
  },
  {
    stance: "denied",
    pattern: `(?:will_be|would_be|is|(?:will_|would_)?gives?_you)_«undefined»_(?:${STOP}|now|in_
      ${VERSION})`,
    example: "X will be {}.",
  },
  {
    stance: "old-way",
    pattern: `(?:has_)?«become|became»_§_`,
    example: "X {} `open`.",
  },
  {
    stance: "old-way",
    pattern: `is_now_«called|named|spelled|spelt»_`,
    example: "X is now {} open.",
  },
  {
    stance: "old-way",
    pattern: `${IS}«replaced|superseded|renamed»_(?:by|with|to)_(?:the_)?§`,
    example: "X is {} by `open`.",
  },
  {
    stance: "old-way",
    pattern: `${IS}«removed|dropped»_(?:completely_|entirely_)?(?:[,;.—]_(?:please_)?use_|
      in_favou?r_)`,
    example: "X is {}, use streams.",
  },
  {
    stance: "old-way",
    pattern: `${IS}«going_away»_`,
    example: "X is {}.",
  },
  {
    stance: "old-way",
    pattern: `(?:will|is_(?:scheduled|due|going)_to)_«be_removed»_in_`,
    example: "X will {} in v3.",
  },
  {
    stance: "old-way",
    pattern: `(?:raises|throws|errors)_(?:${WORD}){0,5}(?:because|since|as)_(?:it|the_${WORD})_?
      (?:was|has_been)_«removed|renamed»_`,
    example: "X throws as it was {}.",
  },
  {
    stance: "old-way",
    pattern: `«was»_the_(?:${WORD}){1,3}(?:in|before|until)_`,
    example: "X {} the name in v1.",
  },
  {
    stance: "old-way",
    pattern: `(?:${IS}(?:still_|only_)?(?:kept|provided|supported|available|retained)_|
      (?:only_)?exists_)?(?:only_)?
      for_«backward|backwards»_compatibility_`,
    example: "X is kept for {} compatibility.",
  },
  {
    stance: "old-way",
    pattern: `(?:only_)?(?:on|in|for)_(?:${WORD})?(?:${OLDER}«versions|releases»_|
      (?:versions|releases)_(?:before|prior_to|older_than)_)`,
    example: "Use X on older {}.",
  },
];
