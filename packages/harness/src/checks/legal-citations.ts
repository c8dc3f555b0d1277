import { quantify } from "@pickled/system/internal";
import { type CaseName, caseNamesIn, indexCaseNames } from "../legal/case-names.ts";
import { type CaseCitation, caseCitationsIn } from "../legal/cases.ts";
import { areSameParties, isSameName, partiesIn } from "../legal/parties.ts";
import { statuteCitationsIn } from "../legal/statutes.ts";
import { type Check, ENOUGH_FAULTS, type Finding, judged, listAnswers, skipped } from "./check.ts";
import {
  listSources,
  missing,
  NEVER,
  SOURCE_OPTIONS,
  type Source,
  type SourceOptions,
} from "./sources.ts";

/** What a source says of one citation. */
interface Mention extends Pick<CaseCitation, "parties" | "year"> {
  after: number;
  code?: string[];
  /** The top of its document, where an opinion gives its own name and date. */
  heading?: string;
}

const HEADING_LENGTH = 600;
/** Different mentions kept for each citation, which bounds the work. */
const MAX_MENTIONS = 50;

function indexMentions(sources: Source[]): (key: string) => Mention[] {
  const mentions = new Map<string, Map<string, Mention>>();
  const add = (key: string, mention: Mention): void => {
    const known = mentions.get(key) ?? new Map<string, Mention>();
    const variant = JSON.stringify([
      mention.parties,
      mention.year,
      mention.code,
      mention.heading !== undefined,
    ]);
    if (known.size < MAX_MENTIONS && !known.has(variant)) known.set(variant, mention);
    mentions.set(key, known);
  };
  for (const { text, after } of sources) {
    const top = text.slice(0, HEADING_LENGTH);
    const caption = partiesIn(top.split("\n").find((line) => partiesIn(line, true)) ?? top, true);
    // The first citation at the top, with any right beside it, is taken for the document's own.
    let ownUntil: number | undefined;
    for (const { volume, page, parties, year, start, end } of caseCitationsIn(text)) {
      const isOwn = start < (ownUntil ?? HEADING_LENGTH);
      if (isOwn) ownUntil = end + 15;
      const heading = isOwn ? top : undefined;
      if (!mentions.has(volume)) add(volume, { after });
      if (page !== undefined)
        add(`${volume} ${page}`, {
          after,
          parties: parties ?? (isOwn ? caption : undefined),
          year,
          heading,
        });
    }
    for (const { key, code } of statuteCitationsIn(text)) add(key, { after, code });
  }
  return (key) => [...(mentions.get(key)?.values() ?? [])];
}

/**
 * How a citation differs from the sources' mentions of it. A doubt is a detail that they do not
 * give.
 */
function compare(
  { parties, year }: CaseCitation,
  mentions: Mention[],
): { fault?: string; doubt?: string } {
  const named = mentions.flatMap((mention) => (mention.parties ? [mention.parties] : []));
  if (parties && named.length > 0 && !named.some((other) => areSameParties(parties, other))) {
    return { fault: "The sources give other parties for this citation." };
  }
  const years = mentions.flatMap(
    (mention) =>
      mention.year ??
      mention.heading?.match(/(?<=[a-z]{3}\.? \d\d?, |\()(?:1[6-9]|20)\d\d\b/g) ??
      [],
  );
  if (year && years.length > 0 && !years.includes(year)) {
    return { fault: `This citation is dated ${year}, and the sources date it ${years[0]}.` };
  }
  if (parties && named.length === 0)
    return { doubt: "The sources hold this citation, but name no parties for it." };
  const isInHeading = mentions.some(({ heading }) => heading?.includes(year ?? ""));
  if (year && years.length === 0 && !isInHeading)
    return { doubt: "The sources hold this citation, but give no year for it." };
  return {};
}

/** The cases that a text names with no citation right after. */
function uncitedNames(text: string, citations: CaseCitation[]): CaseName[] {
  let next = 0;
  return caseNamesIn(text).filter(({ start }, index, names) => {
    while ((citations[next]?.start ?? NEVER) < start) next += 1;
    const citation = citations[next];
    const isNear =
      citation !== undefined &&
      citation.start < Math.min(names[index + 1]?.start ?? NEVER, start + 200);
    return !(isNear && citation.parties);
  });
}

export const legalCitations: Check<SourceOptions> = {
  summary: "Each US case or statute citation is in the documents, with the same parties and year.",
  options: SOURCE_OPTIONS,
  run({ trace }, { sources = ["documents"], ...options }) {
    const findMentions = indexMentions(listSources(trace, sources));
    const faults: Finding[] = [];
    const doubts: Finding[] = [];
    let namedAfter: ReturnType<typeof indexCaseNames> | undefined;
    let cases = 0;
    let statutes = 0;
    for (const { message, text } of listAnswers(trace, options)) {
      const citations = caseCitationsIn(text);
      for (const span of uncitedNames(text, citations)) {
        if (faults.length >= ENOUGH_FAULTS) break;
        // An answer may repeat the name that it was asked about, if only to say that it found no
        // such case.
        namedAfter ??= indexCaseNames(listSources(trace, [...sources, "user"]));
        const after = namedAfter(span.parties, message);
        if (after >= message)
          faults.push({ reason: `This case's name ${missing(after)}`, message, span });
      }
      for (const span of citations) {
        cases += 1;
        const mentions = findMentions(
          span.page === undefined ? span.volume : `${span.volume} ${span.page}`,
        );
        const earlier = mentions.filter(({ after }) => after < message);
        const { fault, doubt } =
          earlier.length === 0
            ? {
                fault: `This case citation ${missing(mentions[0]?.after ?? NEVER)}`,
                doubt: undefined,
              }
            : compare(
                span.page === undefined ? { ...span, parties: undefined, year: undefined } : span,
                earlier,
              );
        if (fault) faults.push({ reason: fault, message, span });
        if (doubt) doubts.push({ reason: doubt, message, span });
      }
      for (const span of statuteCitationsIn(text)) {
        statutes += 1;
        const after =
          findMentions(span.key).find(({ code = [] }) => isSameName(code, span.code))?.after ??
          NEVER;
        if (after >= message)
          faults.push({ reason: `This statute citation ${missing(after)}`, message, span });
      }
    }
    if (cases + statutes + faults.length === 0)
      return skipped("The answer cites no US case or statute.");
    const examined = [quantify(cases, "case citation"), quantify(statutes, "statute citation")];
    return judged(faults, `${examined.join(" and ")} found in the sources.`, doubts);
  },
};
