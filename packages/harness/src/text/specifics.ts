import { DATE_PATTERN, datesIn } from "./dates.ts";
import { findAll } from "./find-all.ts";
import { blank, type Piece, splitSentences, toPiece, URL_PATTERN, urlKey } from "./prose.ts";
import { regex } from "./regex.ts";
import { FUNCTION_WORDS, splitWords, wordSet } from "./words.ts";

export const SPECIFIC_KINDS = ["number", "date", "name", "url"] as const;
export type SpecificKind = (typeof SPECIFIC_KINDS)[number];

/**
 * A detail that can be looked up. It is supported where all the keys of any one reading are known.
 */
export interface Specific extends Piece {
  kind: SpecificKind;
  readings: string[][];
}

const UNITS =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const ORDINALS =
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SMALL_NUMBERS = new Map<string, number>([
  ...UNITS.map((word, index): [string, number] => [word, index]),
  ...ORDINALS.map((word, index): [string, number] => [word, index + 1]),
  ...TENS.map((word, index): [string, number] => [word, index * 10 + 20]),
]);
const SCALES: Record<string, number> = {
  hundred: 1e2,
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
};
const SHORT_SCALES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9, bn: 1e9 };
const SCALE = `[ -](${Object.keys(SCALES).join("|")})\\b`;
const DIGITS = new RegExp(
  `(\\d{1,3}(?:,\\d{3}){1,8}(?!\\d)|\\d{1,40})((?:\\.\\d{1,20}){0,4})(?:${SCALE}|(k|m|bn?)\\b)?`,
  "gi",
);
const SPELT = new RegExp(
  `\\b(?:(${TENS.join("|")})[ -](?=${UNITS.slice(1, 10).join("\\b|")}\\b))?` +
    `(${[...SMALL_NUMBERS.keys()].join("|")})\\b(?:${SCALE})?`,
  "gi",
);
const SMALL_WORD = /^(?:zero|one|two|three|first|second|third)$/i;
const SPAN_OF_TIME = /^[ -](?:business |working )?(?:minute|hour|day|week|month|year)s?\b/i;
const VERSION_WORD = /\b(?:v|version |release )$/i;
const LIST_MARKER = /^[ \t>#*]{0,12}(?:step )?\d{1,3}[.):](?=[\s*])/gim;
const NAME = /(?<![\p{L}\p{N}_])\p{Lu}[\p{L}\p{M}]{0,60}(?:[ -]\p{Lu}[\p{L}\p{M}]{0,60}){0,12}/gu;
/** Capitals with digits, such as HAT084, OAuth2 or 4OG6T3, but no measure such as 5GB or USD50. */
const CODE = regex("gu")`(?<![\p{L}\p{N}])(?=[a-z\d]{0,60}[A-Z])(?!\d+[A-Za-z]+\b|(?:USD|EUR|GBP|
  [VQ])\d+\b)[A-Za-z]{0,60}\d[A-Za-z\d]{0,60}(?![\p{L}\p{N}]|[.,]\d)`;
const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,6}/gi;
/** Capitalised words that name nothing. */
const NOT_NAMES = wordSet(
  "mr mrs ms dr prof sr jr inc ltd source sources document doc passage answer summary pm usd tv",
);

const PLAIN_NUMBER = /^[1-9]\d*$/;

const numberKey = (value: number): string => `#${value}`;

function readNumber(text: string, match: RegExpExecArray): string[][] {
  const { 0: written, 1: whole = "", 2: fraction = "", 3: scale, 4: shortScale } = match;
  // Most numbers are their own key.
  if (written.length <= 15 && PLAIN_NUMBER.test(written)) return [[`#${written}`]];
  const digits = (whole.includes(",") ? whole.replaceAll(",", "") : whole) + fraction;
  const value = Number(digits);
  // A version such as 1.2.3 is no number, and a long id would lose digits as one.
  const plain = Number.isNaN(value) || digits.length > 15 ? `#${digits}` : numberKey(value);
  if (written.length === whole.length) return [[plain]];
  const factor =
    scale || shortScale
      ? (SCALES[scale?.toLowerCase() ?? ""] ?? SHORT_SCALES[shortScale?.toLowerCase() ?? ""])
      : undefined;
  const isScaled = factor !== undefined && !Number.isNaN(value);
  const scaled = isScaled ? [[numberKey(Number((value * factor).toPrecision(15)))]] : [];
  if (scale && isScaled) return scaled;
  // As versions, 3.1 and 3.10 differ.
  const isVersion =
    /^\.\d*[1-9]/.test(fraction) &&
    VERSION_WORD.test(text.slice(Math.max(0, match.index - 9), match.index));
  return [[isVersion ? `#v${digits}` : plain], ...scaled];
}

