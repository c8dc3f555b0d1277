import type { SourceText } from "@pickled/config";
import { createSearch, type Search } from "@pickled/scoring/internal";
import { type Passage, splitPassages } from "./passages.ts";

const WEIGHTS = { text: 1, heading: 1.5, file: 0.3 };

/** A passage that scores under this share of the best one matched only by chance. */
const MIN_SHARE_OF_BEST = 0.25;

export type Searchable = Pick<SourceText, "documents">;

const indexes = new WeakMap<Searchable, Search<Passage>>();

/**
 * The passages that best match the query by BM25, best first. A source is indexed on its first
 * search.
 */
export function searchSource(source: Searchable, query: string, limit: number): Passage[] {
  const search =
    indexes.get(source) ?? createSearch(source.documents.flatMap(splitPassages), WEIGHTS);
  indexes.set(source, search);
  const hits = search(query).slice(0, limit);
  const floor = (hits[0]?.score ?? 0) * MIN_SHARE_OF_BEST;
  return hits.filter(({ score }) => score >= floor).map(({ item }) => item);
}
