import { readFence } from "../document/markdown.ts";
import { findLastUpTo } from "../sorted.ts";
import type { Span } from "../types.ts";

/**
 * A paragraph, heading, list item, table row or line of code. Its span leaves out quote and list
 * markers.
 */
export interface Block extends Span {
  kind: "paragraph" | "heading" | "item" | "row" | "code";
  indent: number;
  afterBlank: boolean;
  /**
   * What introduces this list, table or code: the text just above it, or a nested item's or
   * heading's parent.
   */
  lead?: Block;
  /** A row's header row. */
  header?: Block;
  /** A line of code's listing. */
  listing?: Listing;
  /** A line of code's number in its listing. */
  number?: number;
  previous?: Block;
  next?: Block;
}

/** What the lines of one fenced block share. */
export interface Listing {
  /** What follows the opening fence, a title included. */
  language: string;
  /** Some line starts with `+`. */
  adds: boolean;
  /** How many lines it has so far, blank ones too. */
  lines: number;
  last?: Block;
}

const QUOTE_AND_INDENT = /^(?:[ \t\uFEFF]{0,40}>(?=[ \t>]|$)){0,8}[ \t\uFEFF]*/;
const MARKER = /^(?:#{1,6}|[-*+•]|\d{1,3}[.)])[ \t]+/;
const RULE = /^[-=*_|: \t]{3,}$/;
/** A line this long was probably wrapped, so a capital on the next one starts nothing new. */
const WRAPPED_LENGTH = 60;
const MAX_INFO_LENGTH = 120;

/** Tildes may also open a fence, so they underline only a title that they span. */
const underlines = (line: string, { start, end }: Block): boolean =>
  /^([=~^-])\1{2,}$/.test(line) &&
  line.length >= (/[=-]/.test(line) ? 0 : Math.max(5, end - start));

function continues(previous: Block, previousLine: string, line: string): boolean {
  if (previous.kind !== "paragraph" && previous.kind !== "item") return false;
  if (/:[*_]{0,2}$/.test(previousLine.slice(-3)) || /^\*\*[^*]+\*\*$/.test(previousLine))
    return false;
  if (/^(?:\p{Extended_Pictographic}|[✓✗✘]|\*\*[^*]{1,30}:|\[!)/u.test(line)) return false;
  return previousLine.length >= WRAPPED_LENGTH || !/^[*_]{0,2}\p{Lu}\p{Ll}*[ :'’]/u.test(line);
}

function findLead(block: Block, previous: Block | undefined, parents: Block[]): Block | undefined {
  if (!previous) return undefined;
  if (block.kind === "item") {
    while ((parents.at(-1)?.indent ?? -1) > block.indent) parents.pop();
    const sibling = parents.at(-1)?.indent === block.indent ? parents.pop() : undefined;
    const lead = sibling ? sibling.lead : (parents.at(-1) ?? previous);
    parents.push(block);
    return lead;
  }
  if (block.indent === 0 && !block.listing) parents.length = 0;
  const sameRun = block.listing ? block.listing === previous.listing : block.header !== undefined;
  return sameRun ? previous.lead : previous;
}

/** Enters a heading in the open headings, by level, and gives the one that it stands under. */
function enterHeading(heading: Block, level: number, headings: Block[]): Block | undefined {
  headings.length = level;
  const parent = headings.findLast(Boolean);
  headings[level] = heading;
  return parent;
}

/** Splits Markdown into blocks in one pass. With `code`, the whole text is one listing. */
export function splitBlocks(text: string, code: boolean): Block[] {
  const blocks: Block[] = [];
  const parents: Block[] = [];
  const headings: Block[] = [];
  let listing: Listing | undefined = code ? { language: "file", adds: false, lines: 0 } : undefined;
  let fence = "";
  let previousLine = "";
  let afterBlank = true;

  for (const { 0: whole, index } of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    const raw = whole.trimEnd();
    const indent = (code ? /^\s*/ : QUOTE_AND_INDENT).exec(raw)?.[0].length ?? 0;
    const line = raw.slice(indent);
    const previous = blocks.at(-1);
    if (!listing && previous?.kind === "paragraph" && !afterBlank && underlines(line, previous)) {
      previous.kind = "heading";
      previous.lead = enterHeading(previous, 1 + "=-~^".indexOf(line[0] as string), headings);
      afterBlank = true;
      continue;
    }
    const { ticks = "", info = "", closes } = (!code && readFence(line)) || {};
    if (listing ? closes?.(fence) : ticks) {
      listing = listing
        ? undefined
        : { language: info.slice(0, MAX_INFO_LENGTH).toLowerCase(), adds: false, lines: 0 };
      fence = ticks;
      afterBlank = true;
      continue;
    }
    if (listing) listing.lines++;
    if (line === "" || (!listing && RULE.test(line))) {
      if (previous && !afterBlank && line.includes("|")) previous.kind = "row";
      else afterBlank = true;
      continue;
    }

    const marker = listing ? "" : (MARKER.exec(line)?.[0] ?? "");
    const inTable = previous?.kind === "row" && !afterBlank && line.includes("|");
    let kind: Block["kind"] = "paragraph";
    if (listing) kind = "code";
    else if (marker) kind = marker.startsWith("#") ? "heading" : "item";
    else if (inTable || line.startsWith("|")) kind = "row";

    const end = index + raw.length;
    if (kind === "paragraph" && previous && !afterBlank && continues(previous, previousLine, line))
      previous.end = end;
    else {
      const block: Block = {
        kind,
        start: index + indent + marker.length,
        end,
        indent,
        afterBlank,
        previous,
        listing,
        number: listing?.lines,
      };
      if (kind === "row" && inTable) block.header = previous.header ?? previous;
      block.lead =
        kind === "heading"
          ? enterHeading(block, marker.trim().length, headings)
          : findLead(block, previous, parents);
      if (previous) previous.next = block;
      if (listing) listing.last = block;
      if (listing && /^\+(?!\+)/.test(line)) listing.adds = true;
      blocks.push(block);
    }
    previousLine = line;
    afterBlank = false;
  }
  return blocks;
}

/** The last block that starts at or before an offset. */
export const blockAt = (blocks: Block[], offset: number): Block | undefined =>
  blocks[Math.max(0, findLastUpTo(blocks, "start", offset))];