const UNIT_AFTER = regex("iy")`[ -]?(?:(?:business|working|calendar)[ -])?(?:(%|per ?cent)|
  (dollar|euro|pound|usd|eur|gbp)s?\b|(second|minute|hour|day|week|month|year|[kmgt]b)s?\b)`;

/** What a number counts, where that is money, a share, a time or a size. Otherwise it is empty. */
function readUnit(text: string, start: number, end: number): string {
  if (/[$€£]/.test(text.charAt(start - 1))) return "$";
  UNIT_AFTER.lastIndex = end;
  const [, share, money, other = ""] = UNIT_AFTER.exec(text) ?? [];
  return share ? "%" : money ? "$" : other.toLowerCase();
}

/** "90 days" rests on "90 days" or on a bare "90", as in a table, and not on "$90". */
function withUnit(text: string, number: Specific): Specific {
  const unit = readUnit(text, number.start, number.end);
  if (unit === "") return number;
  const readings = number.readings.flatMap(([key]) => [[`${key} ${unit}`], [`${key} `]]);
  return { ...number, readings };
}

function numbersIn(text: string): Specific[] {
  return findAll(text, DIGITS).map((match): Specific => {
    const { 0: written, index: start } = match;
    const readings = readNumber(text, match);
    return { text: written, start, end: start + written.length, kind: "number", readings };
  });
}

function speltNumbersIn(text: string): Specific[] {
  return findAll(text, SPELT).map((match): Specific => {
    const [, tens = "", unit = "", scale = ""] = match.map((part) => part?.toLowerCase());
    const value =
      ((SMALL_NUMBERS.get(tens) ?? 0) + (SMALL_NUMBERS.get(unit) ?? 0)) * (SCALES[scale] ?? 1);
    return { ...toPiece(match), kind: "number", readings: [[numberKey(value)]] };
  });
}

const singular = (word: string): string => (word.length > 3 ? word.replace(/s$/, "") : word);

const PLACE_ENDINGS = ["ian", "ium", "ese", "ish", "ia", "an", "a", "y", "e", "i"];

/** A place and what is called after it are one name: Latvia and Latvian, Belgium and Belgian. */
function listKindred(name: string): string[][] {
  const ending = PLACE_ENDINGS.find((one) => name.endsWith(one) && name.length - one.length >= 4);
  if (ending === undefined) return [];
  const isAdjective = /an$|ese|ish|^i$/.test(ending);
  const others = isAdjective ? ["", "ium", "ia", "a", "y", "e", "o"] : ["ian", "an", "ese", "ish"];
  return others.map((other) => [name.slice(0, -ending.length) + other]);
}

