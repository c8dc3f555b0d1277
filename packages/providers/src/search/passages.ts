import type { SourceDocument } from "@pickled/scoring";

/** A stretch of one file that can be read alone. */
export interface Passage {
  file: string;
  /** Where it starts, counted from 1. */
  line: number;
  /** The heading that it is under. */
  heading: string;
  text: string;
}

/**
 * A passage ends at the first blank line outside code after this length, and anywhere past the hard
 * limit.
 */
const SOFT_LIMIT = 800;
const HARD_LIMIT = 3000;
const PIECES = new RegExp(`.{1,${HARD_LIMIT}}(?:\\s|$)|.{1,${HARD_LIMIT}}`, "gsu");

export function splitLines(text: string): string[] {
  return text.split(/\r?\n/);
}

/**
 * Splits a file at its headings, and a long section at its paragraphs. Code stays with the words
 * that lead to it.
 */
export function splitPassages({ file, text }: SourceDocument): Passage[] {
  const passages: Passage[] = [];
  let heading = "";
  let fence: string | undefined;
  let open: Passage | undefined;
  let hasBody = false;
  let followsBlank = false;

  splitLines(text).forEach((line, index) => {
    const mark = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
    const isBlank = line.trim() === "";
    const isHeading = !fence && /^#{1,6}\s/.test(line);
    const startsParagraph = !fence && followsBlank && !isBlank && !mark;
    if ((isHeading && hasBody) || (startsParagraph && open && open.text.length > SOFT_LIMIT))
      open = undefined;
    if (isHeading) heading = line.slice(0, 200);
    for (const piece of line.length > HARD_LIMIT ? (line.match(PIECES) ?? []) : [line]) {
      if (open && open.text.length + piece.length < HARD_LIMIT) {
        open.text += `\n${piece}`;
      } else if (piece.trim() !== "") {
        open = { file, line: index + 1, heading, text: piece };
        passages.push(open);
      } else {
        open = undefined;
      }
    }
    if (isHeading && open) open.heading = heading;
    if (!isBlank) hasBody = !isHeading;
    if (mark) fence = fence === undefined ? mark : mark.startsWith(fence) ? undefined : fence;
    followsBlank = isBlank;
  });
  return passages.map((passage) => ({ ...passage, text: passage.text.trimEnd() }));
}
