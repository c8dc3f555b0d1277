import type { Span } from "@pickled/scoring";
import { findPhrases } from "./find-phrases.ts";

const REACH = 300;

const splitTokens = (text: string): string[] => text.match(/\S+/g) ?? [];

/** The span's tokens, whole, with one more on each side. */
function readSurroundings(text: string, { start, end }: Span): string[] {
  const before = text.slice(Math.max(0, start - REACH), start).split(/(?<=\S)(?=\s)/);
  const after = text.slice(end, end + REACH).split(/(?<=\s)(?=\S)/);
  return splitTokens(
    before.slice(-2).join("") + text.slice(start, end) + after.slice(0, 2).join(""),
  );
}

/**
 * For each place, the index of the first source that holds it and its neighbours letter for letter,
 * or -1. Whatever a check makes of a text, this is why a copy is always supported by its original.
 */
export function findCopies(places: { text: string; span: Span }[], sources: string[]): number[] {
  const phrases = places.map(({ text, span }) => readSurroundings(text, span));
  return findPhrases(phrases, sources, splitTokens);
}
