import { RE2JS } from "re2js";
import { memoize } from "../memoize.ts";
import type { Occurrence, Reading } from "./reading.ts";

const MAX_PATTERN_LENGTH = 1000;
// One search is linear, but each may read to the end of the text, so their number has to be
// bounded.
const MAX_MATCHES = 100;

const compile = memoize((pattern: string): RE2JS => RE2JS.compile(pattern));

/** Why a pattern cannot be used in `match.regex`, or nothing where it can. */
export const regexProblem = memoize((pattern: string): string | undefined => {
  if (pattern.trim() === "") return "the pattern is empty";
  if (pattern.length > MAX_PATTERN_LENGTH)
    return `the pattern is longer than ${MAX_PATTERN_LENGTH} characters`;
  try {
    compile(pattern);
    return undefined;
  } catch (error) {
    if (/\(\?<?[=!]/.test(pattern))
      return "look-ahead and look-behind are not supported (the syntax is RE2's)";
    if (/\\[1-9k]/.test(pattern)) return "back-references are not supported (the syntax is RE2's)";
    return (error as Error).message.replace(/^error parsing regexp: /, "");
  }
});

/** Where a pattern matches the text as it was written. */
export function* regexOccurrences(reading: Reading, pattern: string): Generator<Occurrence> {
  const matcher = compile(pattern).matcher(reading.text);
  for (let count = 0; count < MAX_MATCHES && matcher.find(); count++) {
    const span = { start: matcher.start(), end: matcher.end() };
    yield { ...span, reason: reading.judge(span) };
  }
}
