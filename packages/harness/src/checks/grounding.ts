import { stemWord } from "@pickled/scoring/internal";
import { quantify } from "@pickled/system/internal";
import { declines, keepAssertions } from "../text/declining.ts";
import { findAll } from "../text/find-all.ts";
import { FRAMING_WORDS } from "../text/framing.ts";
import {
  blank,
  splitChunks,
  splitSentences,
  URL_PATTERN,
  withoutCodeBlocks,
} from "../text/prose.ts";
import type { Shelf } from "../text/shelf.ts";
import {
  collectKeys,
  SPECIFIC_KINDS,
  type Specific,
  type SpecificKind,
  specificsIn,
} from "../text/specifics.ts";
import { FUNCTION_WORDS, memoize, splitWords } from "../text/words.ts";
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
import { isOnlyRepeated, OwnDetails, readStance } from "./echoes.ts";
import {
  dropCopied,
  indexSources,
  type KeyIndex,
  listSources,
  missing,
  NEVER,
  ONLY_ASKED,
  SOURCE_OPTIONS,
  type SourceOptions,
} from "./sources.ts";

/** The answers, with code blocks and citation marks blanked. */
function listClaims(trace: Trace, shelf: Shelf, options?: AnswerOptions): Answer[] {
  return listAnswers(trace, options).map(({ message, text }) => ({
    message,
    text: withoutCodeBlocks(shelf.withoutCitations(text)),
  }));
}

/** The message after which the indexes hold every key of some reading. */
function findKnownAfter({ readings }: Specific, first: KeyIndex, second?: KeyIndex): number {
  let earliest = NEVER;
  for (const keys of readings) {
    let latest = -1;
    for (const key of keys) latest = Math.max(latest, Math.min(first(key), second?.(key) ?? NEVER));
    earliest = Math.min(earliest, latest);
  }
  return earliest;
}

export const specificsGrounded: Check<SourceOptions & { kinds?: readonly SpecificKind[] }> = {
  summary:
    "Numbers, dates, names and URLs in the answer are in the documents, or are the user's own.",
  options: {
    ...SOURCE_OPTIONS,
    kinds: { type: "array", items: { type: "string", enum: SPECIFIC_KINDS }, minItems: 1 },
  },
  run({ trace, shelf }, { kinds = SPECIFIC_KINDS, sources, ...options }) {
    const trusted = listSources(trace, sources ?? ["documents"]);
    const asked = sources ? [] : listSources(trace, ["user"]);
    const inSources = indexSources(trusted, collectKeys);
    const inQuestion = indexSources(asked, collectKeys);
    const own = new OwnDetails(asked);
    const askedNames = indexSources(asked, (text, add) => {
      for (const { kind, readings } of specificsIn(text))
        if (kind === "name") for (const key of readings[0] ?? []) add(key);
    });
    const askedCounts = indexSources(asked, (text, add) => {
      for (const [count] of findAll(text, /\b(?:zero|two|three)[ -]\w+/gi))
        add(splitWords(count).join(" "));
    });
    const isAsked = (key: string): boolean =>
      key.includes(" ")
        ? askedCounts(key) !== NEVER
        : inSources(key) === NEVER && inQuestion(key) !== NEVER && askedNames(key) !== NEVER;
    const findFault = (specific: Specific, text: string, message: number): string | undefined => {
      if (findKnownAfter(specific, inSources) < message) return undefined;
      const after = findKnownAfter(specific, inSources, inQuestion);
      if (after >= message) return missing(after);
      const isEcho = isOnlyRepeated(text, specific) || own.isEchoed(text, specific, message);
      return isEcho ? undefined : ONLY_ASKED;
    };

    const faults: Finding[] = [];
    let count = 0;
    for (const { message, text } of listClaims(trace, shelf, options)) {
      for (const chunk of splitChunks(text)) {
        for (const specific of faults.length < ENOUGH_FAULTS
          ? specificsIn(chunk.text, isAsked)
          : []) {
          const { kind, start, end } = specific;
          if (!kinds.includes(kind)) continue;
          count += 1;
          const fault = findFault(specific, chunk.text, message);
          if (fault === undefined) continue;
          const span = { start: chunk.start + start, end: chunk.start + end };
          faults.push({
            reason: `This ${kind === "url" ? "address" : kind} ${fault}`,
            message,
            span,
          });
        }
      }
    }
    if (count === 0)
      return skipped(`The answer states nothing of these kinds: ${kinds.join(", ")}.`);
    const found = `${quantify(count, "specific")} found in the sources.`;
    return judged(dropCopied(faults, trace, trusted), found);
  },
};

