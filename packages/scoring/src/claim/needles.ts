import { memoize } from "../memoize.ts";
import { fold } from "./fold.ts";
import { readPage } from "./page.ts";

/** One spelling of a phrase, folded as pages are. */
export interface Needle {
  text: string;
  /** The phrase as its author wrote it. */
  phrase: string;
  /** Endings that prose may add to it. */
  endings?: RegExp;
}

export const UNITS = "ms|s|sec|m|min|h|hr|d|[kmgt]i?b|px|%";
const SPACED_UNIT = new RegExp(`(?<=\\d) (?=(?:${UNITS})(?![a-z]))`, "g");
const JOINED_UNIT = new RegExp(`(?<=(?<![a-z])\\d+)(?=(?:${UNITS})(?![a-z]))`, "g");
const CONTRACTIONS: [RegExp, string][] = [
  [/\b(do|does|did|is|are|was|were|has|have|should|must|would|could) not\b/g, "$1n't"],
  [/\b(do|does|did|is|are|was|were|has|have|should|must|would|could)n't\b/g, "$1 not"],
  [/^not /g, "n't "],
  [/\bcan ?not\b/g, "can't"],
  [/\bcan't\b/g, "cannot"],
  [/\bwill not\b/g, "won't"],
  [/\bwon't\b/g, "will not"],
];
/** Other ways to write the same thing. */
const RESPELLINGS: [RegExp, string][] = [
  ...CONTRACTIONS,
  [SPACED_UNIT, ""],
  [SPACED_UNIT, "-"],
  [JOINED_UNIT, " "],
  [/(?<=(?:^| )--[a-z][a-z-]*) (?!-)/g, "="],
  [/(?<=(?:^| )--[a-z][a-z-]*)=/g, " "],
  [/(?<=\w\()\)$/g, ""],
  [/(?<=\d)-(?=\d)/g, " - "],
];

function endingsFor(phrase: string): RegExp | undefined {
  const word = /(?:^|[\s-])(\p{L}+)$/u.exec(phrase)?.[1];
  if (!word || word.length < 2 || /^(?:http|ftp|ws|new|a[st]|i[nst]|no|on|to|us)$/i.test(word))
    return undefined;
  if (word !== phrase || /.\p{Lu}/u.test(word)) return /^e?s/;
  return word.endsWith("e") ? /^[sd]/ : /^(?:e?s|ed|ing)/;
}

/** The spellings under which a phrase is looked for. None where it is only quotes or markup. */
export const spellPhrase = memoize((written: string): Needle[] => {
  const phrase = written.trim();
  // A phrase is not told apart from its markup by any fence, so it is tried both as code and as prose.
  const forms = /^[-+*>#|]+\s|<|^\d+[.)] /.test(phrase) ? [true] : [true, false];
  const folded = forms.map(
    (code) => fold(readPage(phrase, code)).text.split("\0")[0]?.trim() ?? "",
  );
  const spellings = new Set(folded.filter((text) => text !== ""));
  for (const text of [...spellings]) {
    for (const [pattern, replacement] of RESPELLINGS)
      spellings.add(text.replace(pattern, replacement));
  }
  const endings = endingsFor(phrase);
  const needles: Needle[] = [...spellings].map((text) => ({ text, phrase, endings }));
  const [first] = spellings;
  if (endings && first && /[^aeiou]y$/.test(first))
    needles.push({ text: `${first.slice(0, -1)}ies`, phrase });
  return needles;
});
