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
import { afterLast, countWords, rule } from "./words.ts";

/** A sentence around a phrase, as words. */
export interface Sentence {
  before: string;
  after: string;
  /** The sentence that follows, where there is one. */
  next: string;
}

/** Words that deny what follows them. */
interface Cue {
  pattern: RegExp;
  denial: Denial;
  /** `noun`: only the thing named next. `clause`: the rest of the clause. `report`: a clause with its own subject. */
  scope: "noun" | "clause" | "report";
  /** What else must hold, given the words before the cue and those between it and the phrase. */
  when?(lead: string, gap: string, sentence: Sentence): boolean;
}

const MAX_GAP = { noun: 4, clause: 11, report: 16 };
const CLAUSE_END = /(?<![^ ])[;:—(→|] /g;
const TURNS = rule`${START}(?:${TURN}|(?:just|simply|only|now)_(?!${ADVICE}$^)|without_|that_(?:${BE}|${MODAL}|[a-z]+s_.))`;
const REPORT_TURNS = rule`${START}(?:but|so|however|now|today|whereas|instead|though|although|actually|reality|until|because)_`;
const NEW_CLAUSE = rule`${START}(?:${ADVICE}|${BE}|${MODAL}|(?:you|it|we|they|i|there)_)`;
const VERB_FOLLOWS = rule`^(?:${ADVERB})?(?:${BE}|${MODAL}|[a-z]{3,}s_(?:${DETERMINER}|it_|them_|you_|§_))`;
const LIST_GOES_ON = rule`^(?:${WORD}){0,2}(?:,_(?:${WORD}){1,3})*(?:,_)?(?:or|nor|and)_`;
const NOT_A_NOUN = rule`${START}(?:${PREPOSITION}|${BE}|${MODAL}|(?:needed|required|necessary|you|using)_)`;
const NAMING = rule`${START}(?:[a-z]+_)?(?:called|named|like|such_as|including|calls?_to|uses?_of|usages?_of|references?_to|support_for|dependency_on)_`;
const LOSS_FIRST = rule`^(?:${ADVERB}|${BE}|to_|want_|a_|an_)*${LOSS}`;
const PURPOSE = rule`${START}(?!(?:need|have|want|try|able|going|supposed|meant|allowed|possible|necessary|recommended|required|safe|advisable|idea|you|how|way|reason|tempted)_)${WORD}to_(?:use|run|get|start|call|enable|try|access|install)_`;
const CONDITION = rule`${START}(?:if|unless|when|whenever|once|until|why|whether|in_case)_[^,]*$|${START}or_$`;
const RELATIVE = rule`${START}(?!(?:note|remember|sure|means?|so|and|but|is|says?|mind|aware|ensure|that|now|then|because|since|recommend|[a-z]+ly)_)${WORD}(?:that|who|you)_(?:${MODAL}|${BE})?$`;
const NEGATIVE = rule`${START}(?:not|never|no|nothing|none|nobody)_(?!(?:only|just)_)`;
const FAILS = rule`${START}(?:fail(?:s|ed)?|breaks?|crash(?:es)?|throws?|errors?|refuses?|reject(?:s|ed)|denied|dropped|ignored|impossible|useless|hangs?|lost|lose|40[013]|invalid|incomplete)_`;
const MIGRATING = rule`${START}(?:upgrad|migrat|no_longer|deprecat|instead|old_|legacy|v\d|ignored|anymore|obsolete|not_need|replac|renam|and_(?:use|add|install|set)_)`;
const PAST_VERB = rule`${START}(?:was|were|had|would|took|wrote|ran|did|(?!(?:added|introduced|landed|shipped|released|need)_)[a-z]{2,}ed)_`;
const NOW_FOLLOWS = rule`${START}(?:now|today|but|since|no_longer|these_days|current|in_${VERSION}|v\d)`;

const cue = (denial: Denial, scope: Cue["scope"], pattern: RegExp, when?: Cue["when"]): Cue => ({
  pattern: new RegExp(`(?<![^ ])(?:${pattern.source})`, "g"),
  denial,
  scope,
  when,
});
const lastClause = (words: string): string => afterLast(words, /(?<![^ ])(?:,|but|and|so) /g);
const notNegated = (lead: string): boolean => !NEGATIVE.test(lastClause(lead));
const beyond = ({ after, next }: Sentence): string => after + next;

function negates(lead: string, gap: string): boolean {
  if (LOSS_FIRST.test(gap) || CONDITION.test(lead) || /\bno (?:reason|excuse) $/.test(lead)) return false;
  if (
    /^(?:\S+ )?(?:need|have to|require|worry)\S* (?:\S+ )+(?:with|using) (?:the |a )?$/.test(gap) &&
    !/ to (?!worry)/.test(gap)
  )
    return false;
  return !RELATIVE.test(lead) || countWords(gap) <= 1;
}

/** "It works without X" denies X. "It fails without X" and "Without X, …" call for it. */
function doesWithout(lead: string, gap: string, { after }: Sentence): boolean {
  if (LOSS_FIRST.test(gap)) return false;
  const clause = lastClause(lead) + (after.split(/(?<![^ ])(?:[;—]|but|so|and) /)[0] ?? "");
  if (lead === "" || /(?:,|but|because|since) $/.test(lead))
    return /^, (?:\S+ ){1,3}(?:still|works|runs fine)/.test(after);
  return !NEGATIVE.test(clause) && !FAILS.test(clause) && !CONDITION.test(lead);
}

const CUES: Cue[] = [
  cue(
    "doubted",
    "report",
    rule`(?:not_(?:${ADVERB})?(?:sure|certain|know|clear|confirm|verify|tell|say)|unsure|unclear|no_idea)_(?:whether|if|that)_`,
    (lead) => !CONDITION.test(lead),
  ),
  cue(
    "denied",
    "report",
    rule`not_(?:true|the_case|think|believe|mean|assume|expect|claim|imply)_|i_doubt_|no_(?:evidence|guarantee|indication|sign)_|contrary_to_(?=[^,]*$)|(?:false|untrue)_that_`,
  ),
  cue(
    "denied",
    "clause",
    rule`(?:not|never|no_longer|neither|nor|unable_to)_(?!(?:only|just|merely|simply|least|to_mention)_)`,
    negates,
  ),
  cue(
    "denied",
    "clause",
    rule`no_(?:${WORD})?(?:need|reason|way|point|requirement|support|such|mention|option|plans?|concept|notion|equivalent)_(?:to|for|in|of|thing_as)_|(?:removes?|eliminates?|avoids?)_the_need_`,
    (_, gap) => !LOSS_FIRST.test(gap) && !/^not /.test(gap),
  ),
  cue("denied", "clause", rule`(?:nothing|nobody|none_of|no_one|at_no_point|under_no_circumstances)_`, negates),
  cue(
    "denied",
    "noun",
    rule`no_(?!(?:longer|matter|doubt|problem|worries|one)_)|(?:lacks?|lacking|zero(?=_.*(?:need|depend))|free_of)_`,
    (lead, gap) => negates(lead, gap),
  ),
  cue(
    "denied",
    "noun",
    rule`without_(?:[a-z]+ing_(?:to_[a-z]+_|on_|for_)?|the_need_(?:for_|to_[a-z]+_))?`,
    doesWithout,
  ),
  cue(
    "denied",
    "clause",
    rule`(?:instead_of|rather_than|in_place_of|as_opposed_to|in_lieu_of)_`,
    (_, gap) => !LOSS_FIRST.test(gap),
  ),
  cue(
    "denied",
    "noun",
    rule`unlike_|(?:prefer(?:red|able)?|choose|pick|favou?r|recommend(?:ed)?)_(?:${WORD}){0,5}over_|(?:better|safer)_than_|(?:anything|everything|all_${WORD})_?(?:but|except)_|(?:every|all|any)_(?:${WORD}){1,4}except_(?:for_)?`,
    notNegated,
  ),
  cue(
    "warned-against",
    "clause",
    rule`(?:avoid|avoiding(?=_(?:the_)?$)|(?:steer|stay|keep)_(?:well_)?(?:clear|away)|refrain|resist|beware|(?:advises?|recommends?|warns?|cautions?|advised)_against|discourages?|forbids?|prohibits?|disallows?|(?:stop|quit)(?=_[a-z]+ing_))_`,
    (lead) =>
      notNegated(lead) &&
      (!/\bto $/.test(lead) ||
        (/\b(?:try|best|better|want|need|sure|have|ought|advised?|you|is) to $/.test(lead) && !CONDITION.test(lead))),
  ),
  cue(
    "warned-against",
    "noun",
    rule`(?:skip|ignore|forget_about|forget|disregard|ditch|omit|leave_out|get_rid_of)_`,
    (lead, gap) => rule`(?:^|,_|${START}(?:can|should|just|please|and|so|safely)_)$`.test(lead) && !/^to /.test(gap),
  ),
  cue(
    "warned-against",
    "report",
    rule`${BAD_THING}(?:${WORD}){0,4}(?:is|are|that)_|${BE}(?:${ADVERB})?(?:an?_)?(?:${WORD})?(?:${BAD}|${BAD_THING})to_|tempt(?:ing|ed|ation)_|(?:mistakenly|wrongly|incorrectly|erroneously|falsely)_`,
    (lead, gap) => notNegated(lead) && !LOSS_FIRST.test(gap) && !NEGATIVE.test(gap),
  ),
  cue(
    "denied",
    "report",
    rule`(?:might|may|would|could|often|people|users|many)_(?:have_)?(?:expect(?:ed)?|think|assumed?|believe|guess|heard|read_that|been_told)_|despite_(?:what|claims)_(?=[^,]*$)`,
  ),
  cue(
    "old-way",
    "report",
    rule`(?:some|many|other|several|${OLDER}[a-z]*)_?(?:${WORD})?(?:tutorials?|guides?|posts?|articles?|blogs?|docs|answers|examples|sources)_`,
    (_, gap, sentence) =>
      /\b(?:say|claim|suggest|show|mention|recommend|tell|use|refer|still)/.test(gap) &&
      /\b(?:but|old|outdated|not|no|wrong|ignore|earlier)/.test(sentence.before + beyond(sentence)),
  ),
  cue(
    "old-way",
    "noun",
    rule`(?:deprecated|obsolete|outdated|legacy|retired|old|older|former|removed|dropped|discontinued|unsupported|insecure|unsafe|wrong|incorrect|deprecates|drops(?=_support))_`,
    (lead, gap) =>
      notNegated(lead) &&
      !rule`${BE}(?:${ADVERB})*$`.test(lead) &&
      rule`^(?:${DETERMINER}|support_for_|§_|v?\d[^_]*_|(?:and|or|,|option|flag|method|function|name|package|command)_)*$`.test(
        gap,
      ),
  ),
  cue(
    "old-way",
    "noun",
    rule`(?:remove|delete|drop|uninstall)_`,
    (lead, _, sentence) => notNegated(lead) && MIGRATING.test(sentence.before + beyond(sentence)),
  ),
  cue(
    "old-way",
    "noun",
    rule`(?:replaces|replaced(?!_(?:by|with)_)|replacing|supersedes|superseded(?!_by_)|(?:successor|replacement|alternative)_(?:to|of|for)|away_from)_`,
    notNegated,
  ),
  cue("old-way", "noun", rule`(?:replace|swap|rename|renamed|swapped)_(?:out_)?`, (_, __, { after }) =>
    rule`^(?:${WORD}){0,4}(?:with|for|to|by)_`.test(after),
  ),
  cue(
    "old-way",
    "noun",
    rule`(?:(?:switch|mov|migrat|chang|renam|upgrad|transition|shift|rais|increas|reduc|lower|bump|dropp)(?:e|es|ed|ing)?|went|up|down)_(?:${WORD}){0,4}(?:from|off)_(?:using_)?`,
    (lead, _, { before, after }) =>
      /\b(?:migrat|switch|renam)|\b(?:up|down) from/.test(before.slice(lead.length)) ||
      rule`^(?:${WORD}){0,3}to_`.test(after),
  ),
  cue(
    "old-way",
    "report",
    rule`(?:formerly|previously|originally|historically|in_the_past|back_in|once_(?:called|known|named))_`,
    (lead, gap, sentence) =>
      (!/\b(?:the|a|your|any|you|have) $/.test(lead) &&
        (!gap.includes(",") || /^, [^,]*$/.test(gap) || /^\S+ ,[^,]*$/.test(gap)) &&
        !/\bstill\b/.test(sentence.after)) ||
      (/\byou $/.test(lead) && !gap.includes(",") && NOW_FOLLOWS.test(beyond(sentence))),
  ),
  cue(
    "old-way",
    "report",
    rule`used_to_`,
    (lead, gap, sentence) =>
      !rule`${BE}(?:${ADVERB})?$`.test(lead) &&
      (/\b(?:you|we|it|they|people) $/.test(lead) || /^(?:be|have) /.test(gap) || NOW_FOLLOWS.test(beyond(sentence))),
  ),
  cue(
    "old-way",
    "report",
    rule`${OLDER}(?:${WORD})?(?:versions?|releases?|way|approach|api|syntax|sdks?|name|default|limit)_|(?:before|prior_to|until|up_to)_(?:version_)?(?:[a-z]+_)?(?:v\d|\d+\.)[^_]*_`,
    (lead, gap, { after }) =>
      notNegated(lead) &&
      PAST_VERB.test(gap + (after.split(/[,;—]/)[0] ?? "")) &&
      !rule`${RETIRED}|${START}(?:by|with|to)_$|,_${ADVICE}`.test(gap),
  ),
  cue(
    "old-way",
    "report",
    rule`^(?:in|with|under)_${VERSION}|^v\d[^_]*_`,
    (_, gap, sentence) =>
      PAST_VERB.test(gap) &&
      !/\b(?:by|to|with|added|introduced) (?:the )?$/.test(gap) &&
      NOW_FOLLOWS.test(beyond(sentence)),
  ),
  cue(
    "old-way",
    "noun",
    rule`^(?:was|previously|formerly)_`,
    (_, __, { after }) => after.startsWith(")") || /^(?:in|before|until) /.test(after),
  ),
];

/** Whether commas and "and" between a cue and the phrase only join a list of things that it denies together. */
function staysInList(gap: string, after: string): boolean {
  const [, ...rest] = gap.split(/(?<![^ ])(?:, (?:and |or |nor )?|and )/);
  if (rest.length === 0) return true;
  if (rest.some((item) => NEW_CLAUSE.test(item) || countWords(item) > 3) || VERB_FOLLOWS.test(after)) return false;
  if (/, (?:like|such as|including|especially) /.test(gap) || /, (?:\S+ ){0,3}n?or /.test(gap)) return true;
  if (/(?<![^ ])and /.test(gap)) return rule`^(?:${DETERMINER})?$`.test(rest.at(-1) ?? "");
  return LIST_GOES_ON.test(after);
}

function covers({ scope }: Cue, wholeGap: string, after: string): boolean {
  const gap = wholeGap.replace(/^, [^,]+, /, scope === "clause" ? "" : "$&");
  if (scope === "report") return countWords(gap) <= MAX_GAP.report && !REPORT_TURNS.test(gap);
  if (TURNS.test(gap) || PURPOSE.test(gap) || !staysInList(gap, after)) return false;
  const item = afterLast(gap, /(?<![^ ])(?:,|or|nor|and) /g);
  if (scope === "clause") return countWords(item) <= MAX_GAP.clause;
  const noun = item.replace(NAMING, "");
  return countWords(noun) <= MAX_GAP.noun && !NOT_A_NOUN.test(gap.replace(NAMING, "")) && !/§ \S*(?<!§) $/.test(noun);
}

/** The clause that holds the phrase. A bracket that only names what stands before it does not start a new one. */
export function clauseOf({ before, after }: Sentence): string {
  const open = before.replace(/\( [^()]*\) /g, "");
  const apposed = /^(?:(?:, |or |and )+§ )*(?:, etc )?\) /.test(after)
    ? /\( (?:like |such as )?(?:§ (?:, |or |and )+)*$/
    : /$^/;
  return afterLast(open.replace(apposed, "like "), CLAUSE_END);
}

/** Whether the words before a phrase deny it, as in "don't use X". */
export function denialBefore(sentence: Sentence): Denial | undefined {
  const clause = clauseOf(sentence);
  if (clause === "") return undefined;
  for (const one of CUES) {
    one.pattern.lastIndex = 0;
    for (let found = one.pattern.exec(clause); found; found = one.pattern.exec(clause)) {
      const lead = clause.slice(0, found.index);
      const gap = clause.slice(found.index + found[0].length);
      if (!covers(one, gap, sentence.after) || one.when?.(lead, gap, sentence) === false) continue;
      const forbids =
        one.denial === "denied" &&
        /^(?:(?:please )?do |.*\b(?:should|must) )not |^never /.test(lastClause(lead) + found[0]);
      return forbids ? "warned-against" : one.denial;
    }
  }
  return undefined;
}