function namesIn(text: string, isName?: (key: string) => boolean): Specific[] {
  const names: Specific[] = [];
  for (const sentence of splitSentences(
    blank(text, /^#{1,6} .*|\*\*[^*\n]{1,60}(?::\*\*|\*\*:|\*\*$)/gm),
  )) {
    for (const match of findAll(sentence.text, NAME)) {
      const before = sentence.text.slice(Math.max(0, match.index - 6), match.index);
      const opensClause =
        match.index <= 6 ? !/[\p{L}\d]/u.test(before) : /[:|"“][\s*]*$/.test(before);
      const words = splitWords(match[0]);
      // The capital of a sentence's first word says nothing, unless the word has another.
      const [first = ""] = words;
      const isPlainOpening =
        opensClause &&
        !/^\p{Lu}\p{Ll}*\p{Lu}/u.test(match[0]) &&
        (FUNCTION_WORDS.has(first) || !isName?.(singular(first)));
      const keys = words
        .slice(isPlainOpening ? 1 : 0)
        .filter((word) => word.length > 1 && !FUNCTION_WORDS.has(word) && !NOT_NAMES.has(word));
      if (keys.length === 0) continue;
      const initials = words.length > 1 ? [[words.map((word) => word[0]).join("")]] : [];
      const start = sentence.start + match.index;
      const readings = [
        keys.map(singular),
        ...(keys.length === 1 ? listKindred(keys[0] ?? "") : []),
        ...initials.filter(([letters = ""]) => !FUNCTION_WORDS.has(letters)),
      ];
      names.push({ kind: "name", text: match[0], start, end: start + match[0].length, readings });
    }
  }
  return names;
}

function addressesIn(text: string): Specific[] {
  if (!/@|:\/\/|www\./i.test(text)) return [];
  return [...findAll(text, URL_PATTERN), ...findAll(blank(text, URL_PATTERN), EMAIL)].map(
    (match) => ({
      ...toPiece(match),
      kind: "url",
      readings: [[`@${urlKey(match[0])}`]],
    }),
  );
}

/**
 * The numbers, dates, names and addresses that a text states, in its order. A word that opens a
 * sentence, or a count such as "three tries", is one only if `isAsked` says so.
 */
export function specificsIn(text: string, isAsked?: (key: string) => boolean): Specific[] {
  const prose = blank(blank(blank(text, URL_PATTERN), EMAIL), LIST_MARKER);
  const dates = datesIn(prose).map(({ readings, ...piece }): Specific => {
    // A source often gives the day in one place and the year in another.
    const apart = readings
      .filter((date) => /^\d+-\d+-\d/.test(date))
      .map((date) => [date.slice(4), `#${date.slice(0, 4)}`]);
    return { ...piece, kind: "date", readings: [...readings.map((date) => [date]), ...apart] };
  });
  const undated = blank(blank(prose, /\d{4}-\d\d-\d\dT(?=\d)/g), DATE_PATTERN);
  const codes = findAll(undated, CODE).map(
    ({ 0: code, index: start }): Specific => ({
      text: code,
      start,
      end: start + code.length,
      kind: "name",
      readings: [[singular(code.toLowerCase())]],
    }),
  );
  // A placeholder, as a blank would make the next word look like the first of its sentence.
  const rest = undated.replace(CODE, (code) => "x".repeat(code.length));
  // "One" and "two ways" count the answer's own parts more often than they state a figure.
  const spelt = speltNumbersIn(rest).filter(({ text: word, end }) => {
    if (!SMALL_WORD.test(word)) return true;
    const after = rest.slice(end, end + 30);
    if (/^t(?:wo|hree)/i.test(word) && SPAN_OF_TIME.test(after)) return true;
    return isAsked?.(
      splitWords(word + after)
        .slice(0, 2)
        .join(" "),
    );
  });
  return [
    ...addressesIn(text),
    ...dates,
    ...codes,
    ...[...numbersIn(rest), ...spelt].map((number) => withUnit(rest, number)),
    ...namesIn(rest, isAsked),
  ].sort((left, right) => left.start - right.start);
}

/** Calls `add` with every key that a source supports. */
export function collectKeys(text: string, add: (key: string) => void): void {
  for (const word of new Set(splitWords(text))) {
    add(singular(word));
    const digits = word.search(/\d/);
    if (digits > 0) add(singular(word.slice(0, digits)));
  }
  // HAT084, HAT-084 and "HAT 084" are one code.
  for (const [, letters, digits] of findAll(text, /\b([a-z]{1,12})[ #_-](\d[a-z\d]{0,60})/gi))
    add(`${letters}${digits}`.toLowerCase());
  const addReadings = (readings: string[][]): void => {
    for (const keys of readings) for (const key of keys) add(key);
  };
  const addNumber = (readings: string[][], start: number, end: number): void => {
    const unit = readUnit(text, start, end);
    for (const [key = ""] of readings) addReadings([[key, `${key} ${unit}`]]);
  };
  for (const match of findAll(text, DIGITS))
    addNumber(readNumber(text, match), match.index, match.index + match[0].length);
  for (const { readings, start, end } of speltNumbersIn(text)) addNumber(readings, start, end);
  for (const { readings } of addressesIn(text)) addReadings(readings);
  for (const decimal of new Set(text.match(/(?<![\d.,])\d{1,9}(?:\.\d{1,20}){1,4}/g))) {
    add(`#v${decimal}`);
    add(Number.isNaN(Number(decimal)) ? `#${decimal}` : numberKey(Number(decimal)));
  }
  for (const [address] of findAll(
    text,
    /(?<![\w./@-])(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,12}(?:\/[\w./-]{0,300}\w)?/gi,
  )) {
    add(`@${urlKey(address)}`);
  }
  for (const date of datesIn(text).flatMap(({ readings }) => readings)) {
    const [year, month, day] = date.split("-");
    add(date);
    add(`${year}-${month}-`);
    // Without its year, a day supports that day in any year that the sources name.
    add(`-${month}-${day}`);
  }
  for (const [name] of findAll(
    text,
    /\b(?:[A-Z][a-z]{1,30} (?:of |and )?){1,5}[A-Z][a-z]+|\b(?:[A-Z]\.){2,6}/g,
  )) {
    add(singular(name.replace(/^The |[^A-Z]/g, "").toLowerCase()));
  }
}
