import type { Span } from "@pickled/scoring";
import { findAll } from "../text/find-all.ts";
import { memoize } from "../text/words.ts";
import { areSameParties, isSameName, type Parties, partiesIn } from "./parties.ts";

export interface CaseName extends Span {
  parties: Parties;
}

/** "vs." is left out, as it mostly compares things. */
const VERSUS = /(?<=[\p{L}.,*_]\s{1,3})v\.?(?=\s{1,3}[*_]?\p{Lu})/gu;
const REACH = 100;
/** Different names kept for each word, which bounds the work. */
const MAX_NAMES = 50;

/** Each `A v. B` in a text, with or without a citation. The span is the words beside the "v.". */
export function caseNamesIn(text: string): CaseName[] {
  const marks = findAll(text, VERSUS).map(({ index }) => index);
  // A brief names the same few cases over and over.
  const readParties = memoize((text) => partiesIn(text, true), 1000);
  return marks.flatMap((at, index) => {
    const before = text.slice(Math.max(marks[index - 1] ?? 0, at - REACH), at);
    const after = text.slice(at, Math.min(marks[index + 1] ?? text.length, at + REACH));
    // Punctuation that is glued to the last party would hide its name.
    const parties = readParties(before + after.replace(/[;:!?)\]"”]/g, " so "));
    const start = at - (/\S+\s+$/.exec(before)?.[0].length ?? 0);
    return parties
      ? { parties, start, end: at + (/^\S+\s+[^\s,;]+/.exec(after)?.[0].length ?? 0) }
      : [];
  });
}

/** In prose a name has no clear ends, so the words beside the "v." are enough. */
function isSameCase(left: Parties, right: Parties): boolean {
  const [[leftFirst = [], leftSecond = []], [rightFirst = [], rightSecond = []]] = [left, right];
  const isSameFirst = isSameName(leftFirst, rightFirst) || leftFirst.at(-1) === rightFirst.at(-1);
  return (
    areSameParties(left, right) ||
    (isSameFirst && isSameName(leftSecond.slice(0, 1), rightSecond.slice(0, 1)))
  );
}

/**
 * For a case's name, an `after` of the texts that hold it: the earliest, or any below `message`.
 * The texts come earliest first.
 */
export function indexCaseNames(
  texts: { text: string; after: number }[],
): (parties: Parties, message: number) => number {
  const exact = new Map<string, number>();
  const byWord = new Map<string, { parties: Parties; after: number }[]>();
  for (const { text, after } of texts) {
    for (const { parties } of caseNamesIn(text)) {
      const key = parties.join("|");
      if (exact.has(key)) continue;
      exact.set(key, after);
      for (const word of new Set(parties.flat())) {
        const names = byWord.get(word) ?? [];
        if (names.length < MAX_NAMES) names.push({ parties, after });
        byWord.set(word, names);
      }
    }
  }
  return (parties, message) => {
    let earliest = exact.get(parties.join("|")) ?? Infinity;
    for (const word of earliest < message ? [] : parties.flat()) {
      for (const name of byWord.get(word) ?? [])
        if (name.after < earliest && isSameCase(parties, name.parties)) earliest = name.after;
    }
    return earliest;
  };
}
