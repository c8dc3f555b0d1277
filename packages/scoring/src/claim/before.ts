import { type CueSite, indexCues, type LeadingCue, lastClause, type Sentence } from "./cues/cue.ts";
import { NEGATIONS } from "./cues/negations.ts";
import { OLD_WAYS } from "./cues/old-ways.ts";
import { WARNINGS } from "./cues/warnings.ts";
import {
  ADVICE,
  BE,
  DETERMINER,
  type Denial,
  MODAL,
  PREPOSITION,
  START,
  TURN,
  WORD,
} from "./vocabulary.ts";
import { afterLast, countWords, dropMatch, rule } from "./words.ts";

const selectCues = indexCues([...NEGATIONS, ...WARNINGS, ...OLD_WAYS], START);

/** The most words that may stand between a cue and the phrase. */
const MAX_GAP = { noun: 4, clause: 11, report: 16 };
const MAX_CUES = 3;
const CLAUSE_END = /(?<![^ ])[;:—(→|] /g;
const TURNS = rule`${START}(?:${TURN}|(?:just|simply|only|now|without)_|that_(?:${BE}|${MODAL}|
  ${WORD}${WORD}))`;
const REPORT_TURNS = rule`${START}(?:but|so|however|now|today|whereas|instead|though|although|
  actually|reality|until|
  because|,_and(?!_§_))_`;
const NEW_CLAUSE = rule`${START}(?:${ADVICE}|${BE}|${MODAL}|(?:you|it|we|they|i|there)_)`;
const VERB_FOLLOWS = rule`^(?:[a-z]+ly_)?(?:${BE}|${MODAL}|[a-z]{3,}s_(?:${DETERMINER}|it_|them_|
  you_|§_))`;
const LIST_GOES_ON = rule`^(?:(?:${WORD})?(?:,_(?:${WORD}){1,3})*,_)?(?:or|nor|and)_|^${WORD},_
  (?:${WORD}){1,2}(?:or|nor)_`;
const NOT_A_NOUN = rule`${START}(?:${PREPOSITION}|${BE}|${MODAL}|(?:needed|required|necessary|you|
  using)_)`;
const NAMING = rule`${START}(?:[a-z]+_)?(?:called|named|like|such_as|including|calls?_to|uses?_of|
  usages?_of|
  references?_to|support_for|dependency_on)_`;
/** "You don't need an account to use X" */
const PURPOSE = rule`${START}(?!(?:need|have|want|try|able|going|supposed|meant|allowed|possible|
  necessary|recommended|
  required|safe|advisable|idea|you|how|way|reason|tempted)_)${WORD}to_(?:use|run|get|start|call|
  enable|try|access|install)_`;
/** "Instead of polling you can use X" */
const NEW_SUBJECT = rule`${START}(?:you|we)_(?:can|should|must|could|will|need)_
  (?:[a-z]+_)?${ADVICE}`;
/** "Stop using the `method` parameter of X" */
const NAMES_OWNER = / (?:parameter|argument|option|attribute|property)s? (?:in|of|on) (?:the )?$/;
const FORBIDS = /^(?:(?:please )?do |.*\b(?:should|must) )not |^never /;

/**
 * Whether commas and "and" between a cue and the phrase only join a list of things that it denies
 * together.
 */
function staysInList(gap: string, { lead, after }: CueSite): boolean {
  const [, ...rest] = gap.split(/(?<![^ ])(?:, (?:and |or |nor )?|and )/);
  if (rest.length === 0) return true;
  if (
    rest.some((item) => NEW_CLAUSE.test(item) || countWords(item) > 3) ||
    VERB_FOLLOWS.test(after)
  )
    return false;
  if (/, (?:like|such as|including|especially) /.test(gap) || /, (?:\S+ ){0,3}n?or /.test(gap))
    return true;
  // "instead of logging it and calling X"
  if (/^\S+ing .*\band \S+ing $/.test(gap)) return true;
  if (/(?<![^ ])and /.test(gap)) return rule`^(?:${DETERMINER})?$`.test(rest.at(-1) ?? "");
  // In "Unlike A, X and Y …" the comma ends the opening phrase.
  return LIST_GOES_ON.test(after) && (lead !== "" || !after.startsWith("and "));
}

/** Whether a cue's scope reaches as far as the phrase. */
function covers({ scope }: LeadingCue, site: CueSite): boolean {
  if (NAMES_OWNER.test(site.gap)) return false;
  if (scope === "report")
    return countWords(site.gap) <= MAX_GAP.report && !REPORT_TURNS.test(site.gap);
  // "Do not, in any case, run X"
  const gap = scope === "clause" ? site.gap.replace(/^, [^,]+, /, "") : site.gap;
  if (TURNS.test(gap) || PURPOSE.test(gap) || NEW_SUBJECT.test(gap) || !staysInList(gap, site))
    return false;
  const item = afterLast(gap, /(?<![^ ])(?:,|or|nor|and) /g);
  if (scope === "clause") return countWords(item) <= MAX_GAP.clause;
  return (
    countWords(dropMatch(item, NAMING)) <= MAX_GAP.noun && !NOT_A_NOUN.test(dropMatch(gap, NAMING))
  );
}

/**
 * The clause that holds the phrase. A bracket that only names what stands before it does not start
 * a new one.
 */
export function findClause({ before, after }: Sentence): string {
  const open = before.replace(/\( [^()]*\) /g, "");
  const namesOnly = /^(?:(?:, |or |and )+§ )*(?:, etc )?\) /.test(after);
  const joined = namesOnly
    ? open.replace(/\( (?:like |such as )?(?:§ (?:, |or |and )+)*$/, "like ")
    : open;
  return afterLast(joined, CLAUSE_END);
}

/**
 * The last few matches, nearest first. A cue further back has too much in its way to reach the
 * phrase.
 */
function nearestMatches(pattern: RegExp, clause: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let found = pattern.exec(clause); found; found = pattern.exec(clause)) matches.push(found);
  return matches.slice(-MAX_CUES).reverse();
}

/** Whether the words before a phrase deny it, as in "don't use X". */
export function denialBefore(sentence: Sentence): Denial | undefined {
  const clause = findClause(sentence);
  if (clause === "") return undefined;
  for (const { cue, pattern } of selectCues(clause)) {
    for (const found of nearestMatches(pattern, clause)) {
      const gap = clause.slice(found.index + found[0].length);
      const site = { ...sentence, lead: clause.slice(0, found.index), gap };
      if (!covers(cue, site) || cue.when?.(site) === false) continue;
      return cue.stance === "denied" && FORBIDS.test(lastClause(site.lead) + found[0])
        ? "warned-against"
        : cue.stance;
    }
  }
  return undefined;
}
