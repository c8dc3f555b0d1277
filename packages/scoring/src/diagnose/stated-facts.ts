import { listTrail, type OpenDocument } from "../document/read-document.ts";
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

/** An import whose path meets the requirement `group`. */
interface Import {
  group: number;
  names: string[];
}

const MAX_IMPORTS = 20;
const MAX_ENTRY_LINES = 100;
const IMPORTS_BEFORE = /\b(?:import|const|let|var) ([^;"']*?)(?:from |= require\()["']$/;
const IS_KEYWORD = /^(?:type|as|import|const)$/;

const listNames = (text: string): string[] => text.match(/[\w$]+/g) ?? [];

/** The names that an import brings, where a hit is its path. */
function listImported({ text }: OpenDocument, { start, end }: Hit): string[] {
  const [before, after] = [text.slice(Math.max(0, start - 300), start), text.slice(end, end + 300)];
  const names = /(?:^|\s)from $/.test(before)
    ? /^ import (\([^)]*|.*)/.exec(after)
    : IMPORTS_BEFORE.exec(/^["']/.test(after) ? before : "");
  return listNames(names?.[1] ?? "").filter((name) => !IS_KEYWORD.test(name));
}

/** A page shows its import once, and that holds for each section that uses what it brings. */
function listImportsUsed(document: OpenDocument, section: Part, imports: Import[]): Import[] {
  if (imports.length === 0) return [];
  const lines = document.markdown.lines.slice(section.first, section.last + 1);
  const used = new Set(
    [...listTrail(section), ...lines.map(({ text }) => text)].flatMap(listNames),
  );
  return imports.filter(({ names }) => names.some((name) => used.has(name)));
}

/**
 * The first line of the entry that holds a line: an outermost list item that opens with a link or,
 * on a historical page, any such item and a link's definition.
 */
function findEntry({ markdown, role }: OpenDocument, line: number): number | undefined {
  const opensEntry = role() === "historical" ? /^[-*+] |^\s*\[[^\]]+\]: / : /^[-*+] +\[[^\]]+\]\(/;
  for (let at = line; at >= Math.max(0, line - MAX_ENTRY_LINES); at--) {
    const text = markdown.lines[at]?.text ?? "";
    if (opensEntry.test(text)) return at;
    if (/^\S/.test(text)) return undefined;
  }
  return undefined;
}

/** The entries of a changelog or a list of links are unrelated, so only the fullest counts. */
function keepOneEntry(document: OpenDocument, hits: Hit[]): Hit[] {
  const entries = new Map<number | undefined, Hit[]>();
  for (const hit of hits) {
    const entry = findEntry(document, hit.line);
    const own = entries.get(entry) ?? [];
    entries.set(entry, own);
    own.push(hit);
  }
  const shared = entries.get(undefined) ?? [];
  const met = new Set(shared.map(({ group }) => group));
  const countAdded = (own: Hit[]): number =>
    new Set(own.map(({ group }) => group).filter((group) => !met.has(group))).size;
  const [fullest = []] = [...entries.values()].sort((a, b) => countAdded(b) - countAdded(a));
  return [...new Set([...shared, ...fullest])];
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
    const imports = [...hits.values()]
      .flat()
      .map((hit) => ({ group: hit.group, names: listImported(document, hit) }))
      .filter(({ names }) => names.length > 0)
      .slice(0, MAX_IMPORTS);
    for (const [section, all] of hits) {
      const own = groups > 1 ? keepOneEntry(document, all) : all;
      const [tightest] = [...findPassages(own)].sort(
        (a, b) => Number(a.telling.heads) - Number(b.telling.heads) || a.gap - b.gap,
      );
      if (!tightest) continue;
      const imported = listImportsUsed(document, section, imports);
      const groupsMet = [...own, ...imported].map(({ group }) => group);
      const met = new Set([...listHeadedGroups(hits, section), ...groupsMet]);
      holdings.set(section, { document, share: met.size / groups, line: tightest.telling.line });
    }
  }
  return holdings;
}
