import { blockAt } from "../claim/blocks.ts";
import { ASIDE, CODE } from "../claim/page.ts";
import { cutSentence } from "../claim/prose-stance.ts";
import { wordsAt } from "../claim/words.ts";
import type { OpenDocument } from "../document/read-document.ts";
import { findIndexAt } from "../document/statuses.ts";
import { listAncestry, type Part, toPlainText } from "../document/structure.ts";
import { pattern } from "../pattern.ts";
import type { Hit } from "./hits.ts";

const SPEAKS_OF_THE_PAST = pattern("i")`\b(?:deprecat|legacy|obsolete|no longer|previously|formerly|
  discouraged|historical|backwards?[ -]compat|renamed|(?:was|were|been) (?:removed|replaced)|(?:old|older|
  earlier|previous|prior) (?:\w+ )?(?:versions?|releases?|api|syntax|style|way|name)|(?:before|
  prior to|until|up to) (?:\w+ )?v?\d)`;
/** Prose that sets a thing beside another, or tells what happens inside, recommends neither. */
const COMPARES = pattern("i")`\b(?:wraps|internally|under the hood|compared|similar(?:ly)? to|
  than(?= (?:the |using )?[\x60[])|equivalent|same as|unlike|differences? from|replace[sd]?|alias)\b`;
/** Such a page does not teach what it shows: what causes an error, a design, the past. */
const IS_NO_GUIDE = pattern("i")`(?:^|/)(?:errors/|error[-_](?:reference|codes|messages)|
  troubleshoot|contributing|(?:\d+\.)?migration/|
  (?:legacy|rfcs?|adrs?|proposals?|internals|ecosystem|plugin[-_]list)[/.])`;
/** "Starting with `acme@6`" dates something else. */
const DATES = /\b(?:starting (?:with|from|in)|since|as of) (?:§ )?$/;
const IS_SENTENCE_IN_COMMENT = /^\s*(?:\/\/|\/?\*+|#) .*?(?:\b[a-z]+ ){3}/i;
const IS_FILE_ENDING = /^\.[a-z]{2,3}\b/;
const IS_TERM = /^\W*`[^`]+`\W*$/;
const LINK_DEFINITION = /^\s*\[[^\]]+\]: /;
/** An entry in a table of contents. */
const IS_ONLY_A_LINK = /^[\s*+-]*\[[^\]]*\]\([^)]*\)\s*$/;
/** A list item or a table row speaks for itself alone. */
const IS_ITEM = /^\s*(?:[-*+] |\d+[.)] |\|)/;
const NAMES_THE_PAST = /deprecat|obsolete|legacy|outdated|(?<![a-z])old(?![a-z])/i;
const OPENS_SENTENCE = /(?:^|[:—] )(?:(?:the|an?|§|and|or|,) )*$/;
const INSTRUCTS = pattern()`\b(?:us(?:e|ing)|call(?:ing)?|pass(?:ing)?|set(?:ting)?|import(?:ing)?|
  run(?:ning)?|add(?:ing)?|install|invoke|create|define|specify|configure|enable|register|put|write|
  try|like|via|with|through|should|must|can|need|provides?|available|defaults?|is) `;
/** A row of just two names is often an old one beside its successor. */
const MAPS_NAMES = /^[|\s-]*`[^`]+`[\s|→>=-]+`[^`]+`[|\s]*$/;
const HEADS_THE_PAST = pattern("i")`\b(?:legacy|migrating|upgrading|backwards?[ -]compat|
  (?:migrate|upgrade) (?:an? |your |from |existing))`;

/** What the rest of its section and page say of a hit. */
export interface Scope {
  section: Part;
  /** Somewhere in the section, or on the page, the docs warn against this very thing. */
  sectionWarns: boolean;
  pageWarns: boolean;
  /** The section's prose sets it beside another thing, so the rest may only illustrate. */
  sectionCompares: boolean;
  /** The headings above that name it. */
  entries: Hit[];
  /** The section names it below its heading too. */
  isInBody: boolean;
  /** The page is under a version's folder, and most of the source's current pages are not. */
  isSideVersion: () => boolean;
}

/** How many paragraphs open a section, and so speak for all of it. */
const OPENING_PARAGRAPHS = 3;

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

/** A prompt or a rules file shown in a fence is prose, whose denials are not read as such. */
function isFencedProse(document: OpenDocument, line: number): boolean {
  const { listings } = document.structure();
  return (
    /^(?:markdown|md[cx]?|(?:plain)?text|txt|prompt)\b/i.test(
      listings[findIndexAt(listings, line)]?.info ?? "",
    ) && /`[^`]+`/.test(document.markdown.lines[line]?.text ?? "")
  );
}

