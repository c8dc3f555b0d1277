import {
  ADVERB,
  ADVICE,
  BE,
  DETERMINER,
  OLDER,
  OLDER_WORDS,
  RETIRED,
  START,
  VERSION,
  WORD,
} from "../vocabulary.ts";
import { rule } from "../words.ts";
import { type CueSite, type LeadingCue, notNegated } from "./cue.ts";

const MIGRATING = rule`${START}(?:upgrad|migrat|no_longer|deprecat|instead|old_|legacy|v\d|ignore|
  unused|anymore|
  obsolete|breaking|not_need|replac|renam|and_(?:use|add|install|set)_)`;
const PAST_VERB = rule`${START}(?:was|were|had|would|took|wrote|ran|did|
  (?!(?:added|introduced|landed|shipped|released|need)_)[a-z]{2,}ed)_`;
const NAMES_ONLY = rule`^(?:the_(?:un[a-z]+|internal|private|experimental)_|${DETERMINER}|
  support_for_|(?:functionality|features|apis)_,_(?:such_as|like)_|dependency_on_|§_|v?\d[^_]*_|
  (?:and|or|,|option|flag|method|function|name|package|command|using|use_of|following|methods|
  options|properties)_)*$`;

const isPassive = ({ lead }: CueSite): boolean => rule`${BE}(?:${ADVERB})?$`.test(lead);
const turnsToNow = ({ after, next }: CueSite): boolean =>
  rule`${START}(?:now|today|but|since|no_longer|these_days|current|in_${VERSION}|v\d)`.test(
    after + next,
  );

/** "Previously you called X" tells of the past. "The previously created X" does not. */
function tellsOfThePast(site: CueSite): boolean {
  const { lead, gap, after } = site;
  if (/\byou $/.test(lead)) return !gap.includes(",") && turnsToNow(site);
  if (/^(?:added|introduced) /.test(gap)) return false;
  if (/\b(?:the|a|your|any|have) $/.test(lead) || /\bstill\b/.test(after)) return false;
  return /^(?:(?:\S+ )?, )?[^,]*$/.test(gap);
}

const namesOnly = (site: CueSite): boolean =>
  notNegated(site) &&
  !isPassive(site) &&
  !/\bplan\w* to $/.test(site.lead) &&
  NAMES_ONLY.test(site.gap);

/** "Replace X with your own" fills in a placeholder. */
const namesSuccessor = ({ after }: CueSite): boolean =>
  rule`^(?:${WORD}){0,4}(?:with|for|to|by)_`.test(after) &&
  !rule`^[^.;]*?${START}(?:with|by)_(?:your|whatever|(?:the|an?)_(?:actual|real|appropriate|desired|
    correct|relevant|own|
    (?:${WORD}){1,2}(?:of|to|you|that|where|for)))_`.test(after);

/**
 * "Earlier versions used X" and "on older versions, use X", but not "older versions lack it, so use
 * X".
 */
function tellsOfAnOlderVersion(site: CueSite): boolean {
  const { lead, gap, after } = site;
  if (!notNegated(site) || rule`${RETIRED}|${START}(?:by|to)_$`.test(gap)) return false;
  if (
    rule`(?:^|,_)(?:on|in|for|with|if_you_are_(?:still_)?(?:on|using))_(?:${WORD}){0,2}$`.test(lead)
  )
    return (
      /\b(?:use|uses|call|do|write|is|was|need) /.test(gap + after) &&
      !/\b(?:upgrad|updat|migrat|switch)/.test(gap)
    );
  const tense = gap + (after.split(/[,;—]/)[0] ?? "");
  return PAST_VERB.test(tense) && !rule`${START}with_$|,_${ADVICE}`.test(gap);
}

/** "In v1 you called X; now …", and "In v1 it uses X. In v2, …" */
function contrastsVersions(site: CueSite): boolean {
  const { before, gap, after, next } = site;
  if (/\b(?:by|to|added|introduced) (?:the )?$/.test(gap)) return false;
  const findMajor = (words: string): number =>
    Number(/\bin (?:\S+ ){0,2}?v?(\d+)/.exec(words)?.[1]);
  if (findMajor(after + next) > findMajor(before) && /\bv\d|\bwould /.test(before)) return true;
  return PAST_VERB.test(gap) && !/\bwith (?:the )?$/.test(gap) && turnsToNow(site);
}

