import { type ClaimReading, readClaims } from "../claim/read-claims.ts";
import { once } from "../memoize.ts";
import type { Cues } from "../types.ts";
import { type Markdown, toMarkdown } from "./markdown.ts";
import { isHistorical } from "./role.ts";
import { findListingTitle, readStatuses, type Statuses } from "./statuses.ts";
import {
  type Listing,
  listAncestry,
  type Part,
  readStructure,
  type Structure,
  toPlainText,
} from "./structure.ts";
import type { CodeBlock, DocumentOutline, PageRole, Status } from "./types.ts";
import { findOldVersions } from "./versions.ts";

/** A page of docs or, with no `file`, an answer. */
export interface ReadDocumentOptions {
  /** A path or a URL. Its ending tells the format, which is otherwise Markdown. */
  file?: string;
  text: string;
  /** Overrules what the page's path and text suggest. */
  role?: PageRole;
}

/** A page whose readings are each made when first asked for. Lines are the Markdown's, from 0. */
export interface OpenDocument {
  file: string;
  markdown: Markdown;
  text: string;
  /** Where each line starts in `text`. */
  starts(): { first: number }[];
  structure(): Structure;
  statuses(): Statuses;
  claims(): ClaimReading;
  role(): PageRole;
}

export function openDocument(
  { file, text: written, role }: ReadDocumentOptions,
  cues?: Cues,
): OpenDocument {
  const markdown = toMarkdown({ file, text: written });
  const text = markdown.lines.map((line) => line.text).join("\n");
  const structure = once(() => readStructure(markdown));
  const isPast = (): boolean => file !== undefined && isHistorical(file, markdown, structure());
  return {
    file: file ?? "",
    markdown,
    text,
    starts: once(() => {
      let next = 0;
      return markdown.lines.map((line) => {
        const first = next;
        next += line.text.length + 1;
        return { first };
      });
    }),
    structure,
    statuses: once(() => readStatuses(markdown, structure())),
    claims: once(() => readClaims(text, { code: markdown.isCode, cues })),
    role: once(() => role ?? (isPast() ? "historical" : "current")),
  };
}

/** Gives the pages of an old version their role, which only the whole tree shows. */
export function assignRoles<Page extends ReadDocumentOptions>(pages: readonly Page[]): Page[] {
  const old = findOldVersions(pages.map(({ file = "" }) => file));
  return pages.map((page) =>
    !page.role && old.has(page.file ?? "") ? { ...page, role: "historical" } : page,
  );
}

export function listTrail(part: Part): string[] {
  const headings = listAncestry(part).map(({ heading }) => toPlainText(heading));
  return headings.filter((heading, at) => heading !== "" && heading !== headings[at - 1]);
}

/** A line's status by the page's structure, or else by the label or comment that goes with it. */
function judgeCodeLine(document: OpenDocument, at: number): Status {
  const status = document.statuses().lines[at] as Status;
  const text = document.markdown.lines[at]?.text ?? "";
  const start = (document.starts()[at]?.first ?? 0) + text.search(/[^\s>]|$/);
  if (status === "ignored" || text.trim() === "") return status;
  const stance = document.claims().stanceAt({ start, end: start + 1 });
  if (stance === "endorsed") return status === "deprecated" ? status : "current";
  if (status !== "current" || stance === undefined) return status;
  return stance === "old-way" ? "old-version" : "counter-example";
}

function toCodeBlock(document: OpenDocument, listing: Listing): CodeBlock {
  const { first, last, info } = listing;
  const lines = document.markdown.lines.slice(first, last + 1);
  const quote = /^\s*>[\s>]*/.test(document.markdown.lines[first - 1]?.text ?? "");
  const texts = lines.map(({ text }) => (quote ? text.replace(/^(?:\s*>)+/, "") : text));
  const indent = texts.reduce((least, text) => {
    const own = text.search(/\S/);
    return own < 0 ? least : Math.min(least, own);
  }, Infinity);
  const lineStatuses = lines.map((_, at) => judgeCodeLine(document, first + at));
  const ofCode = lineStatuses.filter((_, at) => /^\s*(?!\/\/|\/\*|#\s)\S/.test(texts[at] ?? ""));
  const tabs = document
    .structure()
    .boxes.filter((box) => box.first < first && last <= box.last && /tab(?!s)/.test(box.kind))
    .sort((outer, inner) => outer.first - inner.first);
  const language = document.markdown.isCode
    ? /\w+$/.exec(document.file)
    : /[\w+#-]+/.exec(info.replace(/^\{(?:code[\w-]*|sourcecode)\}|^\[.*|^\w+=.*/, ""));
  return {
    language: language?.[0].toLowerCase() ?? "",
    firstLine: lines[0]?.number ?? 1,
    text: texts.map((text) => text.slice(indent)).join("\n"),
    labels: [...tabs.map(({ title }) => title), findListingTitle(listing)].filter(Boolean),
    status: ofCode.includes("current") ? "current" : (ofCode[0] ?? lineStatuses[0] ?? "current"),
    lineStatuses,
  };
}

/** Reads a page in Markdown, MDX or reStructuredText for its role, sections and code. */
export function readDocument(options: ReadDocumentOptions): DocumentOutline {
  const document = openDocument(options);
  const { parts, listings } = document.structure();
  const findNumber = (at: number): number => document.markdown.lines[at]?.number ?? 1;
  const hasLines = ({ first, last }: Part | Listing): boolean => first <= last;
  return {
    role: document.role(),
    sections: parts.filter(hasLines).map((part, index, all) => ({
      trail: listTrail(part),
      firstLine: index === 0 ? 1 : findNumber(part.first),
      lastLine: index + 1 < all.length ? findNumber(part.last + 1) - 1 : findNumber(part.last),
      status: document.statuses().parts.get(part) ?? "current",
    })),
    codeBlocks: listings.filter(hasLines).map((listing) => toCodeBlock(document, listing)),
  };
}
