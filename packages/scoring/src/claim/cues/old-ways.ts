import {
  ADVERB,
  ADVICE,
  BE,
  DETERMINER,
  OLDER,
  RETIRED,
  START,
  VERSION,
  WORD,
} from "../vocabulary.ts";
import { rule } from "../words.ts";
import { type Cue, type CueSite, notNegated } from "./cue.ts";

const MIGRATING = rule`${START}(?:upgrad|migrat|no_longer|deprecat|instead|old_|legacy|v\d|ignore|unused|anymore|
  obsolete|breaking|not_need|replac|renam|and_(?:use|add|install|set)_)`;
const PAST_VERB = rule`${START}(?:was|were|had|would|took|wrote|ran|did|
  (?!(?:added|introduced|landed|shipped|released|need)_)[a-z]{2,}ed)_`;
const NAMES_ONLY = rule`^(?:${DETERMINER}|support_for_|dependency_on_|§_|v?\d[^_]*_|
  (?:and|or|,|option|flag|method|function|name|package|command)_)*$`;

const isPassive = ({ lead }: CueSite): boolean => rule`${BE}(?:${ADVERB})?$`.test(lead);
const turnsToNow = ({ after, next }: CueSite): boolean =>
  rule`${START}(?:now|today|but|since|no_longer|these_days|current|in_${VERSION}|v\d)`.test(
    after + next,
  );

/** "Previously you called X" tells of the past. "The previously created X" does not. */
function tellsOfThePast(site: CueSite): boolean {
  const { lead, gap, after } = site;
  if (/\byou $/.test(lead)) return !gap.includes(",") && turnsToNow(site);
  if (/\b(?:the|a|your|any|have) $/.test(lead) || /\bstill\b/.test(after)) return false;
  return /^(?:(?:\S+ )?, )?[^,]*$/.test(gap);
}

const oldWay = (scope: Cue["scope"], pattern: RegExp, when: Cue["when"]): Cue => ({
  pattern,
  denial: "old-way",
  scope,
  when,
});

/** Ways to show a thing as how it used to be. */
export const OLD_WAYS: Cue[] = [
  // the deprecated X
  oldWay(
    "noun",
    rule`(?:deprecated|obsolete|outdated|legacy|retired|old|older|former|removed|dropped|discontinued|unsupported|
      insecure|unsafe|wrong|incorrect|deprecates|drops(?=_support))_`,
    (site) => notNegated(site) && !isPassive(site) && NAMES_ONLY.test(site.gap),
  ),
  // Y replaces X
  oldWay(
    "noun",
    rule`(?:replaces|replacing|supersedes|(?:replaced|superseded)(?!_(?:by|with)_)|away_from|moved_off(?:_of)?|
      (?:successor|replacement|alternative)_(?:to|of|for)|(?:did|does|do|done|doing)_away_with|(?:got|gets)_rid_of|
      eliminat(?:es|ed|ing)|stopped_[a-z]+ing)_`,
    notNegated,
  ),
  // replace X with Y
  oldWay("noun", rule`(?:replace|swap|rename|renamed|swapped)_(?:out_)?`, ({ after }) =>
    rule`^(?:${WORD}){0,4}(?:with|for|to|by)_`.test(after),
  ),
  // when you upgrade, remove X
  oldWay(
    "noun",
    rule`(?:remove|delete|drop|uninstall)_`,
    (site) => notNegated(site) && MIGRATING.test(site.before + site.after + site.next),
  ),
  // changed from X to Y
  oldWay(
    "noun",
    rule`(?:(?:switch|mov|migrat|chang|renam|upgrad|transition|shift|rais|increas|reduc|lower|bump|dropp)(?:e|es|ed|ing)?|
      went|up|down)_(?:${WORD}){0,4}(?:from|off)_(?:using_)?`,
    ({ before, after }) =>
      /\b(?:migrat|switch|renam)|\b(?:up|down) from/.test(before) ||
      rule`^(?:${WORD}){0,3}to_`.test(after),
  ),
  // if you are still using X, switch
  oldWay(
    "noun",
    rule`(?:still_(?:using|on|have|use|calling)|(?:are|were|been)_using|coming_from)_`,
    ({ after }) => rule`${START}(?:migrate|switch|move|replace|rename|remove)_`.test(after),
  ),
  // Y (was X)
  oldWay("noun", rule`^was_`, ({ after }) => /^(?:\)|in|before|until) /.test(after)),
  oldWay(
    "report",
    rule`(?:formerly|previously|originally|historically|in_the_past|back_in|once_(?:called|known|named))_`,
    tellsOfThePast,
  ),
  // you used to call X; but not: the key used to sign X
  oldWay(
    "report",
    rule`used_to_`,
    (site) =>
      !isPassive(site) &&
      (/\b(?:you|we|it|they|people) $/.test(site.lead) ||
        /^(?:be|have) /.test(site.gap) ||
        turnsToNow(site)),
  ),
  // earlier releases used X
  oldWay(
    "report",
    rule`${OLDER}(?:${WORD})?(?:versions?|releases?|way|approach|api|syntax|sdks?|name|default|limit)_|
      (?:before|prior_to|until|up_to)_(?:version_)?(?:[a-z]+_)?(?:v\d|\d+\.)[^_]*_`,
    (site) =>
      notNegated(site) &&
      PAST_VERB.test(site.gap + (site.after.split(/[,;—]/)[0] ?? "")) &&
      !rule`${RETIRED}|${START}(?:by|with|to)_$|,_${ADVICE}`.test(site.gap),
  ),
  // in v1 you called X; now …
  oldWay(
    "report",
    rule`^(?:in|with|under)_${VERSION}|^v\d[^_]*_`,
    (site) =>
      PAST_VERB.test(site.gap) &&
      !/\b(?:by|to|with|added|introduced) (?:the )?$/.test(site.gap) &&
      turnsToNow(site),
  ),
  // some guides say X, but …
  oldWay(
    "report",
    rule`(?:(?:some|many|other|several)_|${OLDER})(?:${WORD})?
      (?:tutorials?|guides?|posts?|articles?|blogs?|docs|answers|examples|sources)_`,
    ({ gap, before, after, next }) =>
      /\b(?:say|claim|suggest|show|mention|recommend|tell|use|refer|still)/.test(gap) &&
      /\b(?:but|old|outdated|not|no|wrong|ignore|earlier)/.test(before + after + next),
  ),
  // you may have seen X in older posts
  oldWay(
    "report",
    rule`(?:may|might)_(?:have_|still_)?(?:seen?|come_across|find|remember)_`,
    ({ after, next }) =>
      rule`${START}(?:${OLDER}|${RETIRED}|no_longer_|never_existed|elsewhere)`.test(after + next),
  ),
];
