import { blockAt } from "../claim/blocks.ts";
import { ASIDE, CODE } from "../claim/page.ts";
import { cutSentence } from "../claim/prose-stance.ts";
import { wordsAt } from "../claim/words.ts";
import type { OpenDocument } from "../document/read-document.ts";
import { findIndexAt } from "../document/statuses.ts";
import { listAncestry, type Part, toPlainText } from "../document/structure.ts";
import { splitMatch } from "../match/decide.ts";
import { pattern } from "../pattern.ts";
import type { Match, Place } from "../types.ts";
import { findHits, findPassages, type Hit, listHeadedGroups, toPlace } from "./hits.ts";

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
const SPEAKS_OF_THE_PAST = pattern("i")`\b(?:deprecat|legacy|obsolete|no longer|previously|formerly|
  historical|backwards?[ -]compat|renamed|(?:was|were|been) (?:removed|replaced)|(?:old|older|
  earlier|previous|prior) (?:\w+ )?(?:versions?|releases?|api|syntax|style|way|name)|(?:before|
  prior to|until|up to) (?:\w+ )?v?\d)`;
/** Prose that sets a thing beside another, or tells what happens inside, recommends neither. */
const COMPARES = pattern("i")`\b(?:wraps?|internally|under the hood|than|compared|similar(?:ly)? to|
  equivalent|same as|unlike|replace[sd]?|alias)\b`;
/** A list of errors shows the code that causes each. */
const LISTS_ERRORS = /(?:^|\/)(?:errors\/|error[-_](?:reference|codes|messages)|troubleshoot)/i;
const OPENS_SENTENCE = /(?:^|[:—] )(?:(?:the|an?|§|and|or|,) )*$/;
const INSTRUCTS = pattern()`\b(?:us(?:e|ing)|call(?:ing)?|pass(?:ing)?|set(?:ting)?|import(?:ing)?|
  run(?:ning)?|add(?:ing)?|install|invoke|create|define|specify|configure|enable|register|put|write|
  try|via|with|through|should|must|can|need|provides?|available|defaults?|is) `;
/** A row of just two names is often an old one beside its successor. */
const MAPS_NAMES = /^[|\s-]*`[^`]+`[\s|→>=-]+`[^`]+`[|\s]*$/;
const HEADS_THE_PAST = /\b(?:legacy|migrating|upgrading|backwards?[ -]compat)/i;

/** The paragraph that a line is in or, for code, that line with the paragraph that leads to it. */
function readSurroundings(document: OpenDocument, line: number): { text: string; isCode: boolean } {
  const { paragraphs, listings, parts } = document.structure();
  const listing = listings[findIndexAt(listings, line)];
  const isCode = listing !== undefined && line <= listing.last;
  const paragraph = paragraphs[findIndexAt(paragraphs, line)];
  const bounds = [parts[findIndexAt(parts, line)], listings[findIndexAt(listings, line) - 1]];
  const belongs = isCode
    ? bounds.every((bound) => (bound?.first ?? -1) <= (paragraph?.first ?? -1))
    : line <= (paragraph?.last ?? -1);
  const { lines } = document.markdown;
  const last = Math.min(line + 5, paragraph?.last ?? 0);
  const prose =
    paragraph && belongs ? lines.slice(Math.max(paragraph.first, last - 10), last + 1) : [];
  return {
    isCode,
    text: [lines[line], ...prose].map((one) => toPlainText(one?.text ?? "")).join(" "),
  };
}

/** "In v1, …" on a page that also names v2. */
function namesEarlierVersion({ text: page }: OpenDocument, text: string): boolean {
  const major = /\b(?:in|with|on|for) (?:\w+ )?(?:v|version )(\d{1,2})\b/i.exec(text)?.[1];
  return (
    major !== undefined && new RegExp(`\\b(?:v|version )${Number(major) + 1}\\b`, "i").test(page)
  );
}

/**
 * In code, `preloadedState` is another name than `PreloadedState`. A phrase in one case asks for
 * none.
 */
function isAnotherName({ text, claims }: OpenDocument, { phrase, start, end }: Hit): boolean {
  const written = text.slice(start, end);
  if (written === phrase || written.toLowerCase() !== phrase.toLowerCase()) return false;
  const isName =
    /\p{Ll}\p{Lu}/u.test(phrase) ||
    (/\w[._]\w/.test(phrase) && !/\p{Ll}\p{Lu}/u.test(written) && /\p{Ll}/u.test(written));
  return isName && !phrase.includes(" ") && Boolean((claims().page.marks[start] ?? 0) & CODE);
}

/**
 * Prose that only speaks of a name, where it could tell the reader to use it or say what it does.
 */
function isPassingMention(document: OpenDocument, { start, end, line, heads }: Hit): boolean {
  const { text, claims, starts } = document;
  const lineStart = starts()[line]?.first ?? 0;
  if (
    COMPARES.test(text.slice(Math.max(lineStart, start - 200), end + 200).split("\n", 1)[0] ?? "")
  )
    return true;
  if (heads || !((claims().page.marks[start] ?? 0) & CODE)) return false;
  const opening = Math.max(start - 200, blockAt(claims().page.blocks, start)?.start ?? 0);
  const { before } = cutSentence(wordsAt(claims().page, opening, start), "");
  return !OPENS_SENTENCE.test(before) && !INSTRUCTS.test(before);
}

/**
 * Whether anything near a line that puts a misstatement forward suggests that it means the past.
 */
function hasMixedSigns(document: OpenDocument, hit: Hit, scope: Scope): boolean {
  const { text, isCode } = readSurroundings(document, hit.line);
  const written = document.text.slice(hit.start, hit.end);
  const isInLinkTarget = (document.claims().page.marks[hit.start] ?? 0) & ASIDE;
  return (
    document.statuses().notices.has(hit.line) ||
    LISTS_ERRORS.test(document.file) ||
    (!isCode && MAPS_NAMES.test(toPlainText(document.markdown.lines[hit.line]?.text ?? ""))) ||
    listAncestry(scope.section).some(({ heading }) => HEADS_THE_PAST.test(heading)) ||
    SPEAKS_OF_THE_PAST.test(text.replaceAll(written, "")) ||
    namesEarlierVersion(document, text) ||
    (!isCode && (scope.pageWarns || isPassingMention(document, hit))) ||
    (!isCode && isInLinkTarget > 0 && !/[/=]/.test(written))
  );
}

interface Scope {
  section: Part;
  /** Somewhere in the section, or on the page, the docs warn against this very thing. */
  sectionWarns: boolean;
  pageWarns: boolean;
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
  for (const document of documents) {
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
    for (const section of hits.keys()) {
      const scope = { section, sectionWarns: warning.has(section), pageWarns: warning.size > 0 };
      const counts = (hit: Hit): boolean => hit.reason === "found" && !isAnotherName(document, hit);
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
