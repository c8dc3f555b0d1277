import { readClaims } from "../claim/read-claims.ts";
import { splitMatch } from "../match/decide.ts";
import { listMatchEntries } from "../match/kinds.ts";
import type { Reading } from "../match/reading.ts";
import type { Match, SourceDocument } from "../types.ts";
import { nearestLine } from "./nearest-line.ts";
import { findPassages, type Hit } from "./passages.ts";

/** How far apart, in characters, the phrases of one assertion may stand: about a paragraph. */
const PASSAGE_LENGTH = 400;
const MAX_LINE_LENGTH = 200;
const CODE_FILE =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|c|cc|cpp|h|php|sh|sql|json|ya?ml|toml)$/i;

/** A line of a source, counted from 1. */
export interface Place {
  file: string;
  line: number;
}

/** What a source says about one match. */
export interface Findings {
  /** Each passage that holds the whole match. */
  assertions: Place[];
  /** Where the source holds the match best, even with its phrases far apart. Left out where it lacks one. */
  stated?: Place;
  /** The closest that it comes to a match that it lacks: a phrase that is there, or one that was passed over. */
  partly?: Place;
}

/** A source, read with the claim matcher. Each match is looked for once. */
export interface SourceIndex {
  find(match: Match): Findings;
  /** The line that has most in common with a text. */
  nearest(text: string): Place | undefined;
  /** The start of the line at a place. */
  lineAt(place: Place): string;
}

interface Page extends SourceDocument {
  reading?: Reading;
  lineStarts?: number[];
}

function findLineStarts(page: Page): number[] {
  page.lineStarts ??= [
    0,
    ...Array.from(page.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
  ];
  return page.lineStarts;
}

/** A line's text, cut short so that one huge line costs no more than another. */
function readLine(page: Page, line: number): string {
  const { [line - 1]: start = page.text.length, [line]: end = page.text.length } =
    findLineStarts(page);
  return page.text.slice(start, Math.min(end, start + MAX_LINE_LENGTH)).trim();
}

const isHeading = (page: Page, line: number): boolean => /^#{1,6} /.test(readLine(page, line));

function locate(page: Page, offset: number): Place {
  const lineStarts = findLineStarts(page);
  let low = 0;
  let high = lineStarts.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((lineStarts[middle] as number) <= offset) low = middle + 1;
    else high = middle;
  }
  return { file: page.file, line: low };
}

function search(pages: Page[], match: Match): Findings {
  const assertions = new Map<string, Place>();
  const groups = new Set<number>();
  const groupsMet = new Set<number>();
  let best: { place: Place; groups: number; length: number } | undefined;
  let passedOver: Place | undefined;
  for (const page of pages) {
    page.reading ??= readClaims(page.text, {
      code: CODE_FILE.test(page.file) && !page.file.includes("://"),
    });
    const hits: Hit[] = [];
    for (const { group, occurrences } of splitMatch(page.reading, match)) {
      groups.add(group);
      for (const { start, end, reason } of occurrences()) {
        if (reason === "found") hits.push({ group, start, end });
        else if (reason !== "inside-token") passedOver ??= locate(page, start);
      }
    }
    const own = new Set(hits.map(({ group }) => group));
    for (const group of own) groupsMet.add(group);
    for (const { telling, gap } of findPassages(hits)) {
      const places = telling.map(({ start }) => locate(page, start));
      const place = places.find(({ line }) => !isHeading(page, line)) ?? (places[0] as Place);
      if (own.size === groups.size && gap <= PASSAGE_LENGTH)
        assertions.set(`${place.line} ${place.file}`, place);
      if (!best || own.size > best.groups || (own.size === best.groups && gap < best.length)) {
        best = { place, groups: own.size, length: gap };
      }
    }
  }
  if (best && groupsMet.size === groups.size)
    return { assertions: [...assertions.values()], stated: best.place };
  return { assertions: [], partly: passedOver ?? best?.place };
}

/** Prepares a source for questions about what it says. Nothing is read until one is asked. */
export function indexSource(documents: readonly SourceDocument[]): SourceIndex {
  const pages = documents.map(({ file, text }): Page => ({ file, text }));
  const byFile = new Map(pages.map((page) => [page.file, page]));
  const findings = new Map<string, Findings>();
  const nearest = new Map<string, Place | undefined>();
  return {
    find(match: Match): Findings {
      const key = JSON.stringify(listMatchEntries(match));
      if (!findings.has(key)) findings.set(key, search(pages, match));
      return findings.get(key) as Findings;
    },
    nearest(text: string): Place | undefined {
      if (!nearest.has(text)) nearest.set(text, nearestLine(documents, text));
      return nearest.get(text);
    },
    lineAt({ file, line }: Place): string {
      const page = byFile.get(file);
      return page ? readLine(page, line) : "";
    },
  };
}

/** Each line where the source puts a match forward, with all of its phrases within about a paragraph. */
export function findAssertions({ source, match }: { source: SourceIndex; match: Match }): Place[] {
  return source.find(match).assertions;
}
