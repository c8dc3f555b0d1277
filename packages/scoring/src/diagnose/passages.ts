import type { Span } from "../types.ts";

/** An occurrence that counts, and which required part of the match it meets. */
export interface Hit extends Span {
  group: number;
}

/**
 * Each shortest stretch that has a hit of every group. `gap` runs from its first hit's end to its last one's start.
 * `telling` has its hits, the page's rarest first: in "timeout" and "10 seconds", the figure is the line to correct.
 */
export function* findPassages(hits: Hit[]): Generator<{ telling: Hit[]; gap: number }> {
  const counts = new Map<number, number>();
  for (const { group } of hits) counts.set(group, (counts.get(group) ?? 0) + 1);
  const byRarity = (a: Hit, b: Hit): number =>
    (counts.get(a.group) ?? 0) - (counts.get(b.group) ?? 0);
  // Insertion order keeps the oldest of the latest hits first.
  const latest = new Map<number, Hit>();
  let previous: Hit | undefined;
  for (const hit of hits.toSorted((a, b) => a.start - b.start)) {
    latest.delete(hit.group);
    latest.set(hit.group, hit);
    const [first] = latest.values();
    if (latest.size < counts.size || !first || first === previous) continue;
    previous = first;
    yield { telling: [...latest.values()].sort(byRarity), gap: Math.max(0, hit.start - first.end) };
  }
}
