import { CODE } from "../claim/page.ts";
import type { OpenDocument } from "../document/read-document.ts";
import { findVersionFolder } from "../document/role.ts";
import { findIndexAt } from "../document/statuses.ts";
import { listAncestry, type Part } from "../document/structure.ts";
import { splitMatch } from "../match/decide.ts";
import { memoize } from "../memoize.ts";
import type { Match, Place } from "../types.ts";
import { findHits, findPassages, type Hit, listHeadedGroups, toPlace } from "./hits.ts";
import { hasMixedSigns, isComparedInProse, isName, type Scope } from "./mixed-signs.ts";

/** The lines of a source that hold a misstatement, by what they do with it. */
export interface StaleLines {
  /** They teach it as current. */
  stale: Place[];
  /** They put it forward, but something near them suggests that they mean the past. */
  doubtful: Place[];
  /** They show it on a page, or in a section, about an earlier version. */
  past: Place[];
  /** They warn against it or say that it is deprecated. Those on current pages come first. */
  warnings: Place[];
}

/** How far apart, in characters, the phrases of one assertion may stand: about a paragraph. */
const PASSAGE_LENGTH = 400;

type IsSpelt = (phrase: string) => boolean;

/**
 * `DOWNLOAD_DELAY` is another name than `download_delay`. Where the source never spells a name as
 * its phrase does, a phrase in one case asks for none.
 */
function isAnotherName({ text, claims }: OpenDocument, hit: Hit, isSpelt: IsSpelt): boolean {
  const { phrase, start, end } = hit;
  const written = text.slice(start, end);
  if (written === phrase || written.toLowerCase() !== phrase.toLowerCase()) return false;
  const isCode = Boolean((claims().page.marks[start] ?? 0) & CODE);
  return isName(phrase) && (isSpelt(phrase) || (isCode && /\p{Ll}\p{Lu}/u.test(phrase)));
}

/** A bare name in the address of another site's page, such as a repository, teaches nothing. */
function isInAddress({ text, claims }: OpenDocument, { start, end }: Hit): boolean {
  return (
    !((claims().page.marks[start] ?? 0) & CODE) &&
    !/[/=.]/.test(text.slice(start, end)) &&
    /https?:\/\/[^\s/]+\/\S*$/.test(text.slice(Math.max(0, start - 200), start))
  );
}

function judgeHit(document: OpenDocument, hit: Hit, scope: Scope): keyof StaleLines | undefined {
  const { lines: statuses, notices } = document.statuses();
  const status = statuses[hit.line];
  if (status === "ignored") return undefined;
  if (document.role() === "historical" || status === "old-version") return "past";
  const isAdvised = !scope.sectionWarns && document.claims().stanceAt(hit) === "endorsed";
  // What a notice tells readers to use instead is current advice, and can go stale in its turn.
  if (isAdvised) return status === "current" || notices.has(hit.line) ? "stale" : "doubtful";
  if (status !== "current") return "warnings";
  return scope.sectionWarns || hasMixedSigns(document, hit, scope) ? "doubtful" : "stale";
}

/** A name that stands before "deprecated" in a notice is warned against, however that is worded. */
function warnsAgainst(document: OpenDocument, { reason, line, end }: Hit): boolean {
  if (reason === "old-way" || reason === "warned-against") return true;
  const { lines, notices, parts } = document.statuses();
  // A section's own status covers what it recommends too, so only an entry's counts here.
  const sections = document.structure().parts;
  const isEntry = !parts.has(sections[findIndexAt(sections, line)] as Part) && !notices.has(line);
  if (isEntry && lines[line] === "deprecated") return true;
  const [rest = ""] = document.text.slice(end, end + 200).split(/\.\s|\n\n/, 1);
  return notices.has(line) && /deprecated|obsolete/i.test(rest);
}

/** The lines at which some hits make up the whole match, with the headings above them. */
function findWholeMatches(own: Hit[], headed: Set<number>, groups: number): Hit[] {
  if (new Set([...headed, ...own.map(({ group }) => group)]).size < groups) return [];
  const needed = own.filter(({ group }) => !headed.has(group));
  if (groups === 1) return own;
  return [...findPassages(needed.length > 0 ? needed : own.filter(({ heads }) => heads))]
    .filter(({ gap }) => gap <= PASSAGE_LENGTH)
    .map(({ telling }) => telling);
}

/** Reads every page for a misstatement, with the claim matcher whatever the match's own is. */
export function findStaleLines(documents: OpenDocument[], match: Match): StaleLines {
  const found: StaleLines = { stale: [], doubtful: [], past: [], warnings: [] };
  const pastWarnings: Place[] = [];
  const isSpelt = memoize((phrase) => documents.some(({ text }) => text.includes(phrase)));
  const isMinority = memoize((folder) => {
    const current = documents.filter(({ role }) => role() === "current");
    const inside = current.filter(({ file }) => findVersionFolder(file) === folder);
    return inside.length < current.length / 2;
  });
  for (const document of documents) {
    const isSideVersion = (): boolean => {
      const folder = findVersionFolder(document.file);
      return folder !== undefined && isMinority(folder);
    };
    const parts = splitMatch(document.claims(), { match });
    const groups = new Set(parts.map(({ group }) => group)).size;
    const hits = findHits(document, parts);
    const findAmong = (section: Part, keep: (hit: Hit) => boolean): Hit[] =>
      findWholeMatches(
        hits.get(section)?.filter(keep) ?? [],
        listHeadedGroups(hits, section),
        groups,
      );
    const warns = (hit: Hit): boolean => warnsAgainst(document, hit);
    const judged = new Map<number, keyof StaleLines | undefined>();
    const warning = new Set<Part>();
    for (const [section, own] of hits) {
      if (!own.some(warns)) continue;
      for (const { line } of findAmong(section, () => true)) {
        if (!own.some((hit) => hit.line === line && warns(hit))) continue;
        if (document.statuses().lines[line] === "ignored") continue;
        judged.set(line, "warnings");
        warning.add(section);
      }
    }
    const counts = (hit: Hit): boolean =>
      hit.reason === "found" &&
      !isAnotherName(document, hit, isSpelt) &&
      !isInAddress(document, hit);
    for (const [section, own] of hits) {
      const sectionCompares = own.some((hit) => isComparedInProse(document, hit));
      const sectionWarns = warning.has(section);
      const entries = listAncestry(section).flatMap(
        (part) => hits.get(part)?.find(({ heads }) => heads) ?? [],
      );
      const pageWarns = warning.size > 0;
      const isInBody = own.some(({ heads }) => !heads);
      const scope = {
        section,
        sectionWarns,
        pageWarns,
        sectionCompares,
        entries,
        isInBody,
        isSideVersion,
      };
      for (const hit of findAmong(section, counts))
        if (!judged.has(hit.line)) judged.set(hit.line, judgeHit(document, hit, scope));
    }
    for (const [line, kind] of [...judged].sort(([a], [b]) => a - b)) {
      const isPastWarning = kind === "warnings" && document.role() === "historical";
      if (kind) (isPastWarning ? pastWarnings : found[kind]).push(toPlace(document, line));
    }
  }
  return { ...found, warnings: [...found.warnings, ...pastWarnings] };
}
