import type { Span } from "@pickled/scoring";
import { findAll } from "./find-all.ts";
import { wordSet } from "./words.ts";

/** A piece of a text, with its place. */
export interface Piece extends Span {
  text: string;
}

export function toPiece(match: RegExpExecArray): Piece {
  return { text: match[0], start: match.index, end: match.index + match[0].length };
}

/** Overwrites matches with spaces, so that every offset stays. */
export function blank(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => " ".repeat(found.length));
}

const CHUNK_LENGTH = 2 ** 16;

/**
 * A long text in pieces, cut at a line's or a sentence's end where there is one, so that memory
 * stays bounded.
 */
export function* splitChunks(text: string): Generator<Piece> {
  for (let start = 0; start < text.length; ) {
    let piece = text.slice(start, start + CHUNK_LENGTH);
    const cut = ["\n", ". ", " "]
      .map((mark) => piece.lastIndexOf(mark))
      .find((at) => at > CHUNK_LENGTH / 2);
    if (cut !== undefined && start + piece.length < text.length) piece = piece.slice(0, cut + 1);
    yield { text: piece, start, end: start + piece.length };
    start += piece.length;
  }
}

export function withoutCodeBlocks(text: string): string {
  if (!text.includes("```") && !text.includes("~~~")) return text;
  const lines = text.split("\n");
  let open: { line: number; fence: string } | undefined;
  for (const [index, line] of lines.entries()) {
    const fence = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (fence === undefined) continue;
    if (open === undefined) open = { line: index, fence };
    else if (fence.startsWith(open.fence)) {
      for (let inside = open.line; inside <= index; inside += 1)
        lines[inside] = " ".repeat(lines[inside]?.length ?? 0);
      open = undefined;
    }
  }
  return lines.join("\n");
}

export function withoutCode(text: string): string {
  return blank(withoutCodeBlocks(text), /`[^`\n]{1,500}`/g);
}

const ABBREVIATIONS = wordSet(`
  mr mrs ms dr prof st mt jr sr vs no inc co corp ltd etc approx gen gov sen rep lt col capt rev ft
  jan feb mar apr jun jul aug sep sept oct nov dec
`);
const BOUNDARY = /\n|[。！？]|[.!?]["'”’)*]{0,3}(?: ?\[[^[\]\n]{1,40}\]){0,8}(?=[ \t])/g;

function endsSentence(text: string, match: RegExpExecArray): boolean {
  if (match[0] !== ".") return true;
  const word =
    /[\p{L}\d]*$/u.exec(text.slice(Math.max(0, match.index - 8), match.index))?.[0] ?? "";
  const goesOn = /^\p{Ll}/u.test(text.charAt(match.index + 2));
  return !(goesOn || /^\p{L}$/u.test(word) || ABBREVIATIONS.has(word.toLowerCase()));
}

/** Sentences, list items and other lines, trimmed. */
export function splitSentences(text: string): Piece[] {
  const sentences: Piece[] = [];
  let from = 0;
  const cut = (to: number): void => {
    const raw = text.slice(from, to);
    const start = to - raw.trimStart().length;
    const trimmed = raw.trim();
    if (trimmed !== "") sentences.push({ text: trimmed, start, end: start + trimmed.length });
    from = to;
  };
  for (const match of findAll(text, BOUNDARY))
    if (endsSentence(text, match)) cut(match.index + match[0].length);
  cut(text.length);
  return sentences;
}

export const URL_PATTERN =
  /\b(?:https?:\/\/|www\.)(?:[^\s<>"'`()[\]|\\]|\([^\s()]{1,100}\)){1,2000}(?<![.,;:!?*_])/gi;

/**
 * A URL without what does not change the page: the scheme, `www.`, the fragment, tracking and a
 * last slash.
 */
export function urlKey(url: string): string {
  return url
    .slice(0, 2100)
    .trim()
    .toLowerCase()
    .replace(/^(https?:\/\/)?(www\.)?/, "")
    .replace(/#.*|[?&]utm_[^&#]*/g, "")
    .replace(/\/$/, "");
}
