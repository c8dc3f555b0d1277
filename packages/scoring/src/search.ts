import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { once } from "./memoize.ts";

/** An English word's stem, in lower case: "retries" and "retry" share one. */
export const stemWord = (word: string): string => stemmer(word);

const STOP_WORDS = new Set(
  `a an and are as at be by can could did do does for from had has have how i if in into is it its
  me my of on or our s should so that the their then there these this to was we were what when
  where which who why will with would you your`.split(/\s+/),
);

/** Scripts that are written without spaces are searched a character at a time. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const WORDS = `[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]){1,64}`;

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
    .map(stemWord);
}

const compileWords = once(() => new RegExp(WORDS, "gu"));

/** Unicode's tables are slow to load, and most texts have no letter that needs them. */
const splitWords = (text: string): string[] =>
  text.match(/[^\0-\x7f\u2010-\u2027]/.test(text) ? compileWords() : /[A-Za-z\d]{1,64}/g) ?? [];

/** The stems of a text's words, without those that every text has. */
export const listTerms = (text: string): Set<string> => new Set(splitWords(text).flatMap(toTerms));

/** The items that share a word with the query, best first by BM25. `share` is of its words. */
export type Search<Item> = (query: string) => { item: Item; score: number; share: number }[];

/** Indexes the fields of each item that `weights` names. */
export function createSearch<Item extends object>(
  items: readonly Item[],
  weights: { [Field in keyof Item]?: number },
): Search<Item> {
  const terms = new Map<string, string[]>();
  const index = new MiniSearch({
    fields: Object.keys(weights),
    tokenize: splitWords,
    processTerm: (word) => terms.get(word) ?? terms.set(word, toTerms(word)).get(word),
    searchOptions: { boost: weights as Record<string, number> },
  });
  index.addAll(items.map((item, id) => ({ ...item, id })));
  return (query) => {
    const asked = listTerms(query).size;
    return index
      .search(query)
      .sort((left, right) => right.score - left.score || left.id - right.id)
      .map(({ id, score, queryTerms }) => ({
        item: items[id] as Item,
        score,
        share: queryTerms.length / asked,
      }));
  };
}
