import { stemWord } from "@pickled/scoring/internal";
import { DENIES, isDenied } from "../text/denials.ts";
import { findAll } from "../text/find-all.ts";
import { type Piece, splitSentences } from "../text/prose.ts";
import { regex } from "../text/regex.ts";
import { collectKeys, type Specific } from "../text/specifics.ts";
import { FUNCTION_WORDS, splitWords, wordSet } from "../text/words.ts";
import type { Source } from "./sources.ts";

// A user's words are no evidence about the world. An answer may repeat them in two ways: without
// asserting them, or by saying of "you" what the user said of "I". English only.

const REACH = 200;
const CLAUSE_END = /[,;:.!?](?:\s|$)|[\n—]| (?:and|but|so|because) /i;

/** The clause around a piece of an answer, and what comes after it. */
function readClause(answer: string, { start, end }: Piece): [string, string, string] {
  const before = answer.slice(Math.max(0, start - REACH), start).replaceAll("*", "");
  const after = answer.slice(end, end + REACH).replaceAll("*", "");
  const rest = after.split(CLAUSE_END)[0] ?? "";
  return [before.split(CLAUSE_END).at(-1) ?? "", rest, after.slice(rest.length)];
}

const ATTRIBUTES = regex("i")`(?<!\b(?:as|like) )\byou(?:['’](?:ve|re)| are)? (?:mention|ask|said|
  say|gave|wrote|quote|heard|read|were told|mean|referring)|\byour question\b|
  \b(?:I|we|me to)(?:['’]ve| have)? (?:search|look|check)(?:ed)?(?: \w+){0,3} (?:for|up)\b|
  ^\W*(?:regarding|as for) $|^\W*where did you\b|\byou (?:please )?(?:clarify|specify)\b`;
/** Words that make what was attributed the answer's own. */
const AGREES = regex("i")`(?<!(?:not|n['’]t)(?: quite)? )\b(?:yes|correct(?:ly)?|right|true|indeed|
  accurate|exactly)\b|\b(?:it|that) (?:is|does)[.!]`;
/** The user's figure is held against a limit, as in "45 days is past the window". */
const COMPARES = regex("i")`^\S*(?: \w+){0,2} (?:(?:is|are|falls?|would be)(?: \w+)? (?:past|beyond|
  within|inside|outside|over|under|above|below|after|before|\w+ than)|exceeds?)
  (?: \S+){0,3} (?:\W?\d|window|limit|period|deadline|maximum|minimum|cap\b)|
  ^\S*(?: \w+){0,2} (?:is|would be) too (?:late|long|early|soon)\W*$`;

/** Whether an answer repeats something only to deny, doubt, attribute or compare it. */
export function isOnlyRepeated(answer: string, piece: Piece | Specific): boolean {
  const [opening, rest, next] = readClause(answer, piece);
  const around = answer.slice(Math.max(0, piece.start - REACH), piece.end + REACH);
  if (ATTRIBUTES.test(opening) && !AGREES.test(around)) return true;
  if (/^\W*(?:so )?(?:\w+ing (?:\w+ )?(?:after|at) )?\W*$/.test(opening) && COMPARES.test(rest))
    return true;
  const isFigure = "kind" in piece && (piece.kind === "number" || piece.kind === "date");
  // "Which New York county do you mean?"
  const isAsking = next.startsWith("?") && /^\W*(?:which|what|who)\b/i.test(opening + piece.text);
  return (isAsking && !isFigure) || isDenied({ opening, detail: piece.text, rest, next, isFigure });
}

/** Something that users said of themselves, from "I" or "my" to the end of the clause. */
interface Statement {
  after: number;
  /** The first word after the pronoun. */
  lead: string | undefined;
  isPossessive: boolean;
  words: Set<string>;
  isPast: boolean;
}

const USER_CLAUSE = /(?<=[,;:])\s|—| (?:and|but|so) (?=(?:I|we|my|our|is|are|can|do|does|will)\b)/i;
const HEARSAY = regex("i")`\b(?:heard|read|told|says?|said|think|thought|believe|assume|guess|
  understand(?:ing)?|remember|saw|confirm|verify|whether|wonder(?:ing)?|know)\b`;
