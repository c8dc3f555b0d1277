import type { SourceDocument } from "../types.ts";

const COMMON_WORDS = new Set(
  `the and for with that this from are was how what which when where who why does can you your its has have not use
  uses should says names into than then there their will would`.split(/\s+/),
);
const STEM_LENGTH = 5;
const MAX_TERMS = 64;

const parted = (text: string): string => text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();

/** The starts of a text's telling words, so that "timeouts" meets "timeoutMs". */
function termsOf(text: string): string[] {
  const words = (parted(text).match(/[\p{L}\p{N}]{3,}|\p{N}{2}/gu) ?? []).filter(
    (word) => !COMMON_WORDS.has(word),
  );
  const stems = words.map((word) =>
    word.replace(/(?<=...)(?:ies|ing|ed|es|[sye])$/, "").slice(0, STEM_LENGTH),
  );
  return [...new Set(stems)].slice(0, MAX_TERMS);
}

/** The line that shares most words with a text, rare words counting most. Nothing where no line shares any. */
export function nearestLine(
  documents: readonly SourceDocument[],
  text: string,
): { file: string; line: number } | undefined {
  const terms = termsOf(text);
  if (terms.length === 0) return undefined;
  // A term starts a word: "port" is not in "import", nor 30 in 130.
  const anyTerm = new RegExp(
    terms.map((term) => `(?<!${/^\d/.test(term) ? "\\d" : "[a-z]"})${term}`).join("|"),
    "g",
  );
  const linesWith = new Map<string, number>();
  const candidates: { file: string; line: number; shared: string[] }[] = [];
  for (const { file, text: body } of documents) {
    const lines = parted(body).split(/\r\n?|\n/);
    for (const [index, line] of lines.entries()) {
      const found = line.match(anyTerm);
      if (!found) continue;
      const shared = [...new Set(found)];
      for (const term of shared) linesWith.set(term, (linesWith.get(term) ?? 0) + 1);
      candidates.push({ file, line: index + 1, shared });
    }
  }
  let best: { file: string; line: number } | undefined;
  let bestWeight = 0;
  for (const { file, line, shared } of candidates) {
    const weight = shared.reduce(
      (all, term) => all + Math.log(1 + candidates.length / (linesWith.get(term) ?? 1)),
      0,
    );
    if (weight > bestWeight) [best, bestWeight] = [{ file, line }, weight];
  }
  return best;
}
