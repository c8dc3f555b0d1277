import { createSearch } from "../search.ts";
import type { SourceDocument } from "../types.ts";

/** The line that shares most words with a text, rare words counting most. */
export function nearestLine(
  documents: readonly SourceDocument[],
  query: string,
): { file: string; line: number } | undefined {
  const lines = documents.flatMap(({ file, text }) =>
    text.split(/\r\n?|\n/).map((text, index) => ({ text, place: { file, line: index + 1 } })),
  );
  return createSearch(lines, { text: 1 })(query)[0]?.item.place;
}
