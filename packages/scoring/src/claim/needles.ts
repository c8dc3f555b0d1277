import { memoize } from "../memoize.ts";
import { pattern } from "../pattern.ts";
import { fold } from "./fold.ts";
import { readPage } from "./page.ts";

/** One spelling of a phrase, folded as pages are. */
export interface Needle {
  text: string;
  /** The phrase as its author wrote it. */
  phrase: string;
  /** Endings that prose may add to it. */
  endings?: RegExp;
  /** It is a form of the phrase that only prose has. */
  isInflected?: boolean;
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

const PLURAL = /^e?s(?![a-z])/;
/** Endings that keep a word's sense, after a doubled consonant or none. */
const INFLECTION = pattern()`^(?:e?[sd]|[b-z]?(?:ed|ing|ers?|able)|e|y|ie[sd]|ly|ment|(?:at)?ions?|
  ate[sd]?|ility|le)s?(?![a-z])`;
/**
 * A word this long is seldom the start of another by chance, so it may be any stem: "authenticat".
 */
const STEM_LENGTH = 6;
/** "Your Acme installation" is not `acme install`. */
const ANY_BUT_NOUN = /^(?!less|ant|line|ation|er)[a-z]+/;
const ANY_ENDING = /^(?!less|ant|line)(?:[a-z]{2,}|[sedytmr])(?![a-z])/;

function findEndings(phrase: string): RegExp | undefined {
  const word = /(?:^|[\s-])(\p{L}+)$/u.exec(phrase)?.[1];
  if (!word || word.length < 2 || /^(?:http|ftp|ws|new|a[st]|i[nst]|no|on|to|us)$/i.test(word))
    return undefined;
  if (word.length < 3 || /.\p{Lu}/u.test(word)) return PLURAL;
  if (word !== phrase) return word.length < STEM_LENGTH ? INFLECTION : ANY_BUT_NOUN;
  return word.length < STEM_LENGTH ? INFLECTION : ANY_ENDING;
}

/** The spellings under which a phrase is looked for. None where it is only quotes or markup. */
export const spellPhrase = memoize((written: string): Needle[] => {
  const phrase = written.trim();
  // A phrase is not told apart from its markup by any fence, so it is tried both as code and as
  // prose.
  const forms = /^[-+*>#|]+\s|<|^\d+[.)] /.test(phrase) ? [true] : [true, false];
  const folded = forms.map(
    (code) => fold(readPage(phrase, code)).text.split("\0")[0]?.trim() ?? "",
  );
  const spellings = new Set(folded.filter((text) => text !== ""));
  for (const text of [...spellings]) {
    for (const [pattern, replacement] of RESPELLINGS)
      spellings.add(text.replace(pattern, replacement));
  }
  const endings = findEndings(phrase);
  const needles: Needle[] = [...spellings].map((text) => ({ text, phrase, endings }));
  const [first] = spellings;
  if (endings && first && /[^aeiou]y$/.test(first))
    needles.push({ text: `${first.slice(0, -1)}ies`, phrase, isInflected: true });
  if (endings && endings !== PLURAL && first && /[a-z]{3}e$/.test(first))
    needles.push({ text: `${first.slice(0, -1)}ing`, phrase, isInflected: true });
  return needles;
});
