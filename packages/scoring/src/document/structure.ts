import { pattern } from "../pattern.ts";
import { type Markdown, readFence } from "./markdown.ts";
import { type LineRange, measureIndent } from "./types.ts";

/** A heading's own lines. */
export interface Part extends LineRange {
  /** As written, with its badges. The part before the first heading has the page's title. */
  heading: string;
  parent?: Part;
  level: number;
  /** Where its last subsection ends. */
  end: number;
}

/** The lines between two fences. */
export interface Listing extends LineRange {
  info: string;
}

/** A callout, tab, directive or other container. */
export interface Box extends LineRange {
  /** Such as `warning` or `tabitem`. */
  kind: string;
  title: string;
}

export interface Structure {
  parts: Part[];
  listings: Listing[];
  boxes: Box[];
  /** Runs of prose. A list item, a table row and a container's mark each start one. */
  paragraphs: LineRange[];
}

const HEADING = /^ {0,3}(#{1,6})[ \t]+(.*)/;
const MARKED_BOX = /^(?::{3,}|\/{3,}|::(?=[a-z]|$)) ?\{?([\w-]*)\}?[ |[]*(.*?)\]?$/;
/** Components, shortcodes and template tags, with no text beside them. */
const ONLY_TAGS = /^(?:<\/?[A-Z][^<>]*>\s*)+$|^\{(?:\{[<%]|%)(?! ?deprecated)[^{}]*\}\}?$/;
const INDENTED_BOX = /^(?:(?:!!!|\?\?\?\+?) *([\w-]*)|===[!+]?) *"?(.*?)"?$/;
const TAG = pattern("g")`(?:<|\{%-? ?|\{\{[<%] ?)(\/|end)?([A-Z][\w.]*|details|div|tab|
  hint)\b([^<>]{0,400}?)(\/?)(?:>|%\})`;
const TITLE =
  /\b(?:label|title|name)=\{?["']([^"']*)|\b(?:value|type|class)=\{?["']([^"']*)|^ "([^"]*)/g;
const STARTS_PARAGRAPH = /^(?:[-*+] |\d{1,3}[.)] |\|)/;
/** Containers nested deeper are taken for text, which bounds the work on any page. */
const MAX_DEPTH = 32;

function readTitle(attributes: string): string {
  const found = [...attributes.matchAll(TITLE)];
  return found.find((one) => one[1])?.[1] ?? found[0]?.[2] ?? found[0]?.[3] ?? "";
}

/** Follows containers in each of the ways that docs tools write them. One left open is none. */
function trackBoxes(boxes: Box[]): (line: string, at: number) => boolean {
  const byIndent: { box: Box; indent: number }[] = [];
  const byMark: Box[] = [];
  const byTag: Box[] = [];
  function open(stack: Box[], first: number, kind: string, title: string): void {
    if (stack.push({ first, last: first, kind: kind.toLowerCase(), title }) > MAX_DEPTH)
      stack.shift();
  }
  function close(stack: Box[], index: number, last: number): void {
    const [box] = index < 0 ? [] : stack.splice(index);
    if (box) boxes.push({ ...box, last });
  }
  return (line, at) => {
    const indent = measureIndent(line);
    const text = line.trim().slice(0, 1000);
    while ((byIndent.at(-1)?.indent ?? -1) >= indent) byIndent.pop();
    for (const { box } of byIndent) box.last = at;
    const indented = INDENTED_BOX.exec(text);
    if (indented && !/^=+$/.test(text) && byIndent.length < MAX_DEPTH) {
      const box = { first: at, last: at, kind: indented[1] ?? "tab", title: indented[2] ?? "" };
      boxes.push(box);
      byIndent.push({ box, indent });
    }
    const marked = MARKED_BOX.exec(text);
    if (marked?.[1]) open(byMark, at, marked[1], marked[2] ?? "");
    else if (marked) close(byMark, byMark.length - 1, at);
    for (const [, closes, name = "", attributes = "", empty] of text.matchAll(TAG)) {
      const index = byTag.findLastIndex(({ kind }) => kind === name.toLowerCase());
      if (closes) close(byTag, index, at);
      else if (!empty) open(byTag, at, name, readTitle(attributes));
    }
    const summary = /<summary>(.*)<\/summary>/.exec(text)?.[1];
    if (summary) Object.assign(byTag.at(-1) ?? {}, { title: summary });
    return Boolean(indented ?? marked) || ONLY_TAGS.test(text);
  };
}

/** Finds a page's headings, code, containers and paragraphs in one pass. */
export function readStructure({ lines, frontMatter, bodyStart, isCode }: Markdown): Structure {
  const last = lines.length - 1;
  const root: Part = {
    heading: frontMatter.get("title") ?? "",
    level: 0,
    first: 0,
    last,
    end: last,
  };
  const structure: Structure = { parts: [root], listings: [], boxes: [], paragraphs: [] };
  const { parts, listings, boxes, paragraphs } = structure;
  if (isCode) return { ...structure, listings: [{ first: 0, last, info: "" }] };
  const track = trackBoxes(boxes);
  let paragraph: LineRange | undefined;

  for (let at = bodyStart; at <= last; at++) {
    const line = lines[at]?.text ?? "";
    const text = line.replace(/^[\s>]+/, "");
    const isMark = text !== "" && track(line, at);
    const fence = readFence(line);
    const [, hashes, heading = ""] = HEADING.exec(line) ?? [];
    if (text === "" || isMark || fence || hashes || STARTS_PARAGRAPH.test(text))
      paragraph = undefined;
    if (fence) {
      const first = at + 1;
      do at++;
      while (at <= last && !readFence(lines[at]?.text ?? "")?.closes(fence.ticks));
      listings.push({ first, last: at - 1, info: fence.info });
      track(line, Math.min(at, last));
    } else if (hashes) {
      let parent = parts.at(-1) as Part;
      parent.last = at - 1;
      for (; parent.level >= hashes.length; parent = parent.parent as Part) parent.end = at - 1;
      parts.push({ heading, parent, level: hashes.length, first: at, last, end: last });
    } else if (text !== "" && !isMark) {
      if (!paragraph) paragraphs.push({ first: at, last: at });
      paragraph = paragraphs.at(-1) as LineRange;
      paragraph.last = at;
    }
  }
  return structure;
}

/** A part and those above it, outermost first. */
export const listAncestry = (part: Part): Part[] => [
  ...(part.parent ? listAncestry(part.parent) : []),
  part,
];

const MARKUP = pattern("g")`(\x60+)(.+?)\1|\]\([^()]*\)|\]\[[^\]]*\]|<\/?[a-zA-Z][^<>]*>|
  \{[#:][^}]*\}|[*[\]]|(?<!\w)_+|_+(?!\w)`;

/** Markup as the words that it shows. Code spans keep their backticks. */
export function toPlainText(markup: string): string {
  return markup
    .slice(0, 2000)
    .replace(MARKUP, (_, __, code) => (code ? `\`${code}\`` : ""))
    .replace(/\s+/g, " ")
    .replace(/ #+ ?$/, "")
    .trim();
}
