import { readClaims } from "./claim/read-claims.ts";
import { isDeclining } from "./declining.ts";
import { decideMatch } from "./match/decide.ts";
import type { Reading } from "./match/reading.ts";
import { readSubstrings } from "./match/substring.ts";
import { matcherProblem, matchProblem } from "./match/validate.ts";
import type {
  AnswerScore,
  Contract,
  Matcher,
  Statement,
  StatementDecision,
  Verdict,
} from "./types.ts";

/** An answer, and what it is held to. */
export interface ScoreAnswerOptions extends Contract {
  answer: string;
}

/** The answer as a matcher sees it, prepared at most once for each. */
export type Readings = (matcher: Matcher) => Reading;

export function prepareReadings(answer: string): Readings {
  if (typeof answer !== "string") throw new TypeError("Cannot score: the answer must be a string.");
  const prepared: Partial<Record<Matcher, Reading>> = {};
  return (matcher: Matcher): Reading => {
    prepared[matcher] ??= matcher === "claim" ? readClaims(answer) : readSubstrings(answer);
    return prepared[matcher];
  };
}

function gradeFacts(covered: number, missed: number): Verdict {
  if (missed === 0) return "YES";
  return covered > 0 ? "PARTIAL" : "NO";
}

export function scoreReadings(readings: Readings, contract: Contract): AnswerScore {
  const { facts, misstatements, matcher = "substring" } = contract;
  const unknownMatcher = matcherProblem(matcher);
  if (unknownMatcher) throw new TypeError(`Cannot score: ${unknownMatcher}.`);
  const blank = readings(matcher).text.trim() === "";

  const decide = (
    kind: StatementDecision["kind"],
    statements?: Record<string, Statement>,
  ): StatementDecision[] =>
    Object.entries(statements ?? {}).map(([id, statement]) => {
      const problem = matchProblem(statement?.match);
      if (problem) throw new TypeError(`Cannot score the ${kind} "${id}": ${problem}.`);
      const { holds, phrases } = decideMatch(
        readings(statement.match.matcher ?? matcher),
        statement,
      );
      return { id, kind, holds: holds && !blank, phrases };
    });
  const listIds = (decisions: StatementDecision[], holding: boolean): string[] =>
    decisions.filter(({ holds }) => holds === holding).map(({ id }) => id);

  const expected = decide("fact", facts);
  const rejected = decide("misstatement", misstatements);
  const factsCovered = listIds(expected, true);
  const factsMissed = listIds(expected, false);
  const misstatementsHit = listIds(rejected, true);
  // With no fact to miss, saying nothing would pass.
  const declined =
    !blank &&
    expected.length + misstatementsHit.length === 0 &&
    isDeclining(readings(matcher).text);
  const share =
    expected.length === 0 ? 100 : Math.round((100 * factsCovered.length) / expected.length);
  return {
    verdict:
      blank || declined || misstatementsHit.length > 0
        ? "NO"
        : gradeFacts(factsCovered.length, factsMissed.length),
    ...(declined && { declined }),
    coverage: blank || declined ? 0 : share,
    factsCovered,
    factsMissed,
    misstatementsHit,
    decisions: [...expected, ...rejected],
  };
}

/**
 * Grades one answer: `NO` where it is blank or a misstatement holds, else by how many of the facts hold.
 * Throws a `TypeError` that names the statement where a match is unusable, such as an empty one or a bad regex.
 */
export function scoreAnswer(options: ScoreAnswerOptions): AnswerScore {
  return scoreReadings(prepareReadings(options.answer), options);
}