/** The paragraphs that open a line's section, down to that line, less their code. */
function readOpening(document: OpenDocument, line: number, { first }: Part): string {
  const { paragraphs } = document.structure();
  const { lines } = document.markdown;
  const from = findIndexAt(paragraphs, first) + 1;
  return paragraphs
    .slice(from, from + OPENING_PARAGRAPHS)
    .filter(({ first, last }) => last < line && !IS_ITEM.test(lines[first]?.text ?? ""))
    .flatMap(({ first, last }) => lines.slice(first, Math.min(last, first + 10) + 1))
    .map(({ text }) => toPlainText(text).replace(/`[^`]*`/g, ""))
    .join(" ");
}

/** "In v1, …" on a page that also names v2. */
function namesEarlierVersion({ text: page }: OpenDocument, text: string): boolean {
  const major = /\b(?:in|with|on|for) (?:\w+ )?(?:v|version )(\d{1,2})\b/i.exec(text)?.[1];
  return (
    major !== undefined && new RegExp(`\\b(?:v|version )${Number(major) + 1}\\b`, "i").test(page)
  );
}

export const isName = (phrase: string): boolean =>
  !phrase.includes(" ") && /\p{Ll}\p{Lu}|\w[._]\w/u.test(phrase);

function isCompared({ text, starts }: OpenDocument, { start, end, line }: Hit): boolean {
  const from = Math.max(starts()[line]?.first ?? 0, start - 200);
  return COMPARES.test(text.slice(from, end + 200).split("\n", 1)[0] ?? "");
}

/**
 * Prose that only speaks of a name, where it could tell the reader to use it or say what it does.
 */
function isPassingMention(document: OpenDocument, hit: Hit): boolean {
  if (isCompared(document, hit)) return true;
  const { page } = document.claims();
  const { start, heads, phrase } = hit;
  const isCode = (page.marks[start] ?? 0) & CODE;
  // Outside code, `connect` may be just an English word.
  if (!isCode && /^[a-z]+$/.test(phrase)) return true;
  const after = document.text.slice(hit.end, hit.end + 5);
  if (!isCode && IS_FILE_ENDING.test(after)) return true;
  // Two spaces end a cell in a plain table.
  if (heads || !(isCode || isName(phrase)) || after.startsWith("  ")) return false;
  const opening = Math.max(start - 200, blockAt(page.blocks, start)?.start ?? 0);
  const { before } = cutSentence(wordsAt(page, opening, start), "");
  return DATES.test(before) || (!OPENS_SENTENCE.test(before) && !INSTRUCTS.test(before));
}

export const isComparedInProse = (document: OpenDocument, hit: Hit): boolean =>
  isCompared(document, hit) && !readSurroundings(document, hit.line).isCode;

/** Catches the notice under an entry's name, in markup that is not known here. */
function mayOpenWithNotice({ markdown }: OpenDocument, line: number): boolean {
  const below = markdown.lines.slice(line + 1, line + 8).map(({ text }) => text);
  const end = below.findIndex((text) => /^(?:#|```)/.test(text) || IS_TERM.test(text));
  return /deprecat|obsolete/i.test(below.slice(0, end < 0 ? undefined : end).join());
}

/**
 * Whether anything near a line that puts a misstatement forward suggests that it means the past.
 */
export function hasMixedSigns(document: OpenDocument, hit: Hit, scope: Scope): boolean {
  const { text, isCode } = readSurroundings(document, hit.line);
  const written = document.text.slice(hit.start, hit.end);
  const line = document.markdown.lines[hit.line]?.text ?? "";
  const isInLinkTarget =
    Boolean((document.claims().page.marks[hit.start] ?? 0) & ASIDE) || LINK_DEFINITION.test(line);
  return (
    scope.sectionCompares ||
    scope.entries.some((entry) => mayOpenWithNotice(document, entry.line)) ||
    (IS_TERM.test(line) && mayOpenWithNotice(document, hit.line)) ||
    document.statuses().notices.has(hit.line) ||
    IS_NO_GUIDE.test(document.file) ||
    NAMES_THE_PAST.test(document.file) ||
    scope.isSideVersion() ||
    (!isCode && IS_ONLY_A_LINK.test(line)) ||
    (hit.heads && !scope.isInBody && !line.includes("`")) ||
    SPEAKS_OF_THE_PAST.test(
      readOpening(document, hit.line, scope.section).replaceAll(written, ""),
    ) ||
    (!isCode && MAPS_NAMES.test(toPlainText(line))) ||
    listAncestry(scope.section).some(({ heading }) => HEADS_THE_PAST.test(heading)) ||
    SPEAKS_OF_THE_PAST.test(text.replaceAll(written, "")) ||
    namesEarlierVersion(document, text) ||
    (isCode && (IS_SENTENCE_IN_COMMENT.test(line) || isFencedProse(document, hit.line))) ||
    (document.text[hit.start - 1] === "/" && /^\w+$/.test(written)) ||
    (!isCode && (scope.pageWarns || isPassingMention(document, hit))) ||
    (!isCode && isInLinkTarget && !/[/=]/.test(written))
  );
}
