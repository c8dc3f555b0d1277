import { findLastUpTo } from "../sorted.ts";
import { hasBadge, readLabel, readVersionLabel, type VersionLabel } from "./labels.ts";
import type { Markdown } from "./markdown.ts";
import { isDeprecationLabel, type Notice, readNotice } from "./notices.ts";
import { findTitle, isPastTitle } from "./role.ts";
import { type Listing, type Part, type Structure, toPlainText } from "./structure.ts";
import { type LineRange, measureIndent, type Status } from "./types.ts";

/** What a page's headings, callouts, tabs and comments say of each of its lines. */
export interface Statuses {
  lines: Status[];
  parts: Map<Part, Status>;
  /** The lines of notices, whose own advice is current. */
  notices: Set<number>;
  /** The lines under the tab, title or comment of a version that the page has a later one of. */
  superseded: LineRange[];
}

interface Page extends Structure {
  texts: string[];
  statuses: Statuses;
}

const IGNORE = /(?:<!--|\{\/\*)\s*pickled-ignore\b.*?(?:-->|\*\/\})|(?:#|\/\/) ?pickled-ignore\b.*/;
const COMMENT_LINE = /^\s*(?:\/\/+|#+|\/\*+|<!--|--)\s*(.{1,60}?)\s*(?:\*\/|-->)?$/;
const MAY_RETIRE = /deprecat|obsolete|removed|no longer|discontinued|superseded/i;
const IS_TAB = /tab|fragment|details|accordion/;
const ITEM = /^\s*(?:[-*+]|\d{1,3}[.)]) /;
/** Notices that name things are each checked against their section, so their number is bounded. */
const MAX_NAMES = 200;
const MAX_NOTICE_LINES = 20;

function mark({ statuses }: Page, { first, last }: LineRange, status: Status): void {
  for (let at = first; at <= last; at++)
    if (statuses.lines[at] === "current" || status === "ignored") statuses.lines[at] = status;
}

function markPart(page: Page, part: Part, status: Status, last = part.end): void {
  if (page.statuses.parts.has(part)) return;
  mark(page, { first: part.first, last }, status);
  for (let at = findIndexAt(page.parts, part.first); at < page.parts.length; at++) {
    const inner = page.parts[at] as Part;
    if (inner.first > last) break;
    page.statuses.parts.set(inner, status);
  }
}

/** The index of the last of some sorted ranges that starts at or before a line, or -1. */
export const findIndexAt = (ranges: readonly { first: number }[], line: number): number =>
  findLastUpTo(ranges, "first", line);

/** The title that follows a fence's language: `title="Before"` or `[v2]`. */
export const findListingTitle = ({ info }: Listing): string =>
  /\b(?:title|label|tab|filename)=["']([^"']*)|\[([^\]]*)\]/.exec(info)?.slice(1).join("") ?? "";

/** A line above a listing that is only a version, as "**v2:**" is. */
function findVersionAbove({ texts }: Page, { first }: Listing): string {
  const above = toPlainText(texts[first - 2] || texts[first - 3] || "");
  return !above.startsWith("#") && readVersionLabel(above) ? above : "";
}

/** Each comment that is a version, with the code down to the next such comment or label. */
function listVersionComments({ texts }: Page, { first, last }: Listing): [LineRange, string][] {
  const found: [LineRange, string][] = [];
  let open: LineRange | undefined;
  for (let at = first; at <= last; at++) {
    const said = COMMENT_LINE.exec(texts[at]?.slice(0, 200) ?? "")?.[1];
    const goesOn = /^[a-z].*\.$/.test(said ?? "");
    if (said && (readVersionLabel(said) || (!goesOn && readLabel(said) === "old-version"))) {
      open = { first: at, last: at };
      found.push([open, said]);
    } else if (said && texts[at - 1]?.trim() === "") open = undefined;
    else if (open) open.last = at;
  }
  return found;
}

/** A version is old where the same page has a label for a later one. */
function markLabels(page: Page): void {
  const tabs = page.boxes.filter(({ kind }) => IS_TAB.test(kind));
  const labelled: [LineRange, string][] = [
    ...tabs.map((box): [LineRange, string] => [box, box.title]),
    ...page.listings.flatMap((listing): [LineRange, string][] => [
      [listing, findListingTitle(listing) || findVersionAbove(page, listing)],
      ...listVersionComments(page, listing),
    ]),
  ];
  const versions: (VersionLabel & LineRange)[] = [];
  for (const [range, label] of labelled) {
    const status = /^before\b/i.test(label) ? "old-version" : readLabel(label);
    if (status) mark(page, range, status);
    const version = readVersionLabel(label);
    if (version) versions.push({ ...range, ...version });
  }
  for (const { heading, first, end, level } of page.parts) {
    const version = level > 1 && readVersionLabel(toPlainText(heading));
    if (version && /v\d|\.x/i.test(heading)) versions.push({ first, last: end, ...version });
  }
  const newest = new Map<string, number>();
  for (const { name, version } of versions)
    newest.set(name, Math.max(version, newest.get(name) ?? 0));
  page.statuses.superseded = versions.filter(
    ({ name, version }) => version < (newest.get(name) ?? 0),
  );
  for (const range of page.statuses.superseded) mark(page, range, "old-version");
}

/** The list item that a paragraph is or stands in, where that item is about a name of its own. */
function findEntry({ paragraphs, texts }: Page, own: LineRange, part: Part): LineRange | undefined {
  const index = findIndexAt(paragraphs, own.first);
  let indent = measureIndent(texts[own.first] ?? "") + 1;
  for (const { first } of paragraphs.slice(Math.max(0, index - 20), index + 1).reverse()) {
    const text = texts[first] ?? "";
    if (first < part.first || measureIndent(text) >= indent) continue;
    indent = measureIndent(text);
    const isStatus = isDeprecationLabel(toPlainText(text.replace(ITEM, "")));
    if ((ITEM.test(text) && !isStatus) || /^\s*\|/.test(text)) return { first, last: own.last };
  }
  return undefined;
}

const findPart = ({ parts }: Page, line: number): Part => parts[findIndexAt(parts, line)] as Part;

const holdsCode = ({ listings }: Page, { first, last }: LineRange): boolean =>
  (listings[findIndexAt(listings, last)]?.first ?? -1) >= first;

/** No code stands between a line and its heading. */
const opensPart = (page: Page, line: number): boolean =>
  !holdsCode(page, { first: findPart(page, line).first, last: line });

function readParagraph(page: Page, { first, last }: LineRange, label = ""): Notice | undefined {
  const lines = page.texts.slice(first, Math.min(last + 1, first + MAX_NOTICE_LINES));
  const markup = lines.map((line) => line.replace(/^[\s>]+/, "").replace(ITEM, "")).join(" ");
  if (!MAY_RETIRE.test(label + markup)) return undefined;
  const text = toPlainText(markup);
  if (text === "" && hasBadge(markup)) return { about: "here" };
  // Under a "Deprecated" label, a text may name its subject and leave the rest unsaid.
  const named = label && !MAY_RETIRE.test(text) && /^(?:The )?`([\w$-]+)(?:\(\))?`/.exec(text)?.[1];
  const heading = toPlainText(findPart(page, first).heading);
  const said = named ? `\`${named}\` is deprecated.` : label + text;
  return readNotice(said, heading, opensPart(page, first));
}

/** Each callout's title with its first paragraph, where the title is a part of the notice. */
function listCalloutLabels(page: Page): Map<LineRange, string> {
  const labels = new Map<LineRange, string>();
  for (const { kind, title, first, last } of page.boxes) {
    const isBare =
      /^(?:deprecat|version-?removed)/.test(kind) || /^\W*deprecat\w+\W*$/i.test(title);
    if (IS_TAB.test(kind) || !(isBare || MAY_RETIRE.test(title))) continue;
    const next = page.paragraphs[findIndexAt(page.paragraphs, first) + 1];
    const body = next && next.first <= last ? next : { first, last: first - 1 };
    labels.set(body, isBare ? "Deprecated. " : `${toPlainText(title)}. `);
  }
  return labels;
}

function markNotices(page: Page): void {
  const labels = listCalloutLabels(page);
  for (const { kind, first, last } of page.boxes) {
    if (!/^version-?changed/.test(kind)) continue;
    for (let at = first; at <= last; at++) page.statuses.notices.add(at);
  }
  let namesLeft = MAX_NAMES;
  for (const range of new Set([...labels.keys(), ...page.paragraphs])) {
    const notice = readParagraph(page, range, labels.get(range));
    if (hasBadge(page.texts[range.first] ?? "")) mark(page, range, "deprecated");
    if (!notice) continue;
    const part = findPart(page, range.first);
    for (let at = range.first; at <= range.last; at++) page.statuses.notices.add(at);
    if (notice.about === "here") {
      const opens = opensPart(page, range.first);
      // After its own example, "this" in a callout means that example.
      const callout = page.boxes.find(
        ({ first, last }) =>
          !opens && last >= range.first && holdsCode(page, { first, last: range.first }),
      );
      const entry = findEntry(page, range, part) ?? callout;
      if (entry) mark(page, entry, "deprecated");
      else markPart(page, part, "deprecated", opens ? part.end : part.last);
    } else if (notice.about === "names" && namesLeft-- > 0) {
      const names = notice.names.join("|").replaceAll("$", "\\$");
      const named = new RegExp(`(?<![\\w$-])(?:${names})(?![\\w$-])`);
      for (let at = part.first; at <= part.last; at++)
        if (named.test(page.texts[at] ?? "")) mark(page, { first: at, last: at }, "deprecated");
    }
  }
}

/** `pickled-ignore` covers its own line or, standing alone, the next line, block or section. */
function markIgnored(page: Page): void {
  const { texts, parts, listings } = page;
  let pending = false;
  let commentEnd: string | undefined;
  for (const [at, text] of texts.entries()) {
    if (text.trim() === "") continue;
    const listing = listings[findIndexAt(listings, at + 1)];
    const inCode = listing !== undefined && listing.first <= at && at <= listing.last;
    const rest = text.includes("pickled-ignore") ? text.replace(IGNORE, "") : text;
    const alone = rest.trim() === "";
    if (pending || rest !== text) {
      const part = parts[findIndexAt(parts, at)];
      if (!alone && part?.first === at && part.level > 0) markPart(page, part, "ignored");
      mark(page, listing?.first === at + 1 ? listing : { first: at, last: at }, "ignored");
    }
    pending = alone;
    // What is commented out is on no page that a reader sees.
    if (!inCode)
      commentEnd ??= /^\s*<!--/.test(text) ? "-->" : /^\s*\{\/\*/.test(text) ? "*/}" : undefined;
    if (!commentEnd) continue;
    const end = text.indexOf(commentEnd);
    if (end < 0 || text.slice(end + 3).trim() === "")
      mark(page, { first: at, last: at }, "ignored");
    if (end >= 0) commentEnd = undefined;
  }
}

export function readStatuses({ lines, frontMatter }: Markdown, structure: Structure): Statuses {
  const texts = lines.map(({ text }) => text);
  const statuses: Statuses = {
    lines: texts.map(() => "current"),
    parts: new Map(),
    notices: new Set(),
    superseded: [],
  };
  const page: Page = { ...structure, texts, statuses };
  const title = findTitle(structure);
  markIgnored(page);
  for (const part of page.parts) {
    const flags = ["status", "badge", "tag"].map((key) => frontMatter.get(key));
    const isFlagged = frontMatter.get("deprecated") === "true" || /deprecated/i.test(flags.join());
    const status = part.level === 0 && isFlagged ? "deprecated" : readLabel(part.heading);
    // What a title says of the past is the page's role, which the config may overrule.
    const isRole =
      status === "old-version" && isPastTitle(title) && toPlainText(part.heading) === title;
    if (status && !isRole) markPart(page, part, status);
  }
  markLabels(page);
  markNotices(page);
  return statuses;
}
