import { memoize } from "../memoize.ts";
import type { Occurrence, Reading } from "./reading.ts";

const normalize = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");
const normalizePhrase = memoize((phrase: string): string => normalize(phrase).trim());

/** For each unit of the normalized text, and for its end, the offset in the original. */
function offsetsOf(text: string): number[] {
  const offsets: number[] = [];
  for (const { 0: run, index } of text.matchAll(/(\s+)|İ|[^\sİ]+/g)) {
    // İ is the one character that grows when lower-cased.
    if (run === "İ") offsets.push(index, index);
    else if (run.trim() === "") offsets.push(index);
    else for (let unit = 0; unit < run.length; unit++) offsets.push(index + unit);
  }
  offsets.push(text.length);
  return offsets;
}

/** Reads a text for substrings, blind to case and to the length of white space. */
export function readSubstrings(text: string): Reading {
  const normalized = normalize(text);
  let offsets: number[] | undefined;
  function original(offset: number): number {
    if (normalized.length === text.length && !text.includes("İ")) return offset;
    offsets ??= offsetsOf(text);
    return offsets[offset] ?? text.length;
  }
  return {
    text,
    occurrences(phrase: string): Occurrence[] {
      const needle = normalizePhrase(phrase);
      const at = normalized.indexOf(needle);
      return at < 0 ? [] : [{ start: original(at), end: original(at + needle.length), reason: "found" }];
    },
    judge: (): string => "found",
    isDenial: (): boolean => false,
  };
}
