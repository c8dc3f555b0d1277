import type { Span } from "../types.ts";

/** An occurrence that counts, and which required part of the match it meets. */
export interface Hit extends Span {
  group: number;
}

/** Each shortest stretch that has a hit of every group. `gap` runs from its first hit's end to its last one's start. */
export function* passagesOf(hits: Hit[]): Generator<{ start: number; gap: number }> {
  const groups = new Set(hits.map(({ group }) => group)).size;
  // Insertion order keeps the oldest of the latest hits first.
  const latest = new Map<number, Hit>();
  let previous: Hit | undefined;
  for (const hit of hits.toSorted((a, b) => a.start - b.start)) {
    latest.delete(hit.group);
    latest.set(hit.group, hit);
    const [first] = latest.values();
    if (latest.size < groups || !first || first === previous) continue;
    previous = first;
    yield { start: first.start, gap: Math.max(0, hit.start - first.end) };
  }
}
