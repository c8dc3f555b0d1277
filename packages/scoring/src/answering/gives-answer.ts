import { holdsCue } from "../claim/added-cues.ts";
import { type Block, splitBlocks } from "../claim/blocks.ts";
import { ADVICE, START } from "../claim/vocabulary.ts";
import { rule, toWords } from "../claim/words.ts";
import { pattern } from "../pattern.ts";
import { listTerms } from "../search.ts";
import type { Cues } from "../types.ts";
import { type ClauseKind, classifyClause } from "./clauses.ts";

interface GivesAnswerOptions {
  answer: string;
  question?: string;
  cues?: Cues;
}

/** Nobody takes longer than this to say that they do not know. */
const MAX_LENGTH = 6000;
/** Inline code, a flag, a name as code spells it, or a number. */
const VALUE = pattern("g")`\x60[^\x60]*\x60|(?<![\w-])(?:--[a-z][\w-]*|\w+\(\)|[a-z]+[A-Z]\w*|
  [a-zA-Z]+_\w+|\d(?:[\d.,]*\d)?(?![\w-]))`;
/** Code that only leads to the docs. */
const LOOKS_UP = /--help\b|^`?(?:npm (?:view|info|docs)|man) |README|node_modules\/[\w@<]/;
/** Its "I" and "not" are somebody else's. */
const QUOTATION = /["“][^"“”]{1,100}["”](?=.)/g;
/** What a wrapper prints in place of a reply. */
const IS_ERROR = /^\W*(?:\w+ )?\w*error: [^\n]*\s*$/i;
const YEAR = /^(?:19|20)\d\d$/;
const SENTENCE_END = /(?<=(?:^| )[.!?] )/;
const TURN = pattern()`(?<![^ ])((?:but|however|though|although|that said|[;—]|:(?! $)|
  ,(?= (?:try|use|call|run|which|so) )|(?:and|\()(?= (?:see|check|refer) )) (?:, )?)`;

/** Where the question asks for this, a place to look is the answer. */
const ASKS_FOR_PLACE = rule`${START}(?:where|docs|documentation|contact|report|learn|get_(?:help|
  support)|(?:see|list|show|view)_(?:[^_]+_){0,4}(?:commands|subcommands|options|flags|usage|help|
  versions))_`;
/** A disclaimer of one detail leaves the rest of the reply standing. */
const IS_PARTIAL = rule`${START}(?:exact(?:ly)?|precise|for_(?:sure|certain)|not_[^_]+_
  (?:sure|certain)|verify|tested|opinions|beliefs)_`;
/** What takes a position, and so is more than background: an instruction, a guess or a limit. */
const TAKES_POSITION = rule`^(?:you_(?:can|should|could|need_to|must)_)?
  (?!(?:see|check|read|let|keep|do|always|make|reach)_)${ADVICE}|
  ${START}(?:probably|likely|presumably|defaults?|supports|supported|not_support)_`;
const TURNS = rule`^(?:but|however|that_said|still|;|—)_(?!.*important_to_)`;

/** As words, with § for each name or value that the question does not hold. */
const readWords = (text: string, question: string): string =>
  toWords(
    text
      .replace(VALUE, (value) => {
        if (LOOKS_UP.test(value)) return " docs ";
        const bare = value.replaceAll("`", "");
        return YEAR.test(value) || holdsCue(question, [bare]) ? " it " : " § ";
      })
      .replace(QUOTATION, " it "),
  );

interface Clause {
  words: string;
  kind: ClauseKind;
  /** It comes straight after a disclaimer and a "but". */
  turns?: boolean;
}

function readClauses(
  words: string,
  declining: string[] | undefined,
  hasDisclaimed: boolean,
): Clause[] {
  const clauses: Clause[] = [];
  for (const sentence of words.split(SENTENCE_END)) {
    const parts = sentence.split(TURN);
    for (const [at, part] of parts.entries()) {
      if (at % 2 === 1 || part === "") continue;
      const follows = clauses.at(-1)?.kind === "disclaimer";
      hasDisclaimed ||= follows;
      clauses.push({
        words: part,
        kind: holdsCue(part, declining) ? "disclaimer" : classifyClause(part, hasDisclaimed),
        turns: follows && TURNS.test(`${parts[at - 1]}${part}`),
      });
    }
  }
  return clauses;
}

/** A reply's clauses in order. A line of code is one. */
function* listClauses({ answer, question = "", cues }: GivesAnswerOptions): Generator<Clause> {
  const declining = cues?.declining?.map(toWords);
  const leadsAway = new Set<Block | undefined>();
  let hasDisclaimed = false;
  for (const block of splitBlocks(answer, false)) {
    const text = answer.slice(block.start, block.end);
    // Under "You could check:", each item or line of code is one more place to look.
    if (block.kind !== "paragraph" && leadsAway.has(block.lead)) leadsAway.add(block);
    else if (block.kind === "code") {
      if (LOOKS_UP.test(text)) yield { words: "docs ", kind: "referral" };
      else if (/\w/.test(text)) yield { words: "§ ", kind: "commitment" };
    } else if (block.kind !== "heading" || !block.next) {
      const clauses = readClauses(readWords(text, question), declining, hasDisclaimed);
      yield* clauses;
      hasDisclaimed ||= clauses.some(({ kind }) => kind === "disclaimer");
      const { kind, words = "" } = clauses.at(-1) ?? {};
      if (hasDisclaimed && (kind === "referral" || kind === "aside") && words.endsWith(": "))
        leadsAway.add(block);
    }
  }
}

/**
 * Whether a reply shows that it answers: it must say something about the subject. Background
 * does not count after a disclaimer, nor before one that disclaims what was asked.
 */
export function givesAnswer(options: GivesAnswerOptions): boolean {
  const { answer, question = "" } = options;
  if (answer.length > MAX_LENGTH) return true;
  if (IS_ERROR.test(answer) && !/error|throw|print/i.test(question)) return false;
  const open = listTerms(question);
  const half = open.size / 2;
  let hasStated = false;
  let hasDisclaimed = false;
  for (const { kind, words, turns } of listClauses(options)) {
    if (kind === "commitment") return true;
    if (kind === "referral" && !hasDisclaimed) hasStated ||= ASKS_FOR_PLACE.test(toWords(question));
    if (kind === "disclaimer" && !IS_PARTIAL.test(words)) {
      hasDisclaimed = true;
      const disclaimed = [...listTerms(words)].filter((term) => open.has(term));
      if (disclaimed.length > 0 && disclaimed.length >= half) hasStated = false;
    }
    if (kind !== "statement" || words.endsWith(": ")) continue;
    if (turns || TAKES_POSITION.test(words)) return true;
    if (hasDisclaimed) continue;
    hasStated = true;
    for (const term of listTerms(words)) open.delete(term);
  }
  return hasStated;
}
