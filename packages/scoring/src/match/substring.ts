import { memoize } from "../memoize.ts";
import type { Occurrence, Reading } from "./reading.ts";

const normalize = (text: string): string => text.toLowerCase().replace(/\s{2,}|[^\S ]/g, " ");
const normalizePhrase = memoize(normalize);

/** Where an offset of the normalized text lies in the original. */
function originalOffset(text: string, offset: number): number {
  let shift = 0;
  // Only these change length: a run of white space shrinks to one unit, and İ grows to two when lower-cased.
  for (const { 0: run, index } of text.matchAll(/\s{2,}|İ/g)) {
    if (index >= offset + shift) break;
    shift += run === "İ" ? -1 : run.length - 1;
  }
  return offset + shift;
}

/** Reads a text for substrings, blind to case and to the length of white space. */
export function readSubstrings(text: string): Reading {
  const normalized = normalize(text);
  const original = (offset: number): number => originalOffset(text, offset);
  return {
    text,
    occurrences(phrase: string): Occurrence[] {
      const needle = normalizePhrase(phrase);
      const at = normalized.indexOf(needle);
      return at < 0
        ? []
        : [{ start: original(at), end: original(at + needle.length), reason: "found" }];
    },
    judge: (): string => "found",
    isDenial: (): boolean => false,
  };
}