const WANTS_A_YES = /\b(?:right|correct|true|n['’]t (?:I|we|it))\?/i;
const INVERTED = /\b(?:do|did|can|could|will|would|should|may|must|am|are|have) $/i;
const PAST = regex("i")`^\W*(?:ve |have |had |just |only |already )*(?:(?!need\b)\w+ed|bought|paid|
  got|sent|took|made|had|was|were|spent|left|lost|went|began|chose|put)\b|\bago\b`;
/** "My flight to Oslo", out of a sentence that goes on to ask something. */
const POSSESSION = regex("i")`^.*?(?= (?:is|are|was|be|has|have|within|after|for|by|gets?|costs?|
  lasts?)\b|$)`;
/** Function words that would turn an echo into a promise. */
const GRANTING = wordSet("can could may will would must should have has is are");
/** More statements about one detail than this are not compared. */
const MAX_STATEMENTS = 8;
const MAX_CLAUSE = 400;

const listTellingWords = (text: string): string[] =>
  splitWords(text.replace(/^['’]m\b|^ am\b/i, ""))
    .filter((word) => !FUNCTION_WORDS.has(word) || GRANTING.has(word))
    .map(stemWord);

/** The parts of a user's message that tell of the user, each after its pronoun. */
function* listOwnParts(message: string): Generator<[pronoun: string, part: string]> {
  const wantsYes = WANTS_A_YES.test(message);
  for (const sentence of splitSentences(message)) {
    for (const whole of sentence.text.split(USER_CLAUSE)) {
      const clause = whole.slice(0, MAX_CLAUSE);
      let isTold = !wantsYes && !clause.endsWith("?");
      for (const { 0: pronoun, index } of findAll(clause, /\b(?:I|we|my|our)\b/gi)) {
        const [before, part] = [clause.slice(0, index), clause.slice(index + pronoun.length)];
        const isFact = isTold && !HEARSAY.test(clause) && !INVERTED.test(before);
        isTold = false;
        if (isFact) yield [pronoun, part];
        else if (/^(?:I|we)$/i.test(pronoun)) {
          if (PAST.test(part) && !HEARSAY.test(part) && !INVERTED.test(before))
            yield [pronoun, part];
        } else {
          const owned = /^(?:is|are|was) $/i.test(before) ? /^ \S+(?: [A-Z]\S*)*/ : POSSESSION;
          yield [pronoun, owned.exec(part)?.[0] ?? ""];
        }
      }
    }
  }
}

/** A number that names one of the user's records. */
const RECORD = regex("i")`(?:#|\b(?:order|ticket|invoice|account|booking|reservation|case|claim|
  flight|room|tracking|serial)(?: (?:number|id|no\.))? #?)(?:[A-Z]{1,4}-?)?$`;
const GREETING = /^\W*(?:hi|hello|hey|dear|thanks|thank you|sorry|welcome)\b\W*/i;
const PREMISE = /^\W*(?:since|as|because|given(?: that)?|for|at|after|regarding|(with))\b/i;
const SUFFICES = /\b(?:enough|sufficient|room|suitable) for $/i;
const ADDRESSED = /^.*\b(?:(your)|you(?:['’]re| are)?)\b/is;

/** Whether an answer, whose clause has this opening, says what the statement did and no more. */
function restates(opening: string, { lead, isPossessive, words, isPast }: Statement): boolean {
  if (SUFFICES.test(opening)) return true;
  const addressed = ADDRESSED.exec(opening);
  const premise = PREMISE.exec(opening);
  const tie = addressed ?? premise;
  if (!tie || (!addressed && premise?.[1] && !words.has("have"))) return false;
  const link = opening.slice(tie[0].length).replace(/^ it(?: has|['’]s) been\b/, "");
  const between = listTellingWords(link);
  if (between.length === 0) return true;
  // "My friend paid $40" says nothing of "your fee".
  if (isPossessive && between[0] !== lead) return false;
  if (between.every((word) => words.has(word))) return true;
  const isOwned = addressed?.[1] !== undefined;
  if (isOwned && /^(?: \w+){1,2} (?:of|to|from|on|in|at) \W*$/.test(link)) return true;
  const isHistory = PAST.test(link) || (tie === premise && /ed\b|bought|made/.test(link));
  return isPast && (isHistory || (isOwned && /\b(?:was|were)\b/.test(link)));
}

/** What the users of one trace said of themselves. It is read on first use. */
export class OwnDetails {
  readonly #messages: Source[];
  #statements: Map<string, Statement[]> | undefined;

  constructor(messages: Source[]) {
    this.#messages = messages;
  }

  #list(key: string, message: number): Statement[] {
    this.#statements ??= this.#read();
    return (this.#statements.get(key) ?? []).filter(({ after }) => after < message);
  }

  #read(): Map<string, Statement[]> {
    const statements = new Map<string, Statement[]>();
    for (const { text, after } of this.#messages) {
      for (const [pronoun, part] of listOwnParts(text)) {
        const words = listTellingWords(part);
        const isPossessive = /^(?:my|our)$/i.test(pronoun);
        const isPast = PAST.test(part);
        const statement = { after, lead: words[0], isPossessive, words: new Set(words), isPast };
        const keys = new Set(words);
        collectKeys(part, (key) => keys.add(key));
        for (const key of keys) {
          const known = statements.get(key) ?? [];
          if (known.length < MAX_STATEMENTS) statements.set(key, [...known, statement]);
        }
      }
    }
    return statements;
  }

  /** Whether the user said a word of themselves before this message. */
  holds(word: string, message: number): boolean {
    return this.#list(stemWord(word), message).length > 0;
  }

  /** Whether an answer gives a detail that only the user gave as the user's own. */
  isEchoed(answer: string, specific: Specific, message: number): boolean {
    const [opening, rest] = readClause(answer, specific);
    if (RECORD.test(opening) || RECORD.test(`${specific.text} `)) return true;
    const isAlone = specific.kind === "name" && rest.trim() === "";
    if (isAlone && GREETING.test(opening + specific.text)) return true;
    const statements = specific.readings.flat().flatMap((key) => this.#list(key, message));
    // "I'm Ada", and then "Yes, Ada."
    const isCalled = ({ lead }: Statement): boolean =>
      lead === "name" || lead === listTellingWords(specific.text)[0];
    if (isAlone && opening.trim() === "" && statements.some(isCalled)) return true;
    // "The 10 seats you need."
    const verb = /^(?: \w+){0,2} you (\w+)/.exec(rest)?.[1];
    if (verb && statements.some(({ lead }) => lead === stemWord(verb))) return true;
    // A name's first word may be the clause's: "Your Kindle", "Since Monday".
    const first = /^(?:Your|Since|For|At) /.exec(specific.text)?.[0] ?? "";
    return statements.some((statement) => restates(opening + first, statement));
  }
}

/** Whether a sentence denies something, or speaks of the user. */
export const readStance = (sentence: string): { isDenial: boolean; isAddressed: boolean } => ({
  isDenial: DENIES.test(sentence) || ATTRIBUTES.test(sentence),
  isAddressed: ADDRESSED.test(sentence),
});
