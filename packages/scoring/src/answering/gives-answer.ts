import { ADVICE, START } from "../claim/vocabulary.ts";
import { rule, toWords } from "../claim/words.ts";
import { listTerms } from "../search.ts";
import { speaksOfItself } from "./clauses.ts";
import { type Clause, listClauses, type Reply } from "./read-reply.ts";

/** Nobody takes longer than this to say that they do not know. */
const MAX_LENGTH = 6000;
/** What a wrapper prints in place of a reply. */
const IS_ERROR = /^\W*(?:\w+ )?\w*error: [^\n]*\s*$/i;
/** Where the question asks for this, a place to look is the answer. */
const ASKS_FOR_PLACE = rule`${START}(?:where|docs|documentation|contact|report|learn|get_(?:help|
  support)|(?:see|list|show|view)_(?:[^_]+_){0,4}(?:commands|subcommands|options|flags|usage|help|
  versions))_`;
/** A disclaimer of one detail leaves the rest of the reply standing. */
const IS_PARTIAL = rule`${START}(?:exact(?:ly)?|precise|for_(?:sure|certain)|not_[^_]+_
  (?:sure|certain)|verify|tested|opinions|beliefs)_`;
const IS_OUTRIGHT = rule`${START}(?:can_not|unable_to|not_able_to)_(?:tell|say|answer|determine|
  give|provide)_`;
const INSTRUCTS = rule`(?:^|,_)(?:you_(?:can|should|could|need_to|must)_)?
  (?!(?:see|check|read|let|keep|do|always|make|reach|send|give|point)_)${ADVICE}`;
const LIMITS = rule`${START}(?:defaults?|supports|supported|not_support)_`;
const TURNS = rule`^(?:but|however|that_said|still|;|—)_(?!.*important_to_)`;

const isOnSubject = ({ kind }: Clause): boolean =>
  kind === "statement" || kind === "detail" || kind === "position";
const leadsIn = ({ words }: Clause): boolean => words.endsWith(": ");

/** Whether what a reply says before its first disclaimer is an answer, and not background. */
function opensWithAnswer(clauses: Clause[], question: string): boolean {
  const lead = clauses.slice(
    0,
    clauses.findIndex(({ kind }) => kind === "disclaimer"),
  );
  const said = lead.filter((one) => isOnSubject(one) && (one.kind === "detail" || !leadsIn(one)));
  if (said.length === 0) return false;
  const isReport = lead.some(({ words }) => speaksOfItself(words));

  const asked = [...listTerms(question)];
  const covered = listTerms(said.map(({ words }) => words).join(""));
  const open = asked.filter((term) => !covered.has(term));
  const disclaimers = clauses.filter(
    ({ kind, words }) => kind === "disclaimer" && !IS_PARTIAL.test(words),
  );
  const disclaimed = listTerms(disclaimers.map(({ sentence }) => sentence).join(""));
  const conceded = open.filter((term) => disclaimed.has(term)).length;
  const instructs = said.some(({ words }) => INSTRUCTS.test(words));
  const isSpecific = instructs || said.some(({ kind }) => kind === "detail");
  if (isSpecific && !isReport) return conceded <= asked.length / 3;
  if (conceded > 0 || disclaimers.some(({ words }) => IS_OUTRIGHT.test(words))) return false;
  // An account of what the docs hold answers only if it is about what was asked.
  return !isReport || instructs || open.length <= asked.length / 2;
}

/** Whether the clause that follows a disclaimer goes on to answer. */
function resumes(disclaimer: Clause, clause: Clause | undefined, next?: Clause): boolean {
  if (!clause || !isOnSubject(clause)) return false;
  if (leadsIn(clause) && !(next && isOnSubject(next))) return false;
  const { kind, joint, words } = clause;
  if (IS_PARTIAL.test(disclaimer.words) || TURNS.test(joint + words)) return true;
  const givesDetail = kind === "detail" && joint === "" && !leadsIn(clause);
  const advice = words.startsWith("to ") ? (next?.words ?? "") : "";
  return givesDetail || INSTRUCTS.test(`${words}, ${advice}`) || LIMITS.test(words);
}

/**
 * Whether a reply shows that it answers. One that disclaims knowledge often runs on, with names and
 * code from other products or other pages, so there an answer counts only in three places: at the
 * start, straight after the disclaimer, or where the writer takes a position.
 */
export function givesAnswer(reply: Reply): boolean {
  const { answer, question = "" } = reply;
  if (answer.length > MAX_LENGTH) return true;
  if (IS_ERROR.test(answer) && !/error|throw|print/i.test(question)) return false;
  const clauses = listClauses(reply);
  if (clauses.some(({ kind }) => kind === "position")) return true;
  if (clauses.some(({ kind }) => kind === "disclaimer"))
    return (
      opensWithAnswer(clauses, question) ||
      clauses.some(
        (one, at) => one.kind === "disclaimer" && resumes(one, clauses[at + 1], clauses[at + 2]),
      )
    );
  const wantsPlace = ASKS_FOR_PLACE.test(toWords(question));
  return clauses.some((one) =>
    one.kind === "referral"
      ? wantsPlace
      : one.kind === "detail" || (isOnSubject(one) && !leadsIn(one)),
  );
}
