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
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as Span).end < start - DENIAL_REACH) low = middle + 1;
    else high = middle;
  }
  return (sorted[low]?.start ?? Infinity) <= end + DENIAL_REACH;
}

/** A match such as ["connect", "deprecated"] is about the denial, so there a denied `connect` is what it wants. */
function* foundNearDenials(
  occurrences: Iterable<Occurrence>,
  denials: () => Span[],
): Generator<Occurrence> {
  for (const occurrence of occurrences) {
    if (occurrence.reason === "found" || occurrence.reason === "inside-token") yield occurrence;
    else yield isNear(denials(), occurrence) ? { ...occurrence, reason: "found" } : occurrence;
  }
}

/** Splits a match into the parts to look for in one reading. */
export function splitMatch(reading: Reading, { match }: Statement): MatchPart[] {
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
  return requirements.flatMap(({ entries, find }, group) => {
    const deniedByAnother = ownDenials.some((own, other) => other !== group && own.length > 0);
    return entries.map((phrase) => ({
      phrase,
      group,
      occurrences: () =>
        deniedByAnother && !ownDenials[group]?.includes(phrase)
          ? foundNearDenials(find(reading, phrase), findDenials)
          : find(reading, phrase),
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
