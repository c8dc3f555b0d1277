import { BE, MODAL, PREPOSITION, START, WORD } from "../vocabulary.ts";
import { countWords, rule } from "../words.ts";
import {
  type CueSite,
  type LeadingCue,
  lastClause,
  NEGATIVE,
  notNegated,
  notOfALoss,
  notSupposed,
} from "./cue.ts";

const NOUN = `${START}(?!(?:note|remember|sure|means?|so|and|but|is|says?|mind|aware|ensure|that|
  now|then|because|
  since|recommend|[a-z]+ly)_)${WORD}`;
const RELATIVE = rule`${NOUN}(?:that|who)_(?:${MODAL}|${BE})?$`;
const OBJECT_FIRST = rule`${NOUN}you_(?:${MODAL}|${BE})?$`;
/** In "the problem is that you use A instead of B", B is the right one. */
const DESCRIBES_A_FAULT = rule`${START}(?:(?:issue|problem|mistake|bug)_(?:[^_]+_){0,4}?is_that_|
  (?:occurs|happens|fails)_because_|(?:mistakenly|accidentally|incorrectly)_)
  (?!.*(?:should|need|must|have_to))`;

/** The verb's own clause ends before the phrase. In "you don't need to pass X" it goes on. */
const LEAVES_ITS_CLAUSE = rule`^(?!(?:need|have|want)_to_(?:${WORD}){1,3}$)${WORD}
  (?:(?:${WORD}){0,2}(?:go_|belong_|${BE}))?${PREPOSITION}`;
const FAILS = rule`${START}(?:fail(?:s|ed)?|breaks?|crash(?:es)?|throws?|errors?|refuse[sd]?|
  reject(?:s|ed)|denied|dropped|
  ignored|impossible|useless|hangs?|lost|lose|40[013]|invalid|incomplete)_`;

/** Turns of phrase in which a negation leaves the phrase standing. */
const IDIOMS: ((site: CueSite) => boolean)[] = [
  // can't recommend X enough; can't use X without a key; don't call X twice
  ({ after }) => /^(?:[a-z]+ )?(?:enough|without|until|twice|more than once) /.test(after),
  // don't call X each time; call it once
  ({ after, next }) =>
    /(?:^|[;—] )(?:call|run|create|use|set|pass) it (?:only|once|at|in) /.test(
      after.includes("it ") ? after : next,
    ),
  // a table with no X can't be copied
  ({ lead, after }) =>
    lead.endsWith(" with ") && /^(?:\S+ ){0,2}(?:not|fails?|rejected) /.test(after),
  // padding is not allowed in X
  ({ lead, gap }) =>
    rule`${BE}(?:[a-z]+ly_)?$`.test(lead) &&
    rule`^(?:[a-z]+ly_|yet_)?
    (?:allowed|permitted|valid|accepted|required|needed)_(?:in|inside|within|on|for|by)_`.test(gap),
  // it does not accept `a` in X
  ({ gap }) => /^(?:support|accept|allow)s? .*§ (?:\S+ )?(?:in|on|for|as) /.test(gap),
  // it no longer runs on code blocks in X
  ({ before, gap }) =>
    before.includes("no longer ") &&
    /^(?:\S+ ){3,}(?:in|on|of|for|during) (?:the )?(?:§ (?:, |and |or )+)*$/.test(gap),
  // no reason not to use X
  ({ lead }) => /\bno (?:reason|excuse) $/.test(lead),
  // nothing is written in X mode
  ({ gap, after }) => gap.endsWith(" in ") && after.startsWith("mode "),
  // don't leave X unset
  ({ gap, after }) =>
    gap.startsWith("leave ") && /^(?:\S+ )?(?:unset|empty|blank|out|off|undefined) /.test(after),
  // you don't need a config with X
  ({ gap }) =>
    /^(?:need|require|(?:need|have) to worry) (?!to )(?:\S+ )+(?:with|using) (?:the |a )?$/.test(
      gap,
    ),
];

/**
 * In "jobs that don't finish in X" and "files you no longer need with X", the negation only
 * describes a noun.
 */
function describesNoun(site: CueSite): boolean {
  const { lead, gap, after } = site;
  if (OBJECT_FIRST.test(lead))
    return LEAVES_ITS_CLAUSE.test(gap) && !rule`^${PREPOSITION}`.test(lead);
  if (!RELATIVE.test(lead)) return false;
  // "URLs that don't use X are refused" calls for X.
  return countWords(gap) > 1 || !notNegated(site) || FAILS.test(after.split(/[,;—]/, 1)[0] ?? "");
}

function negates(site: CueSite): boolean {
  return (
    notOfALoss(site) &&
    notSupposed(site) &&
    !IDIOMS.some((idiom) => idiom(site)) &&
    !describesNoun(site)
  );
}

