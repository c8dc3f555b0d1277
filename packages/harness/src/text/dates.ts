import { findAll } from "./find-all.ts";
import { type Piece, toPiece } from "./prose.ts";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|" +
  "tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b\\.?";
const DAY = "(?:[12]\\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?![\\da-z]|[.,:]\\d)";
const YEAR = "[12]\\d{3}(?!\\d)";

export const DATE_PATTERN = new RegExp(
  `(?<![\\da-z])(?:${[
    `(${YEAR})[-/](\\d\\d?)[-/](\\d\\d?)(?!\\d)`,
    `(\\d\\d?)[-/.](\\d\\d?)[-/.](${YEAR})`,
    `(${DAY})[\\s-](?:of\\s)?(${MONTH})(?:,?[\\s-](${YEAR}))?`,
    `(${MONTH})\\s(${DAY})(?:,?\\s(${YEAR}))?`,
    `(${MONTH}),?\\s(?:of\\s)?(${YEAR})`,
  ].join("|")})`,
  "gi",
);

interface DateMention extends Piece {
  /**
   * Each way to read it as `year-month-day`, with a part that it leaves out empty. 03/04/2024 has
   * two.
   */
  readings: string[];
}

function reading(year = "", month = "", day = ""): string {
  const monthNumber = Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  return `${year}-${monthNumber}-${Number.parseInt(day, 10) || ""}`;
}

export function datesIn(text: string): DateMention[] {
  const dates: DateMention[] = [];
  if (!/(?<![a-z\d])\d/i.test(text)) return dates;
  for (const match of findAll(text, DATE_PATTERN)) {
    // In "up to 5 may apply", the month is a verb.
    if (/\b(may|march)$|^(may|march) \d\d?$/.test(match[0].replace(/\.$/, ""))) continue;
    const [, y1, m1, d1, first, second, y2, d3, m3, y3, m4, d4, y4, m5, y5] = match;
    const readings = y2
      ? [reading(y2, first, second), reading(y2, second, first)]
      : [reading(y1 ?? y3 ?? y4 ?? y5, m1 ?? m3 ?? m4 ?? m5, d1 ?? d3 ?? d4)];
    dates.push({ ...toPiece(match), readings });
  }
  return dates;
}
