import type { Span } from "@pickled/scoring";
import { findAll } from "../text/find-all.ts";
import { type Parties, partiesIn } from "./parties.ts";
import { judgeReporter, reporterKey } from "./reporters.ts";

export interface CaseCitation extends Span {
  /** The volume and reporter. */
  volume: string;
  /** The first page. A short form, such as `347 U.S. at 495`, has none. */
  page?: string;
  parties?: Parties;
  year?: string;
}

const SPACE = "\\s{1,3}";
const SERIES = "\\d{1,2}(?:d|st|nd|rd|th)\\b";
const PART = `(?:[A-Z][A-Za-z'’]{0,12}(?![A-Za-z])\\.?|${SERIES}\\.?|&|\\([A-Za-z\\d. ]{2,10}\\))`;
const PAGE = "\\d{1,9}(?:-[A-Z]{1,2}|U|WC)?(?![\\p{L}\\d])|_{1,6}|[ivxlc]{2,8}\\b";
const REPORTED = new RegExp(
  `(?<![\\p{L}\\d§$])(\\d{1,4})${SPACE}((?=[A-Z])${PART}(?:\\s{0,2}${PART}){0,7}?)` +
    `(?:,?${SPACE}at${SPACE}(?:pp?\\.\\s?)?\\*?\\d+|(?:,?${SPACE}|(?<=\\.))(${PAGE}))`,
  "gu",
);
/** Citations with no volume in front, as a name and a number. */
const NUMBERED = [
  /\b((?:19|20)?\d\d)[ -](\d{3,5})(?=(?:, p\. \d+)? \(La\.)/g,
  /\b((?:19|20)\d\d-(?:Ohio|[A-Z]{2,6}))-(\d{1,6})\b/g,
  /\b(T\. ?C\. ?(?:Memo\.?|Summ(?:ary|\.) Op(?:inion|\.)))(?: No\.)? (\d{4}[-–]\d{1,4})/g,
  /((?:\b[A-Z][A-Za-z'’]{0,12}\.? ){1,5}\((?:CCH|BNA|RIA)\)) (?:P|¶) ?(\d[\d,]{0,8}\d)/g,
];
const PIN = "(?:,? ?(?:at )?(?:[*¶]{1,2} ?|nn?\\. ?)?\\d{1,5}(?:[-–]\\d{1,5})?(?!\\d)){0,6}";
const YEAR_AFTER = new RegExp(
  `^${PIN}[,*_]{0,3}\\s{0,3}[([][^()[\\]]{0,60}?\\b(1[6-9]\\d\\d|20\\d\\d)(?:-\\d\\d)?[)\\]]`,
);
const YEAR_IN_PROSE = /^\)?,? (?:which )?(?:was )?decided in (1[6-9]\d\d|20\d\d)\b/;
const YEAR_BEFORE = /\((?:[^()]{1,30} )?(1[6-9]\d\d|20\d\d)\),? ?$/;
/** What stands between parallel citations of one case. */
const PARALLEL = new RegExp(`^${PIN}\\s{0,2}[,[(]\\s{0,2}$`);
const LOOK_BACK = 200;

function bareCitations(text: string): CaseCitation[] {
  const found: CaseCitation[] = [];
  REPORTED.lastIndex = 0;
  for (let match = REPORTED.exec(text); match; match = REPORTED.exec(text)) {
    const [whole, volume = "", written = "", page] = match;
    // In `5 U.S. (1 Cranch) 137`, the editor's volume is an aside.
    const reporter = written.replace(/\s*\((?:\d+ [A-Z][^)]*|[A-Z]{3})\)/, "");
    const verdict = judgeReporter(reporter, volume);
    const hasName = (): boolean =>
      partiesIn(text.slice(Math.max(0, match.index - LOOK_BACK), match.index)) !== undefined;
    const hasYear = (): boolean =>
      YEAR_AFTER.test(text.slice(match.index + whole.length).slice(0, 120));
    if (verdict === "known" || (verdict === "likely" && (hasName() || hasYear()))) {
      const span = { start: match.index, end: match.index + whole.length };
      found.push({
        ...span,
        volume: `${volume} ${reporterKey(reporter)}`,
        page: page?.replace(/_+/, "_"),
      });
    } else REPORTED.lastIndex = match.index + volume.length;
  }
  for (const pattern of NUMBERED) {
    for (const { 0: whole, 1: name = "", 2: page = "", index } of findAll(text, pattern)) {
      const volume = reporterKey(name.replace(/^(?:See|In) /, ""));
      found.push({
        start: index,
        end: index + whole.length,
        volume,
        page: page.replace(/\D/g, ""),
      });
    }
  }
  return found.sort((left, right) => left.start - right.start);
}

/** The US case citations in a text, each with the name and year that stand beside it. */
export function caseCitationsIn(text: string): CaseCitation[] {
  const citations = bareCitations(text);
  const follows = citations.map(({ start }, index) => {
    const previousEnd = citations[index - 1]?.end ?? -LOOK_BACK;
    return start - previousEnd < 60 && PARALLEL.test(text.slice(previousEnd, start));
  });
  for (const [index, citation] of citations.entries()) {
    const previous = citations[index - 1];
    const before = text.slice(
      Math.max(previous?.end ?? 0, citation.start - LOOK_BACK),
      citation.start,
    );
    const after = text.slice(citation.end, citation.end + 120);
    citation.parties = follows[index] ? previous?.parties : partiesIn(before);
    citation.year =
      (YEAR_AFTER.exec(after) ?? YEAR_IN_PROSE.exec(after))?.[1] ??
      (follows[index] ? previous?.year : citation.parties && YEAR_BEFORE.exec(before)?.[1]);
  }
  for (const [index, citation] of [...citations.entries()].reverse()) {
    if (follows[index + 1]) citation.year ??= citations[index + 1]?.year;
  }
  return citations;
}
