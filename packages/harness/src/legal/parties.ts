import { findAll } from "../text/find-all.ts";
import { FUNCTION_WORDS, memoize, splitWords, wordSet } from "../text/words.ts";

/** The telling words of each side of a case's name. `In re` cases have one side. */
export type Parties = string[][];

const NAME_WORD =
  "(?:[\\p{Lu}\\d][\\p{L}\\d.'’&-]{0,30}|of|the|and|for|de|la|van|von|ex|rel\\.|et|al\\.|&)";
const WHOLE_NAME_WORD = new RegExp(`^\\(?${NAME_WORD}\\)?,?$`, "u");
const VERSUS = /\s(?:v|vs|V|versus)\.?\s/g;
const ONE_SIDED = /\b(?:In re|Ex parte|Matter of)\s/gi;
const UNTELLING = wordSet(`
  of the and for de la ex rel et al in re inc incorporated co company corp corporation llc ltd lp
  see also cf but under accord applying consider compare citing quoting e g petitioner petitioners
  respondent respondents appellant appellee plaintiff defendant
`);

const readName = memoize((written): string[] => {
  const name = written
    .replace(/\bU\. ?S\.(?:A\.)?/g, "United States")
    .replace(/\.(?<=\b[A-Z]\.)(?=[A-Z]\b)|['’]/g, "");
  return splitWords(name).filter(
    (word) => !UNTELLING.has(word) && (word.length === 1 || !FUNCTION_WORDS.has(word)),
  );
});

function leadingName(words: string[]): string[] {
  const end = words.findIndex((word) => !WHOLE_NAME_WORD.test(word));
  return end === -1 ? words : words.slice(0, end);
}

/** The name of the case that `text` ends with or, with `anywhere`, the last one that it holds. */
export function partiesIn(raw: string, anywhere = false): Parties | undefined {
  const text = raw.replace(/[*_]|<\/?(?:i|em)>/g, "");
  const versus = findAll(text, VERSUS).at(-1);
  const marker = versus ?? findAll(text, ONE_SIDED).at(-1);
  if (!marker) return undefined;
  const rest = text
    .slice(marker.index + marker[0].length)
    .replace(/[([]\d{4}[)\]]|, (?:supra|No\. \S+)/g, "");
  const after = rest.split(/\s+/).filter((word) => /[\p{L}\d&]/u.test(word));
  const second = leadingName(after);
  if (second.length < after.length && !anywhere) return undefined;
  const line =
    text
      .slice(0, marker.index)
      .trimEnd()
      .split(/[\n:;([]|\.(?<=(?:\p{Ll}{5}|\))\.)\s/u)
      .at(-1) ?? "";
  const first = leadingName(line.trim().split(/\s+/).reverse()).reverse();
  const sides = (versus ? [first, second] : [second]).map((side) => readName(side.join(" ")));
  return sides.every((side) => side.length > 0) ? sides : undefined;
}

/** `Educ` for Education, `Bd` for Board: the same first letter, and the rest in order. */
function abbreviates(short: string, long: string): boolean {
  if (short === long) return true;
  if (short[0] !== long[0] || short.length > 6 || long.length - short.length < 2) return false;
  if (!long.startsWith(short) && /[aeiou]/.test(short.slice(2))) return false;
  let from = 0;
  for (const letter of short) {
    from = long.indexOf(letter, from) + 1;
    if (from === 0) return false;
  }
  return true;
}

function covers(words: string[], others: string[]): boolean {
  const initials = others.map((word) => word[0]).join("");
  return words.every(
    (word) =>
      (word.length > 2 && initials.includes(word)) ||
      others.some((other) => abbreviates(word, other) || abbreviates(other, word)),
  );
}

/** Whether one name is the other, shortened. */
export function isSameName(left: string[], right: string[]): boolean {
  return covers(left, right) || covers(right, left);
}

export function areSameParties(cited: Parties, source: Parties): boolean {
  if (cited.length !== source.length) return isSameName(cited.flat(), source.flat());
  return cited.every((side, index) => isSameName(side, source[index] ?? []));
}
