import { listTrail, type OpenDocument } from "../document/read-document.ts";
import type { Part } from "../document/structure.ts";
import { once } from "../memoize.ts";
import { createSearch } from "../search.ts";
import type { Place } from "../types.ts";
import { toPlace } from "./hits.ts";
import type { Holding } from "./stated-facts.ts";

/** A section, as the search sees it. */
interface Entry {
  document: OpenDocument;
  section: Part;
  text: string;
  heading: string;
  page: string;
}

const WEIGHTS = { text: 1, heading: 1.5, page: 2 };
/** Nobody should look or write on a page about the past, in a copy or in a deprecated section. */
const PAST_WEIGHT = 0.2;
/**
 * A section that has none of a fact's phrases is a place for it only with this share of its words.
 */
const MIN_SHARE_OF_WORDS = 0.3;
const MAX_CANDIDATES = 50;

function listEntries(document: OpenDocument): Entry[] {
  const name = document.file
    .split("/")
    .slice(-2)
    .join(" ")
    .replace(/\.\w+$/, "");
  return document.structure().parts.map((section) => {
    const trail = listTrail(section);
    const lines = document.markdown.lines.slice(section.first, section.last + 1);
    const text = lines.map((line) => line.text).join("\n");
    return {
      document,
      section,
      text,
      heading: trail.slice(-2).join(" "),
      page: `${name} ${trail[0] ?? ""}`,
    };
  });
}

/** Ranks a source's sections for a text. The index is built when it is first needed. */
export interface Ranker {
  /** Sections that state a fact, the most relevant first. */
  rankStated(stated: [Part, Holding][], query: string): Place[];
  /** The line near which a missing fact belongs. Nothing where no section is about it. */
  findNearest(holdings: Map<Part, Holding>, query: string): Place | undefined;
}

export function createRanker(
  documents: OpenDocument[],
  mayBeOld: (file: string) => boolean,
): Ranker {
  const weighStanding = ({ file, role, statuses }: OpenDocument, line: number): number =>
    role() === "current" && statuses().lines[line] === "current" && !mayBeOld(file)
      ? 1
      : PAST_WEIGHT;
  const search = once(() => createSearch(documents.flatMap(listEntries), WEIGHTS));
  return {
    rankStated(stated, query) {
      const results = stated.length > 1 ? search()(query) : [];
      const scores = new Map(results.map(({ item, score }) => [item.section, score]));
      return stated
        .map(([section, { document, line }]) => ({
          place: toPlace(document, line),
          standing: weighStanding(document, line),
          score: scores.get(section) ?? 0,
        }))
        .sort((a, b) => b.standing - a.standing || b.score - a.score)
        .map(({ place }) => place);
    },
    findNearest(holdings, query) {
      const [best] = search()(query)
        .filter(({ item, share }) => holdings.has(item.section) || share >= MIN_SHARE_OF_WORDS)
        .map(({ item, score }) => ({
          item,
          score: score * (1 + (holdings.get(item.section)?.share ?? 0)),
        }))
        .sort((a, b) => b.score - a.score)
        .slice(0, MAX_CANDIDATES)
        .map(({ item, score }) => ({
          item,
          score: score * weighStanding(item.document, item.section.first),
        }))
        .filter(({ item }) => item.document.role() === "current")
        .sort((a, b) => b.score - a.score);
      if (!best) return undefined;
      const { document, section, text } = best.item;
      const lines = text.split("\n").map((own, at) => ({ text: own, line: section.first + at }));
      return toPlace(
        document,
        createSearch(lines, { text: 1 })(query)[0]?.item.line ?? section.first,
      );
    },
  };
}
