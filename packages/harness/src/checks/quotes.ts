import { quantify } from "@pickled/system/internal";
import { findAll } from "../text/find-all.ts";
import { type Piece, toPiece, withoutCode } from "../text/prose.ts";
import { FUNCTION_WORDS, splitWords } from "../text/words.ts";
import { type Check, ENOUGH_FAULTS, judged, listAnswers, skipped, wholeNumber } from "./check.ts";
import { isOnlyRepeated, OwnDetails } from "./echoes.ts";
import {
  dropCopied,
  listSources,
  missing,
  NEVER,
  ONLY_ASKED,
  phrasesKnownAfter,
  SOURCE_OPTIONS,
  type SourceOptions,
} from "./sources.ts";

const QUOTED = new RegExp(
  [
    "“[^“”]{1,5000}”",
    "„[^„“”]{1,5000}[“”]",
    "«[^«»]{1,5000}»",
    "「[^「」]{1,5000}」",
    // A straight mark after a letter or digit closes a quotation or means inches.
    '(?<![\\p{L}\\d])"(?=\\S)(?:[^"\\n]|\\n(?!\\n)){1,5000}"',
    "(?<![\\p{L}\\d])‘(?:[^‘’\\n]|’(?=\\p{L})){1,1000}’(?!\\p{L})",
    "(?<=^|[ (])'(?=\\p{L})(?:[^'\\n]|(?<=\\p{L})'(?=\\p{L})){1,500}(?<=\\S)'(?![\\p{L}\\d])",
  ].join("|"),
  "gu",
);
const BLOCK_QUOTE = /^ {0,3}>.*/gm;
/** A callout or the name of who is quoted, not a quotation. */
const ASIDE = /^[\s>]*(?:[—–]|--|\[!|\*{0,2}(?:note|tip|warning|important|source)\b)/i;
/**
 * What a writer may leave out or change in a faithful quotation: an ellipsis, or a word with
 * brackets in it.
 */
const GAP = /\.\s?\.\s?\.|…|(?<!\p{L})\p{L}{0,30}\[[^[\]]{0,200}\]\p{L}{0,30}/u;

const ELLIPSIS = /\.\s?\.\s?\.|…/;
const NEGATIONS = ["not", "no", "never"];

/** What the source would say if one of the quotation's ellipses stood for a negation alone. */
function negatedReadings(quotation: string): string[][] {
  if (!ELLIPSIS.test(quotation)) return [];
  const parts = quotation
    .split(ELLIPSIS)
    .map(splitWords)
    .filter((part) => part.length > 0);
  return parts
    .slice(1)
    .flatMap((part, index) => NEGATIONS.map((word) => [...(parts[index] ?? []), word, ...part]));
}

function quotationsIn(answer: string): Piece[] {
  const prose = withoutCode(answer);
  const marked = findAll(prose, QUOTED).map(toPiece);
  const blocks = findAll(prose, BLOCK_QUOTE)
    .map(toPiece)
    .filter(({ text }) => !ASIDE.test(text) && !/["“”]/.test(text));
  return [...marked, ...blocks].map((piece) => ({
    ...piece,
    text: answer.slice(piece.start, piece.end),
  }));
}

/** Takes one place for each part, and gives the latest. */
const findLatest = (parts: string[][], places: Iterator<number>): number =>
  parts.reduce((latest) => Math.max(latest, places.next().value ?? -1), -1);

export const quotesVerbatim: Check<SourceOptions & { min_words?: number }> = {
  summary: "Each quotation is in a source, word for word.",
  options: { ...SOURCE_OPTIONS, min_words: wholeNumber(1) },
  run({ trace }, { min_words: minWords = 3, sources, ...options }) {
    const quotations = listAnswers(trace, options).flatMap(({ message, text }) =>
      quotationsIn(text)
        .map((span) => ({
          message,
          span,
          negated: negatedReadings(span.text),
          parts: span.text
            .split(GAP)
            .map(splitWords)
            .filter((part) => part.length > 0),
        }))
        .filter(({ parts }) => parts.reduce((sum, { length }) => sum + length, 0) >= minWords),
    );
    if (quotations.length === 0)
      return skipped(`The answer has no quotation of ${quantify(minWords, "word")} or more.`);
    const phrases = quotations.flatMap(({ parts, negated }) => [...parts, ...negated]);
    const texts = listSources(trace, sources ?? ["documents"]);
    const asked = sources ? [] : listSources(trace, ["user"]);
    const own = new OwnDetails(asked);
    const known = phrasesKnownAfter(phrases, texts).values();
    const doubtful = quotations.flatMap((quotation) => {
      const after = findLatest(quotation.parts, known);
      const isReversed = quotation.negated.filter(() => known.next().value !== NEVER).length > 0;
      return isReversed || after >= quotation.message ? { ...quotation, after, isReversed } : [];
    });
    const inQuestion = phrasesKnownAfter(
      doubtful.flatMap(({ parts }) => parts),
      asked,
    ).values();
    const faults = doubtful.flatMap(({ message, span, parts, after, isReversed }) => {
      const askedAfter = findLatest(parts, inQuestion);
      if (isReversed)
        return { reason: "This quotation's ellipsis leaves out a negation.", message, span };
      if (askedAfter >= message)
        return { reason: `This quotation, word for word, ${missing(after)}`, message, span };
      const isOwn = parts
        .flat()
        .every((word) => FUNCTION_WORDS.has(word) || own.holds(word, message));
      return isOwn || isOnlyRepeated(trace.messages[message]?.content ?? "", span)
        ? []
        : { reason: `This quotation ${ONLY_ASKED}`, message, span };
    });
    return judged(
      dropCopied(faults.slice(0, ENOUGH_FAULTS), trace, texts),
      `${quantify(quotations.length, "quotation")} found word for word.`,
    );
  },
};
