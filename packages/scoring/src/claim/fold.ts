import { memoize } from "../memoize.ts";
import type { Span } from "../types.ts";
import { ASIDE, CODE, GAP, HIDDEN, type Page } from "./page.ts";

/** A page as it reads: lower case, with no markup, quotes or typography. */
export interface Folded {
  text: string;
  /** For each unit of `text`, where it came from. */
  offsets: Uint32Array;
}

const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  nbsp: " ",
  quot: '"',
  apos: "'",
  "#39": "'",
};
const ENTITY = /&(amp|lt|gt|nbsp|quot|apos|#39);/y;
const THOUSANDS = /(?<=(?<![\d.])\d{1,3})[,\u202F\u2009]\d{3}(?!\d)/y;
/** An accent may be stored as a mark after its letter. */
const LETTER_OR_DIGIT = /[\p{L}\p{M}\p{N}]/u;
const CHUNK = 8192;
const SPACE = 32;

const toUnits = (characters: string): Set<number> =>
  new Set([...characters].map((one) => one.charCodeAt(0)));
/** Spacing around these is style: `{ a: 1 }` reads as `{a:1}`. */
const TIGHT_AFTER = toUnits("([{=:, ");
const TIGHT_BEFORE = toUnits(")]}=:,");

/** One character beyond ASCII, without its typography. */
const plainCharacter = memoize((character: string): string => {
  if (/\p{Default_Ignorable_Code_Point}|[™®]/u.test(character)) return "";
  if (/[‘’‚‛′ʼ]/.test(character)) return "'";
  if (/[“”„‟″«»]/.test(character)) return '"';
  if (/[\u2010-\u2013\u2212]/.test(character)) return "-";
  if (/[→›]/.test(character)) return ">";
  if (/\s/.test(character)) return " ";
  return character
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036F]/g, "")
    .replace("ς", "σ");
});

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Folds a page. Asides follow the rest, so that they never part a sentence. */
export function fold({ text, marks }: Page): Folded {
  const units: number[] = [];
  const offsets: number[] = [];
  const asides: number[] = [];
  let last = SPACE;

  function emit(unit: number, at: number): void {
    if (unit === SPACE && TIGHT_AFTER.has(last)) return;
    if (last === SPACE && TIGHT_BEFORE.has(unit)) {
      units.pop();
      offsets.pop();
    }
    units.push(unit);
    offsets.push(at);
    last = unit;
  }

  /** Emits what starts at `at`, and returns how many units of the text that took. */
  function take(at: number): number {
    const unit = text.charCodeAt(at);
    const lower = unit | 32;
    if (unit < 128 && lower >= 97 && lower <= 122) emit(lower, at);
    else if (unit <= SPACE) emit(SPACE, at);
    else return takeSymbol(at);
    return 1;
  }

  function takeSymbol(at: number): number {
    const character = String.fromCodePoint(text.codePointAt(at) as number);
    const prose = !((marks[at] as number) & CODE);
    if (prose && last >= 48 && last <= 57 && matchAt(THOUSANDS, text, at)) return 1;
    const entity = prose && character === "&" ? matchAt(ENTITY, text, at) : null;
    let plain = character < "\x80" ? character : plainCharacter(character);
    if (entity) plain = ENTITIES[entity[1] as string] as string;
    // Editors turn the two hyphens of a flag into a dash.
    if (/[–—]/.test(character) && last === SPACE && /^[a-z]{2}/.test(text.slice(at + 1, at + 3)))
      plain = "--";
    if (plain === '"' || plain === "'" || plain === "`") {
      const inWord =
        LETTER_OR_DIGIT.test(text[at - 1] ?? "") && LETTER_OR_DIGIT.test(text[at + 1] ?? "");
      plain = inWord ? "'" : "";
    }
    for (let index = 0; index < plain.length; index++) emit(plain.charCodeAt(index), at);
    return entity?.[0].length ?? character.length;
  }

  for (let at = 0; at < text.length; ) {
    const mark = marks[at] as number;
    if (mark & ASIDE) asides.push(at);
    if (mark & GAP) emit(SPACE, at);
    at += mark & (HIDDEN | GAP | ASIDE) ? 1 : take(at);
  }
  for (const [index, at] of asides.entries()) {
    if (asides[index - 1] !== at - 1) emit(0, at);
    take(at);
  }

  let folded = "";
  for (let at = 0; at < units.length; at += CHUNK)
    folded += String.fromCharCode(...units.slice(at, at + CHUNK));
  return { text: folded, offsets: new Uint32Array(offsets) };
}

/** Where a stretch of the folded text stands in the original. */
export function originalSpan(text: string, { offsets }: Folded, start: number, end: number): Span {
  const last = offsets[end - 1] as number;
  const width = (text.codePointAt(last) as number) > 0xffff ? 2 : 1;
  return { start: offsets[start] as number, end: last + width };
}
