import type { OpenDocument } from "../document/read-document.ts";
import type { Part } from "../document/structure.ts";
import { splitMatch } from "../match/decide.ts";
import { readSubstrings } from "../match/substring.ts";
import type { Matcher, Statement } from "../types.ts";
import { findHits, findPassages, type Hit, listHeadedGroups } from "./hits.ts";

/** A section that holds some of a fact's phrases. */
export interface Holding {
  document: OpenDocument;
  /** The share of the fact's requirements that it meets. At 1, it states the fact. */
  share: number;
  /** The line at which it comes closest. */
  line: number;
}

const MAX_IMPORTS = 20;

/** A page shows its import once, and that holds for each of its examples. */
function isImportPath({ text }: OpenDocument, { start, end }: Hit): boolean {
  const before = text.slice(Math.max(0, start - 12), start);
  if (/(?:from |require\()["']$/.test(before)) return /["']/.test(text[end] ?? "");
  return /(?:^|\s)from $/.test(before) && text.startsWith(" import ", end);
}

/**
 * Each section that holds a part of a fact, its headings included. A phrase counts where it would
 * in an answer, so that a section which scores `YES` when an agent repeats it states the fact.
 */
export function findHoldings(
  documents: OpenDocument[],
  fact: Statement,
  matcher: Matcher,
): Map<Part, Holding> {
  const holdings = new Map<Part, Holding>();
  for (const document of documents) {
    const parts = splitMatch(document.claims(), fact);
    if (matcher === "substring") parts.push(...splitMatch(readSubstrings(document.text), fact));
    const groups = new Set(parts.map(({ group }) => group)).size;
    const counts = ({ reason }: Hit): boolean => reason === "found";
    const hits = new Map(
      [...findHits(document, parts)].map(([at, own]) => [at, own.filter(counts)]),
    );
    const imported = [...hits.values()]
      .flat()
      .filter((hit) => isImportPath(document, hit))
      .slice(0, MAX_IMPORTS);
    for (const [section, own] of hits) {
      const [tightest] = [...findPassages(own)].sort(
        (a, b) => Number(a.telling.heads) - Number(b.telling.heads) || a.gap - b.gap,
      );
      if (!tightest) continue;
      const groupsMet = [...own, ...imported].map(({ group }) => group);
      const met = new Set([...listHeadedGroups(hits, section), ...groupsMet]);
      holdings.set(section, { document, share: met.size / groups, line: tightest.telling.line });
    }
  }
  return holdings;
}
