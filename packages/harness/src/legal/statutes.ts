import type { Span } from "@pickled/scoring";
import { findAll } from "../text/find-all.ts";
import { splitWords, wordSet } from "../text/words.ts";

interface StatuteCitation extends Span {
  /** Its numbers, without subsections, and for federal law the code. */
  key: string;
  /** The words of a state code's name, which may be abbreviated. */
  code: string[];
}

const SECTION = "\\d[\\dA-Za-z]{0,12}(?:[-–.:/]\\d[\\dA-Za-z]{0,12}){0,5}";
const SIGN = "(?:§§?|[Ss]ec(?:tions?|s?\\.))";
const FEDERAL_CODE = new RegExp(
  "\\b(\\d{1,3}),?\\s(U\\.?\\s?S\\.?\\s?C(?:ode|\\.?\\s?[AS]\\b)?|" +
    `C\\.?\\s?F\\.?\\s?R)\\.?,?\\s{0,2}(?:(${SIGN}|[Pp]art|pt\\.)\\s{0,2})?(${SECTION})`,
  "g",
);
const SPELT_OUT = new RegExp(
  `${SIGN}\\s?(${SECTION})(?:\\(\\w{1,4}\\)){0,5} of [Tt]itle (\\d{1,2}),? ` +
    `(?:of the )?(?:United States|U\\.S\\.) Code`,
  "g",
);
const OTHER_FORMS = [
  /\b(\d{1,3})\s(Stat|Fed\.\s?Reg|ILCS|Ill\. Comp\. Stat)\.?\s(\d[\d,/.-]{0,16}\d|\d)/g,
  /\b()(Pub(?:lic|\.)\s?L(?:aw|\.))\s?(?:No\.\s?)?(\d{1,3}[-–]\d{1,4})/g,
  /\b()(RCW|ORS|NRS|MCL|KRS|RSA|N\.J\.S\.A\.)\s(?:§\s?)?(\d[\dA-Z.:-]{0,16}\d)/g,
];
const SIGNED = new RegExp(`(${SIGN})\\s{0,2}(${SECTION})`, "g");
const CODE_WORD = /^(?:[A-Z][A-Za-z.'’]{0,20}|&|of|and|(?:ch|tit|art|c)\.|\d{1,4}[A-Z]?),?$/;
const NAMES_A_CODE =
  /\b(?:Code|Stats?|Statutes|Laws?|Ann|Regs|Acts)\b|(?:[A-Z]\.){3}|\bC\.S\b|\bCPLR\b/;
const NOT_THE_NAME = wordSet("see also under the in per and of cf ann annotated ch tit art c");
const MORE_SECTIONS = new RegExp(
  `(?:\\(\\w{1,4}\\)){0,5}(?:,| and|, and) (${SECTION})(?![\\dA-Za-z]| [A-Z])`,
  "y",
);

const tidy = (section: string): string =>
  section.toLowerCase().replaceAll("–", "-").replaceAll(",", "");

/** A citation for each section of `§§ 1981, 1983`. */
function withSections(
  text: string,
  match: RegExpExecArray,
  start: number,
  prefix: string,
  code: string[],
): StatuteCitation[] {
  const end = match.index + match[0].length;
  const citations = [{ start, end, key: `${prefix} ${tidy(match.at(-1) ?? "")}`, code }];
  if (!/§§|ions|secs/i.test(match[0])) return citations;
  MORE_SECTIONS.lastIndex = end;
  for (let more = MORE_SECTIONS.exec(text); more; more = MORE_SECTIONS.exec(text)) {
    const section = more[1] ?? "";
    const sectionEnd = MORE_SECTIONS.lastIndex;
    citations.push({
      start: sectionEnd - section.length,
      end: sectionEnd,
      key: `${prefix} ${tidy(section)}`,
      code,
    });
  }
  return citations;
}

function stateCitation(text: string, match: RegExpExecArray): StatuteCitation[] {
  const near = text.slice(Math.max(0, match.index - 100), match.index);
  if (!NAMES_A_CODE.test(near)) return [];
  const before = near.split(/[\n([*]|\.(?<=[a-z]{6}\.)\s/).at(-1) ?? "";
  const words = before.trimEnd().split(/\s/);
  const name = words.slice(words.findLastIndex((word) => !CODE_WORD.test(word)) + 1).join(" ");
  if (!NAMES_A_CODE.test(name) || /\bU\.? ?S\.? ?C|\bC\.? ?F\.? ?R|\bStat\. \d+,?$/.test(name))
    return [];
  const parts = splitWords(name).filter((word) => !NOT_THE_NAME.has(word));
  const numbers = parts.filter((word) => /^\d/.test(word)).join(" ");
  const start = match.index - (before.length - before.trimEnd().length) - name.length;
  const code = parts.filter((word) => !/^\d/.test(word));
  return withSections(text, match, start, `state ${numbers}`, code);
}

/** The US statutes and regulations that a text cites. */
export function statuteCitationsIn(text: string): StatuteCitation[] {
  const federal = findAll(text, FEDERAL_CODE).flatMap((match) =>
    withSections(
      text,
      match,
      match.index,
      `${match[1]} ${match[2]?.startsWith("U") ? "usc" : "cfr"}`,
      [],
    ),
  );
  const others = OTHER_FORMS.flatMap((pattern) => findAll(text, pattern)).flatMap((match) =>
    withSections(
      text,
      match,
      match.index,
      `${match[1]} ${match[2]?.slice(0, 3).toLowerCase().replace("ill", "ilc")}`,
      [],
    ),
  );
  const spelt = findAll(text, SPELT_OUT).map(({ 0: whole, 1: section = "", 2: title, index }) => ({
    start: index,
    end: index + whole.length,
    key: `${title} usc ${tidy(section)}`,
    code: [],
  }));
  const ends = new Set(others.map(({ end }) => end));
  const state = findAll(text, SIGNED)
    .flatMap((match) => stateCitation(text, match))
    .filter(({ end }) => !ends.has(end));
  return [...federal, ...spelt, ...others, ...state].sort(
    (left, right) => left.start - right.start,
  );
}
