import type { SourceText } from "@pickled/config";
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { type Passage, splitPassages } from "./passages.ts";

const STOP_WORDS = new Set(
  `a an and are as at be by can could did do does for from had has have how i if in into is it its me my of on or our
  s should so that the their then there these this to was we were what when where which who why will with would you
  your`.split(/\s+/),
);

/** Scripts that are written without spaces are searched a character at a time. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const WORDS = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]){1,64}`, "gu");

/** A passage that scores under this share of the best one matched only by chance. */
const MIN_SHARE_OF_BEST = 0.25;

/** `maxRetries` is found by that name, and by "max" or "retry". */
function toTerms(word: string): string[] {
  const parts = word.split(/(?<=\p{Ll})(?=\p{Lu})/u);
  return (parts.length > 1 ? [word, ...parts] : parts)
    .map((part) =>
      part
        .toLowerCase()
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, ""),
    )
    .filter((term) => !STOP_WORDS.has(term))
    .map(stemmer);
}

type Search = (query: string) => { passage: Passage; score: number }[];

function buildIndex({ documents }: SourceText): Search {
  const passages = documents.flatMap(splitPassages);
  const terms = new Map<string, string[]>();
  const index = new MiniSearch({
    fields: ["text", "heading", "file"],
    tokenize: (text) => text.match(WORDS) ?? [],
    processTerm: (word) => terms.get(word) ?? terms.set(word, toTerms(word)).get(word),
    searchOptions: { boost: { heading: 1.5, file: 0.3 } },
  });
  index.addAll(passages.map((passage, id) => ({ id, ...passage })));
  return (query) =>
    index
      .search(query)
      .sort((left, right) => right.score - left.score || left.id - right.id)
      .map(({ id, score }) => ({ passage: passages[id] as Passage, score }));
}

const indexes = new WeakMap<SourceText, Search>();

/** The passages that best match the query by BM25, best first. A source is indexed on its first search. */
export function searchSource(source: SourceText, query: string, limit: number): Passage[] {
  const search = indexes.get(source) ?? buildIndex(source);
  indexes.set(source, search);
  const hits = search(query).slice(0, limit);
  const floor = (hits[0]?.score ?? 0) * MIN_SHARE_OF_BEST;
  return hits.filter(({ score }) => score >= floor).map(({ passage }) => passage);
}