/** "It works without X" denies X. "It fails without X" and "Without X, …" call for it. */
function doesWithout(site: CueSite): boolean {
  const { lead, after } = site;
  const opensClause =
    /(?:^|\b(?:but|because|since|as) )$/.test(lead) ||
    (lead.endsWith(", ") && /^(?:\S+ ){0,3}, /.test(after));
  if (opensClause) return /^, (?:\S+ ){1,3}(?:still|works|runs fine)/.test(after);
  const clause = lastClause(lead) + (after.split(/(?<![^ ])(?:[;—]|but|so|and) /)[0] ?? "");
  return notOfALoss(site) && notSupposed(site) && !NEGATIVE.test(clause) && !FAILS.test(clause);
}

/** Plain negation, doubt and contrast. */
export const NEGATIONS: LeadingCue[] = [
  {
    stance: "doubted",
    scope: "report",
    pattern: `not_(?:[a-z]+ly_)?«sure|certain|know|clear|confirm|verify|tell|say»_(?:whether|if|
      that)_`,
    example: "I can not {} whether it has X.",
    when: notSupposed,
  },
  {
    stance: "doubted",
    scope: "report",
    pattern: `«unsure|unclear|no_idea»_(?:whether|if|that)_`,
    example: "It is {} whether it has X.",
    when: notSupposed,
  },
  {
    stance: "denied",
    scope: "report",
    pattern: `not_«true|the_case|think|believe|mean|assume|expect|claim|imply»_`,
    example: "I do not {} that it runs on X.",
  },
  {
    stance: "denied",
    scope: "report",
    pattern: `«i_doubt|false_that|no_evidence|no_guarantee|no_indication»_`,
    example: "Well, {} it runs on X.",
  },
  {
    stance: "denied",
    scope: "report",
    pattern: `«contrary_to|despite_what|despite_claims»_(?=[^,]*$)`,
    example: "{} guides say of X, it is free.",
  },
  {
    stance: "denied",
    scope: "report",
    pattern: `(?:might|may|would|could|often|people|users|many)_(?:have_)?
      «expect|expected|think|assume|assumed|believe|guess|heard|read_that|been_told»_`,
    example: "You might {} it runs on X.",
  },
  {
    stance: "denied",
    scope: "clause",
    pattern: `«not|never|no_longer|neither|nor|unable_to|nothing|nobody|none_of|no_one|at_no_point|
      under_no_circumstances»_(?!(?:only|just|merely|simply|least|to_mention|many|everyone|
      surprisingly)_)`,
    example: "It is one {} run with X.",
    when: negates,
  },
  {
    stance: "denied",
    scope: "clause",
    pattern: `no_(?:${WORD})?«need|reason|way|point|requirement|support|such|mention|option|plan|
      plans|
      concept|equivalent»_(?:to|for|in|of|${WORD}as)_`,
    example: "There is no {} for X.",
    when: notOfALoss,
  },
  {
    stance: "denied",
    scope: "clause",
    pattern: `(?:remov|eliminat|avoid)[a-z]*_«the_need»_`,
    example: "It removes {} for X.",
    when: notOfALoss,
  },
  {
    stance: "displaced",
    scope: "clause",
    pattern: `«instead_of|rather_than|in_place_of|as_opposed_to»_`,
    example: "Take the new one {} X.",
    when: (site) => notOfALoss(site) && !DESCRIBES_A_FAULT.test(site.lead),
  },
  {
    stance: "denied",
    scope: "noun",
    pattern: `«no|lack|lacks|lacking|free_of»_(?!(?:longer|matter|doubt|problem|worries|one)_)`,
    example: "It is small, {} X.",
    when: negates,
  },
  {
    stance: "denied",
    scope: "noun",
    pattern: `«without»_(?:[a-z]+ing_(?:to_[a-z]+_|on_|for_)?|the_need_(?:for_|to_[a-z]+_))?`,
    example: "It works {} X.",
    when: doesWithout,
  },
  {
    stance: "denied",
    scope: "noun",
    pattern: `«unlike|far_from|better_than|safer_than|now_ignores|now_rejects|silently_ignores»_`,
    example: "It is new, {} X.",
    when: notNegated,
  },
  {
    stance: "denied",
    scope: "noun",
    pattern: `«prefer»_(?!to_)(?:${WORD}){1,2}to_(?=$|the_$)`,
    example: "We {} streams to X.",
    when: notNegated,
  },
  {
    stance: "denied",
    scope: "noun",
    pattern: `«prefer|preferred|preferable|choose|pick|favor|favour|recommend|recommended»_
      (?:${WORD}){0,5}over_`,
    example: "We {} streams over X.",
    when: notNegated,
  },
  {
    stance: "denied",
    scope: "noun",
    pattern: `(?<!(?:refuse|reject|block|ignore)s?_)(?:(?:anything|everything)_|
      (?:every|all|any)_(?:${WORD}){1,4}(?=except))«except|but»_(?:for_)?`,
    example: "It runs on everything {} X.",
    when: notNegated,
  },
];
