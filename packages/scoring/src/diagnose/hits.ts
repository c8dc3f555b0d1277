import type { OpenDocument } from "../document/read-document.ts";
import { findIndexAt } from "../document/statuses.ts";
import { listAncestry, type Part } from "../document/structure.ts";
import type { MatchPart } from "../match/decide.ts";
import type { Occurrence } from "../match/reading.ts";
import type { Place } from "../types.ts";

/** An occurrence on a page. `group` is the requirement of its match that it meets. */
export interface Hit extends Occurrence {
  group: number;
  phrase: string;
  /** An index into the page's lines. */
  line: number;
  /** It stands in a heading or in the page's title. */
  heads: boolean;
}

export function toPlace({ file, markdown }: OpenDocument, line: number): Place {
  return { file, line: markdown.lines[line]?.number ?? 1 };
}

/** Every occurrence of a match's phrases as whole tokens, denied or not, by its section. */
export function findHits(document: OpenDocument, parts: MatchPart[]): Map<Part, Hit[]> {
  const hits = new Map<Part, Hit[]>();
  for (const { group, phrase, occurrences } of parts) {
    for (const occurrence of occurrences()) {
      if (occurrence.reason === "inside-token") continue;
      const line = findIndexAt(document.starts(), occurrence.start);
      const sections = document.structure().parts;
      const section = sections[findIndexAt(sections, line)] as Part;
      const heads =
        section.level > 0
          ? line === section.first
          : line < document.markdown.bodyStart &&
            /^title/.test(document.markdown.lines[line]?.text ?? "");
      const own = hits.get(section) ?? [];
      hits.set(section, own);
      own.push({ ...occurrence, group, phrase, line, heads });
    }
  }
  return hits;
}

/** The requirements that the headings above a section meet for it. */
export function listHeadedGroups(hits: Map<Part, Hit[]>, section: Part): Set<number> {
  const above = listAncestry(section).flatMap((part) => hits.get(part) ?? []);
  return new Set(above.filter(({ heads }) => heads).map(({ group }) => group));
}

/**
 * Each shortest stretch that has a hit of every group, by its most telling hit: in "timeout" and
 * "10 seconds", the rarer figure. `gap` runs from its first hit's end to its last one's start.
 */
export function* findPassages(hits: Hit[]): Generator<{ telling: Hit; gap: number }> {
  const counts = new Map<number, number>();
  for (const { group } of hits) counts.set(group, (counts.get(group) ?? 0) + 1);
  const byTelling = (a: Hit, b: Hit): number =>
    Number(a.heads) - Number(b.heads) || (counts.get(a.group) ?? 0) - (counts.get(b.group) ?? 0);
  // Insertion order keeps the oldest of the latest hits first.
  const latest = new Map<number, Hit>();
  let previous: Hit | undefined;
  for (const hit of hits.toSorted((a, b) => a.start - b.start)) {
    latest.delete(hit.group);
    latest.set(hit.group, hit);
    const [first] = latest.values();
    if (latest.size < counts.size || !first || first === previous) continue;
    previous = first;
    const [telling = hit] = [...latest.values()].sort(byTelling);
    yield { telling, gap: Math.max(0, hit.start - first.end) };
  }
}
