import type { OpenDocument } from "../document/read-document.ts";
import { findIndexAt } from "../document/statuses.ts";
import { listAncestry, type Part, toPlainText } from "../document/structure.ts";
import { pattern } from "../pattern.ts";
import { findListing } from "./evidence.ts";
import type { Hit } from "./hits.ts";

/** The one sign that is read in translations too. */
const SAYS_DEPRECATED = pattern("i")`d[eé]pr[eé]c(?:at|ad|iad|ié)|obsol[eè]t|descontinuad|veraltet|
  przestarza|устаре[лв]|застаріл|非推奨|廃止|[弃棄]用|废弃|廢棄|지원 중단`;
const DATES = pattern("i")`\b(?:legacy|no longer|previously|formerly|
  discouraged|historical|backwards?[ -]compat|renamed|(?:was|were|been) (?:removed|replaced)|(?:old|older|
  earlier|previous|prior) (?:\w+ )?(?:versions?|releases?|api|syntax|style|way|name)|(?:before|
  prior to|until|up to) (?:\w+ )?v?\d)`;
const isOfThePast = (text: string): boolean => SAYS_DEPRECATED.test(text) || DATES.test(text);
/** Prose that sets a thing beside another, or tells what happens inside, recommends neither. */
const COMPARES = pattern("i")`\b(?:wraps|internally|under the hood|compared|similar(?:ly)? to|
  than(?= (?:the |using )?\x60)|equivalent|same as|unlike|differences? from|replace[sd]?|alias)\b`;
/** Such a page does not teach what it shows: what causes an error, a design, the past. */
const IS_NO_GUIDE = pattern("i")`(?:^|/)(?:errors/|error[-_](?:reference|codes|messages)|
  troubleshoot|contributing|(?:\d+\.)?migration/|
  (?:legacy|rfcs?|adrs?|proposals?|designs?|design[-_]docs?|
    internals|ecosystem|plugin[-_]list)[/.])`;
const IS_TERM = /^\W*`[^`]+`\W*$/;
/** A list item or a table row speaks for itself alone. */
const IS_ITEM = /^\s*(?:[-*+] |\d+[.)] |\|)/;
const NAMES_THE_PAST = /deprecat|obsolete|legacy|outdated|(?<![a-z])old(?![a-z])/i;
/** A row of just two names is often an old one beside its successor. */
const MAPS_NAMES = /^[|\s-]*`[^`]+`[\s|→>=-]+`[^`]+`[|\s]*$/;
const HEADS_ANOTHER_WAY = pattern("i")`\b(?:migrating|upgrading|previous|differences?|compar\w+|vs|
  (?:migrate|upgrade) (?:an?|your|from|existing))\b|^(?:\w+ )?(?:v\d[\d.x]*|\d+\.[\d.x]+)$`;

/** How many paragraphs open a section, and so speak for all of it. */
const OPENING_PARAGRAPHS = 3;

/** The paragraph that a line is in or, for code, the one that leads to it. */
function readParagraph(document: OpenDocument, line: number): string {
  const { paragraphs, listings, parts } = document.structure();
  const paragraph = paragraphs[findIndexAt(paragraphs, line)];
  const bounds = [parts[findIndexAt(parts, line)], listings[findIndexAt(listings, line) - 1]];
  const belongs = findListing(document, line)
    ? bounds.every((bound) => (bound?.first ?? -1) <= (paragraph?.first ?? -1))
    : line <= (paragraph?.last ?? -1);
  const { lines } = document.markdown;
  const last = Math.min(line + 5, paragraph?.last ?? 0);
  const prose =
    paragraph && belongs ? lines.slice(Math.max(paragraph.first, last - 10), last + 1) : [];
  return prose.map(({ text }) => toPlainText(text)).join(" ");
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

/** Catches the notice under an entry's name, in markup that is not known here. */
function mayOpenWithNotice({ markdown }: OpenDocument, line: number): boolean {
  const below = markdown.lines.slice(line + 1, line + 8).map(({ text }) => text);
  const end = below.findIndex((text) => /^(?:#|```)/.test(text) || IS_TERM.test(text));
  return SAYS_DEPRECATED.test(below.slice(0, end < 0 ? undefined : end).join());
}

/** A sentence of a hit's paragraph, or of the one that leads to its code, sets it beside another. */
export function isCompared(document: OpenDocument, { start, end, line }: Hit): boolean {
  const written = document.text.slice(start, end);
  return readParagraph(document, line)
    .split(/(?<=[.!?]) /)
    .some((sentence) => sentence.includes(written) && COMPARES.test(sentence));
}

/** Whether a hit's own paragraph, or the notice under it, is about an earlier version. */
export function speaksOfThePast(document: OpenDocument, hit: Hit): boolean {
  const line = document.markdown.lines[hit.line]?.text ?? "";
  const text = `${toPlainText(line)} ${readParagraph(document, hit.line)}`;
  return (
    isOfThePast(text.replaceAll(document.text.slice(hit.start, hit.end), "")) ||
    namesEarlierVersion(document, text) ||
    document.statuses().notices.has(hit.line) ||
    MAPS_NAMES.test(toPlainText(line)) ||
    ((hit.heads || IS_TERM.test(line)) && mayOpenWithNotice(document, hit.line))
  );
}

/** Whether a hit's page or section may be there to show something else than today's way. */
export function standsApart(document: OpenDocument, hit: Hit, section: Part): boolean {
  const written = document.text.slice(hit.start, hit.end);
  const headings = listAncestry(section).map(({ heading }) => heading.replaceAll(written, ""));
  const opening = readOpening(document, hit.line, section).replaceAll(written, "");
  return (
    IS_NO_GUIDE.test(document.file) ||
    NAMES_THE_PAST.test(document.file) ||
    headings.some((heading) => HEADS_ANOTHER_WAY.test(heading)) ||
    [...headings, opening].some(isOfThePast)
  );
}
