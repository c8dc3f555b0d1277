import { toMarkdown } from "../document/markdown.ts";
import { findIndexAt, readStatuses } from "../document/statuses.ts";
import { readStructure } from "../document/structure.ts";
import { once } from "../memoize.ts";

const MAY_RETIRE = /deprecat|removed|obsolete|legacy|no longer/i;
const MAY_LABEL_VERSIONS = /(?:\/\/|#|["[*]|^) ?(?:\w+ )?v?\d/im;

/** What the structure of a whole text says of a place in it. Few texts need it read. */
export interface Outline {
  headsDeprecatedSection(offset: number): boolean;
  isOldVersion(offset: number): boolean;
}

export function readOutline(text: string): Outline {
  const mayRetire = once(() => MAY_RETIRE.test(text));
  const mayLabel = once(() => MAY_LABEL_VERSIONS.test(text));
  const read = once(() => {
    const markdown = toMarkdown({ text });
    const { parts, superseded } = readStatuses(markdown, readStructure(markdown));
    const toNumber = (at: number): number => markdown.lines[at]?.number ?? 0;
    const old = new Set<number>();
    for (const { first, last } of superseded)
      for (let at = first; at <= last; at++) old.add(toNumber(at));
    const deprecated = [...parts].filter(([, status]) => status === "deprecated");
    return {
      old,
      headings: new Set(deprecated.map(([part]) => toNumber(part.first))),
      ends: Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => ({ first: index })),
    };
  });
  const findLine = (offset: number): number => findIndexAt(read().ends, offset) + 2;
  return {
    headsDeprecatedSection: (offset) => mayRetire() && read().headings.has(findLine(offset)),
    isOldVersion: (offset) => mayLabel() && read().old.has(findLine(offset)),
  };
}
