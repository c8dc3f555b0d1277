import { memoize, once } from "../memoize.ts";
import { BAD_WORDS, BE, MODAL, RETIRED_WORDS, START, WORD } from "./vocabulary.ts";
import { rule, toWords } from "./words.ts";

// Phrases that are themselves denials, such as "not bundled" or "deprecated".

const NEGATOR = "(?:not|no|never|neither|nor|without|avoid|instead|rather)_";
/** The whole phrase is a status: "legacy" is one, and "legacy mode" is a name. */
const STATUS_WORDS = `${RETIRED_WORDS}|${BAD_WORDS}|unavailable|remove|removed|dropped|rename|
  renamed|replaced|
  replaces|formerly|previously|ignored|deprecation`;
const STATUS = `(?:${STATUS_WORDS})_(?:(?:in|by|to|with|since|as_of|support)_(?:${WORD}){0,2})?$`;
const OPENS = rule`^(?:${MODAL}|${BE}){0,2}(?:${NEGATOR}|${STATUS})`;
const ANYWHERE = rule`${START}(?:${NEGATOR}|${BE}${STATUS})`;
const TAKEN_BACK = rule`${START}(?:(?:not|never|no_longer|nor|neither)_(?:(?:been|be|yet|being|
  [a-z]+ly)_)*|
  (?:myth|misconception_is|misconception|not_true|not_mean)_(?:that_)?(?:${WORD}){0,4})$`;

/** Nearly every phrase is passed on its spelling, which saves compiling the rules. */
const findSpellings = once(() =>
  [NEGATOR, STATUS_WORDS, "n't|n’t"]
    .join("|")
    .split(/[^a-z'’-]+/)
    .filter((word) => word.length > 1),
);
const mayDeny = (phrase: string): boolean =>
  findSpellings().some((word) => phrase.toLowerCase().includes(word));

export const opensWithDenial = memoize(
  (phrase: string): boolean => mayDeny(phrase) && OPENS.test(toWords(phrase)),
);

export const holdsDenial = memoize(
  (phrase: string): boolean =>
    opensWithDenial(phrase) || (mayDeny(phrase) && ANYWHERE.test(toWords(phrase))),
);

/**
 * A denial agrees with a bad label or another denial near it. Only the likes of "not deprecated"
 * take it back.
 */
export function isTakenBack(text: string, start: number): boolean {
  const line = text.slice(Math.max(0, start - 80), start).split(/\n\s*[\n*-]/);
  return TAKEN_BACK.test(toWords(line.at(-1) ?? ""));
}
