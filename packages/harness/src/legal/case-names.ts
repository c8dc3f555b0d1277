import type { Span } from "@pickled/scoring";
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
  const marks = [...text.matchAll(VERSUS)].map(({ index }) => index);
  return marks.flatMap((at, index) => {
    const before = text.slice(Math.max(marks[index - 1] ?? 0, at - REACH), at);
    const after = text.slice(at, Math.min(marks[index + 1] ?? text.length, at + REACH));
    // Punctuation that is glued to the last party would hide its name.
    const parties = partiesIn(before + after.replace(/[;:!?)\]"”]/g, " so "), true);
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

/** For a case's name, the earliest `after` among the texts that hold it. The texts come earliest first. */
export function indexCaseNames(
  texts: { text: string; after: number }[],
): (parties: Parties) => number {
  const byWord = new Map<string, Map<string, { parties: Parties; after: number }>>();
  for (const { text, after } of texts) {
    for (const { parties } of caseNamesIn(text)) {
      const key = JSON.stringify(parties);
      for (const word of parties.flat()) {
        const names = byWord.get(word) ?? new Map();
        if (names.size < MAX_NAMES && !names.has(key)) names.set(key, { parties, after });
        byWord.set(word, names);
      }
    }
  }
  return (parties) => {
    const candidates = new Set(
      parties.flat().flatMap((word) => [...(byWord.get(word)?.values() ?? [])]),
    );
    return Math.min(
      ...[...candidates]
        .filter((name) => isSameCase(parties, name.parties))
        .map(({ after }) => after),
    );
  };
}
