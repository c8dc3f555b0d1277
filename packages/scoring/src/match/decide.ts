import { readClaims } from "../claim/read-claims.ts";
import { memoize } from "../memoize.ts";
import { findLastUpTo } from "../sorted.ts";
import type { PhraseDecision, Span, Statement } from "../types.ts";
import { listRequirements } from "./kinds.ts";
import type { Occurrence, Reading } from "./reading.ts";

/** How near, in characters, a match's own denial must stand to the phrase that it is about. */
const DENIAL_REACH = 300;

/** One phrase or pattern of a match. The parts that share a `group` are alternatives. */
export interface MatchPart {
  phrase: string;
  group: number;
  /** Every occurrence, the ones that do not count too. */
  occurrences(): Iterable<Occurrence>;
}

function isNear(sorted: Span[], { start, end }: Span): boolean {
  const first = sorted[findLastUpTo(sorted, "end", start - DENIAL_REACH - 1) + 1];
  return first !== undefined && first.start <= end + DENIAL_REACH;
}

const readStatement = memoize((statement) => readClaims(statement));

/** Whether a fact's own statement has a phrase only to deny it, as "Never commit .env" has. */
export function deniesPhrase(statement: string | undefined, phrase: string): boolean {
  if (!statement?.toLowerCase().includes(phrase.toLowerCase())) return false;
  const reasons = Array.from(readStatement(statement).occurrences(phrase), ({ reason }) => reason);
  return !reasons.includes("found") && reasons.some((reason) => reason !== "inside-token");
}

/** Some matches are about a denial: for ["connect", "deprecated"], a denied `connect` counts. */
function* allowDenials(
  occurrences: Iterable<Occurrence>,
  isWanted: (denied: Occurrence) => boolean,
): Generator<Occurrence> {
  for (const occurrence of occurrences) {
    const isDenied = occurrence.reason !== "found" && occurrence.reason !== "inside-token";
    yield isDenied && isWanted(occurrence) ? { ...occurrence, reason: "found" } : occurrence;
  }
}

/** Splits a match into the parts to look for in one reading. */
export function splitMatch(reading: Reading, { match, statement }: Statement): MatchPart[] {
  const requirements = listRequirements(match);
  const ownDenials = requirements.map(({ literal, entries }) =>
    literal ? entries.filter(reading.isDenial) : [],
  );
  let denials: Span[] | undefined;
  function findDenials(): Span[] {
    denials ??= ownDenials
      .flat()
      .flatMap((phrase) => [...reading.occurrences(phrase)])
      .filter(({ reason }) => reason === "found")
      .sort((a, b) => a.start - b.start);
    return denials;
  }
  return requirements.flatMap(({ entries, find, literal }, group) => {
    const deniedByAnother = ownDenials.some((own, other) => other !== group && own.length > 0);
    return entries.map((phrase) => ({
      phrase,
      group,
      occurrences: () =>
        allowDenials(find(reading, phrase), (occurrence) => {
          if (literal && deniesPhrase(statement, phrase)) return true;
          const isPaired = deniedByAnother && !ownDenials[group]?.includes(phrase);
          return isPaired && isNear(findDenials(), occurrence);
        }),
    }));
  });
}

function decidePart({ phrase, occurrences }: MatchPart): PhraseDecision {
  let passedOver: Occurrence | undefined;
  for (const occurrence of occurrences()) {
    const { start, end, reason } = occurrence;
    if (reason === "found") return { phrase, found: true, span: { start, end }, reason };
    // A denial tells the user more than an accident of spelling does.
    if (!passedOver || (passedOver.reason === "inside-token" && reason !== "inside-token"))
      passedOver = occurrence;
  }
  if (!passedOver) return { phrase, found: false, reason: "absent" };
  return {
    phrase,
    found: false,
    span: { start: passedOver.start, end: passedOver.end },
    reason: passedOver.reason,
  };
}

/** Whether a match holds in a reading, with the decision on each of its phrases. */
export function decideMatch(
  reading: Reading,
  statement: Statement,
): { holds: boolean; phrases: PhraseDecision[] } {
  const parts = splitMatch(reading, statement);
  const phrases = parts.map(decidePart);
  const met = new Set(parts.filter((_, index) => phrases[index]?.found).map(({ group }) => group));
  return { holds: parts.every(({ group }) => met.has(group)), phrases };
}
