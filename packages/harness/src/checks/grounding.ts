import { stemWord } from "@pickled/scoring/internal";
import { countOf } from "@pickled/system/internal";
import {
  blank,
  splitChunks,
  splitSentences,
  URL_PATTERN,
  withoutCodeBlocks,
} from "../text/prose.ts";
import { collectKeys, SPECIFIC_KINDS, type SpecificKind, specificsIn } from "../text/specifics.ts";
import { FUNCTION_WORDS, splitWords, wordSet } from "../text/words.ts";
import type { Trace } from "../types.ts";
import {
  type Answer,
  type AnswerOptions,
  type Check,
  ENOUGH_FAULTS,
  type Finding,
  judged,
  listAnswers,
  skipped,
  wholeNumber,
} from "./check.ts";
import { Shelf } from "./citations.ts";
import {
  indexSources,
  listSources,
  missing,
  SOURCE_OPTIONS,
  type SourceOptions,
} from "./sources.ts";

/** The answers, with code blocks and citation marks blanked. */
function listClaims(trace: Trace, options?: AnswerOptions): Answer[] {
  const shelf = new Shelf(trace.retrieved_documents);
  return listAnswers(trace, options).map(({ message, text }) => ({
    message,
    text: withoutCodeBlocks(shelf.withoutCitations(text)),
  }));
}

export const specificsGrounded: Check<SourceOptions & { kinds?: readonly SpecificKind[] }> = {
  summary: "Numbers, dates, names and URLs in the answer are in the documents or the question.",
  options: {
    ...SOURCE_OPTIONS,
    kinds: { type: "array", items: { type: "string", enum: SPECIFIC_KINDS }, minItems: 1 },
  },
  run({ trace }, { kinds = SPECIFIC_KINDS, sources = ["documents", "user"], ...options }) {
    const knownAfter = indexSources(listSources(trace, sources), collectKeys);
    const faults: Finding[] = [];
    let count = 0;
    for (const { message, text } of listClaims(trace, options)) {
      for (const chunk of splitChunks(text)) {
        for (const { kind, readings, start, end } of faults.length < ENOUGH_FAULTS
          ? specificsIn(chunk.text)
          : []) {
          if (!kinds.includes(kind)) continue;
          count += 1;
          const after = Math.min(...readings.map((keys) => Math.max(...keys.map(knownAfter))));
          if (after < message) continue;
          const span = { start: chunk.start + start, end: chunk.start + end };
          faults.push({
            reason: `This ${kind === "url" ? "address" : kind} ${missing(after)}`,
            message,
            span,
          });
        }
      }
    }
    if (count === 0)
      return skipped(`The answer states nothing of these kinds: ${kinds.join(", ")}.`);
    return judged(faults, `${countOf(count, "specific")} found in the sources.`);
  },
};

/** Words about the answer or its sources, which no source is expected to hold. */
const FRAMING_WORDS = wordSet(`
  document documents documentation docs source sources context passage provided retrieved says say said states stated
  mentions notes explains short summary answer
`);
/** Sentences that decline, offer help or announce a search claim nothing about the subject. */
const NO_CLAIM =
  /^#|[?？:]\**$|\b(?:let me(?! \w+ (?:out )?that)|feel free|happy to|hope (?:this|that)|I(?:['’]ll| will))\b|\bI(?:['’]m| am| was)? (?:do not|don['’]t|cannot|can['’]t|could not|couldn['’]t|did not|didn['’]t|not able|unable|not sure|sorry|found no)|\b(?:documents?|docs|sources?|context|passages?) (?:\w+ )?(?:do|does)(?: not|n['’]t)|\bno (?:information|mention)\b/i;

/** A list item's number and bold label. */
const LEAD_IN = /^(?:[-*] |\d{1,3}[.)] )?(?:\*\*[^*]{1,40}(?::\*\*|\*\*:))?/;

export const sentenceSupport: Check<SourceOptions & { min_overlap?: number; min_words?: number }> =
  {
    summary: "Enough of each sentence's words are in the sources.",
    options: {
      ...SOURCE_OPTIONS,
      min_overlap: { type: "number", exclusiveMinimum: 0, maximum: 1 },
      min_words: wholeNumber(1),
    },
    run(
      { trace },
      {
        min_overlap: minOverlap = 0.5,
        min_words: minWords = 3,
        sources = ["documents", "user"],
        ...options
      },
    ) {
      const knownAfter = indexSources(listSources(trace, sources), (text, add) => {
        for (const word of new Set(splitWords(text))) add(stemWord(word));
      });
      const faults: Finding[] = [];
      let count = 0;
      for (const { message, text } of listClaims(trace, options)) {
        for (const span of splitSentences(text)) {
          const words = [
            ...new Set(splitWords(blank(span.text, URL_PATTERN).replace(LEAD_IN, ""))),
          ];
          const content = words.filter(
            (word) => !/^\d/.test(word) && !FUNCTION_WORDS.has(word) && !FRAMING_WORDS.has(word),
          );
          if (content.length < minWords || NO_CLAIM.test(span.text)) continue;
          count += 1;
          const supported = content.filter((word) => knownAfter(stemWord(word)) < message).length;
          if (supported / content.length >= minOverlap) continue;
          const share = `${supported} of this sentence's ${content.length} content words`;
          faults.push({
            reason: `The sources hold ${share}, under ${Math.round(minOverlap * 100)}%.`,
            message,
            span,
          });
        }
      }
      if (count === 0)
        return skipped(
          `The answer has no statement of ${countOf(minWords, "content word")} or more.`,
        );
      return judged(faults, `${countOf(count, "sentence")} with enough words from the sources.`);
    },
  };
