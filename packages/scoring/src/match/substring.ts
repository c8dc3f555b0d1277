import { memoize } from "../memoize.ts";
import type { Occurrence, Reading } from "./reading.ts";

const normalize = (text: string): string => text.toLowerCase().replace(/\s{2,}|[^\S ]/g, " ");
const normalizePhrase = memoize(normalize);

/** Gives where offsets of the normalized text lie in the original. They must be asked in order. */
function trackOffsets(text: string): (offset: number) => number {
  // Only these change length: a run of white space shrinks to one unit, and İ grows to two.
  const runs = /\s{2,}|İ/g;
  let run = runs.exec(text);
  let shift = 0;
  return (offset) => {
    for (; run && run.index < offset + shift; run = runs.exec(text))
      shift += run[0] === "İ" ? -1 : run[0].length - 1;
    return offset + shift;
  };
}

function* findSubstrings(text: string, normalized: string, needle: string): Generator<Occurrence> {
  let at = normalized.indexOf(needle);
  if (at < 0 || needle === "") return;
  const toOriginal = trackOffsets(text);
  for (; at >= 0; at = normalized.indexOf(needle, at + needle.length))
    yield { start: toOriginal(at), end: toOriginal(at + needle.length), reason: "found" };
}

/** Reads a text for substrings, blind to case and to the length of white space. */
export function readSubstrings(text: string): Reading {
  const normalized = normalize(text);
  return {
    text,
    occurrences: (phrase) => findSubstrings(text, normalized, normalizePhrase(phrase)),
    judge: (): string => "found",
    isDenial: (): boolean => false,
  };
}