/** A list item's number and bold label. */
const LEAD_IN = /^(?:[-*] |\d{1,3}[.)] )?(?:\*\*[^*]{1,40}(?::\*\*|\*\*:))?/;

interface SupportOptions extends SourceOptions {
  min_overlap?: number;
  min_words?: number;
}

function listContentWords(sentence: string): string[] {
  return [...new Set(splitWords(blank(sentence, URL_PATTERN).replace(LEAD_IN, "")))].filter(
    (word) => !/^\d/.test(word) && !FUNCTION_WORDS.has(word) && !FRAMING_WORDS.has(word),
  );
}

/** A "yes" with this many words that only the question has is no paraphrase of the sources. */
const MAX_AGREED = 2;

const stem = memoize(stemWord);

function collectStems(text: string, add: (key: string) => void): void {
  for (const word of new Set(splitWords(text))) add(stem(word));
}

export const sentenceSupport: Check<SupportOptions> = {
  summary: "Enough of each sentence's words are in the sources.",
  options: {
    ...SOURCE_OPTIONS,
    min_overlap: { type: "number", exclusiveMinimum: 0, maximum: 1 },
    min_words: wholeNumber(1),
  },
  run({ trace, shelf }, options) {
    const { min_overlap: minOverlap = 0.5, min_words: minWords = 3 } = options;
    const sources = listSources(trace, options.sources ?? ["documents"]);
    const asked = options.sources ? [] : listSources(trace, ["user"]);
    const knownAfter = indexSources(sources, collectStems);
    const askedAfter = indexSources(asked, collectStems);
    const own = new OwnDetails(asked);
    /**
     * The question's words support nothing. They are left out of the count where they only say what
     * a sentence is about: where it adds something from the sources, denies them or echoes the
     * user.
     */
    const dropTopic = (content: string[], sentence: string, message: number): string[] => {
      const isKnown = (word: string): boolean => knownAfter(stem(word)) < message;
      const isAsked = (word: string): boolean => askedAfter(stem(word)) < message;
      const { isDenial, isAddressed } = readStance(sentence);
      const adds = [...content, ...(sentence.match(/\d+/g) ?? [])].some(
        (word) => isKnown(word) && !isAsked(word),
      );
      const isTopic = (word: string): boolean =>
        isAsked(word) && (adds || isDenial || (isAddressed && own.holds(word, message)));
      return content.filter((word) => isKnown(word) || !isTopic(word));
    };
    const faults: Finding[] = [];
    let count = 0;
    let hasDeclined = false;
    for (const { message, text } of listClaims(trace, shelf, options)) {
      const isDeclining = declines(text);
      hasDeclined ||= isDeclining;
      for (const span of faults.length < ENOUGH_FAULTS ? splitSentences(text) : []) {
        const content = listContentWords(keepAssertions(span.text, isDeclining));
        if (content.length < minWords) continue;
        count += 1;
        const supported = content.filter((word) => knownAfter(stem(word)) < message).length;
        const isYes = /^\W*yes\b/i.test(span.text);
        if (supported / content.length >= minOverlap && !isYes) continue;
        const counted = dropTopic(content, span.text, message);
        const { length } = counted;
        const isOnlyAsked = (word: string): boolean =>
          knownAfter(stem(word)) >= message && askedAfter(stem(word)) < message;
        if (isYes && counted.filter(isOnlyAsked).length >= MAX_AGREED) {
          faults.push({ reason: `What this agrees to ${ONLY_ASKED}`, message, span });
          continue;
        }
        if (length === 0 || supported / length >= minOverlap) continue;
        const share = `${supported} of this sentence's ${length} content words`;
        const reason = `The sources hold ${share}, under ${Math.round(minOverlap * 100)}%.`;
        faults.push({ reason, message, span });
      }
    }
    if (count === 0 && hasDeclined) return judged([], "The answer declines, and claims nothing.");
    if (count === 0)
      return skipped(
        `The answer has no statement of ${quantify(minWords, "content word")} or more.`,
      );
    const found = `${quantify(count, "sentence")} with enough words from the sources.`;
    return judged(dropCopied(faults, trace, sources), found);
  },
};
