/** Whether a page describes the product as it is, or its past. */
export type PageRole = "current" | "historical";

/** What a page says of a part of itself. Only `current` is offered to be followed. */
export type Status = "current" | "counter-example" | "old-version" | "deprecated" | "ignored";

/** A heading and its own text, up to the next heading of any level. Lines count from 1. */
export interface DocumentSection {
  /** The page's title and the headings above it, then its own. */
  trail: string[];
  firstLine: number;
  lastLine: number;
  status: Status;
}

/** A fenced, indented or literal block of code. */
export interface CodeBlock {
  /** In lower case. Empty where the block names none. */
  language: string;
  /** The line of the file that holds the first line of `text`. */
  firstLine: number;
  /** The file's own lines, less their shared indent, joined by `\n`. Diff marks stay. */
  text: string;
  /** The titles of its tabs, then its own. */
  labels: string[];
  /** `current` where any of its code is. */
  status: Status;
  /** One for each line of `text`, as a block may show a bad way and then a good one. */
  lineStatuses: Status[];
}

/** A page of docs, or an answer, read as a document. */
export interface DocumentOutline {
  role: PageRole;
  sections: DocumentSection[];
  codeBlocks: CodeBlock[];
}

/** A line of Markdown, and the line of the file that it came from. */
export interface NumberedLine {
  text: string;
  number: number;
}

/** Lines of the Markdown by index, both ends included. */
export interface LineRange {
  first: number;
  last: number;
}

export const measureIndent = (line: string): number =>
  line.search(/[^ \t]|$/) + 3 * (/^\t*/.exec(line)?.[0].length ?? 0);