/** Ways to show a thing as how it used to be. */
export const OLD_WAYS: LeadingCue[] = [
  {
    stance: "old-way",
    scope: "noun",
    pattern: `«deprecated|deprecates|deprecate|deprecating|obsolete|outdated|legacy|retired|old|
      older|former|
      removed|dropped|discontinued|unsupported|removal_of|deprecation_of»_`,
    example: "It has the {} X.",
    when: namesOnly,
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `«insecure|unsafe|wrong|incorrect»_`,
    example: "It has the {} X.",
    when: namesOnly,
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `(?:^|(?<=v[0-9][^_]*_|[0-9]\\.[0-9x]+_))«drops|removes»_|drops_(?=support)`,
    example: "Acme v8 {} X.",
    when: (site) => namesOnly(site) && !/^(?:\S+ )?(?:from|if|when) /.test(site.after),
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `«replaces|replacing|supersedes|replaced|superseded|away_from|moved_off|away_with|
      got_rid_of|
      eliminates|eliminated|eliminating»_(?!(?:by|with)_)(?:of_)?`,
    example: "This {} X.",
    when: (site) =>
      notNegated(site) && (!/^(?:\S+ )?with /.test(site.after) || namesSuccessor(site)),
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `«successor|replacement|alternative»_(?:to|of|for)_`,
    example: "It is the {} to X.",
    when: notNegated,
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `«stopped»_[a-z]+ing_`,
    example: "We {} shipping X.",
    when: notNegated,
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `«replace|swap|rename|renamed|swapped»_(?:out_)?`,
    example: "Just {} X with a stream.",
    when: namesSuccessor,
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `(?:npm|pip)_«uninstall»_`,
    example: "Run pip {} X.",
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `«remove|delete|drop|uninstall»_`,
    example: "When you upgrade, {} X.",
    when: (site) => notNegated(site) && MIGRATING.test(site.before + site.after + site.next),
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `(?:(?:switch|mov|migrat|chang|renam|upgrad|transition|shift|rais|increas|reduc|lower|
      bump|
      dropp)(?:e|es|ed|ing)?|went|up|down)_(?:${WORD}){0,4}«from|off»_(?:using_)?`,
    example: "We moved {} X to streams.",
    when: ({ before, after }) =>
      /\b(?:migrat|switch|renam)|\b(?:up|down) from/.test(before) ||
      rule`^(?:${WORD}){0,3}to_`.test(after),
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `«still_using|still_on|still_have|still_use|still_calling|are_using|
      are_currently_using|
      were_using|been_using|coming_from»_`,
    example: "If you {} X, switch.",
    when: ({ after }) => rule`${START}(?:migrate|switch|move|replace|rename|remove)_`.test(after),
  },
  {
    stance: "old-way",
    scope: "noun",
    pattern: `^«was»_`,
    example: "Call it stream ({} X).",
    when: ({ after }) => /^(?:\)|in|before|until) /.test(after),
  },
  {
    stance: "old-way",
    scope: "report",
    pattern: `«formerly|previously|originally|historically|in_the_past|back_in|once_called|
      once_known»_`,
    example: "It is a stream, {} X.",
    when: tellsOfThePast,
  },
  {
    stance: "old-way",
    scope: "report",
    pattern: `«used_to»_`,
    example: "You {} call X.",
    when: (site) =>
      !isPassive(site) &&
      !rule`,_${ADVICE}$`.test(site.gap) &&
      (/\b(?:you|we|it|they|people) $/.test(site.lead) ||
        /^(?:be|have) /.test(site.gap) ||
        turnsToNow(site)),
  },
  {
    stance: "old-way",
    scope: "report",
    pattern: `«${OLDER_WORDS}|early»_(?:${WORD})?«version|versions|release|releases|way|approach|
      api|syntax|
      sdk|sdks|name|default|limit»_`,
    example: "The {} {} needed X.",
    when: tellsOfAnOlderVersion,
  },
  {
    stance: "old-way",
    scope: "report",
    pattern: `(?:(?:versions?|releases?)_)?«before|prior_to|until|up_to|older_than|earlier_than»_
      (?:version_)?(?:[a-z]+_)?(?:v[0-9]|[0-9]+[.])[^_]*_`,
    example: "On versions {} 4.8, use X.",
    when: tellsOfAnOlderVersion,
  },
  {
    stance: "old-way",
    scope: "report",
    pattern: `^«in|with|under»_${VERSION}`,
    example: "{} v1 you called X, but not now.",
    when: contrastsVersions,
  },
  {
    stance: "old-way",
    scope: "report",
    pattern: `^«v0|v1|v2|v3|v4|v5»_`,
    example: "Well: {} needed X, but not now.",
    when: contrastsVersions,
  },
  {
    stance: "old-way",
    scope: "report",
    pattern: `(?:(?:some|many|other|several)_|${OLDER})(?:${WORD})?«tutorials|tutorial|guides|guide|
      posts|
      articles|blogs|docs|answers|examples|sources»_`,
    example: "Some {} suggest X, but no.",
    when: ({ gap, before, after, next }) =>
      /\b(?:say|claim|suggest|show|mention|recommend|tell|use|refer|still)/.test(gap) &&
      /\b(?:but|old|outdated|not|no|wrong|ignore|earlier)/.test(before + after + next),
  },
  {
    stance: "old-way",
    scope: "report",
    pattern: `(?:may|might)_(?:have_|still_)?«see|seen|come_across|find|remember»_`,
    example: "You may {} X in older posts.",
    when: ({ after, next }) =>
      rule`${START}(?:${OLDER}|${RETIRED}|no_longer_|never_existed|elsewhere)`.test(after + next),
  },
];
