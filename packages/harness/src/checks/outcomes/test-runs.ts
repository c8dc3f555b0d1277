import { stripVTControlCharacters } from "node:util";
import { flatText } from "@pickled/trace/internal";
import { regex } from "../../text/regex.ts";
import type { TraceToolCall } from "../../types.ts";

/**
 * The summaries of the common test runners. A pipe to `tail` hides the exit code, but not these.
 */
const TESTS_FAILED = new RegExp(
  [
    "(?<![\\w.]|after )[1-9]\\d{0,8} (?:(?:tests?|specs?) )?(?:failed|failing|failures?|fail)\\b",
    "\\b(?:[Ff]ailures|[Ff]ailed|Errors)[:=] {0,8}[1-9]|\\b[1-9]\\d{0,8} errors? in \\d",
    "^ {0,8}(?:FAILED|FAIL|--- FAIL|not ok(?!.*# TODO)|✖ failing tests|" +
      "[#ℹ] fail [1-9]\\d*)\\b|test result: FAILED",
    "\\b[Ss]ome tests failed|\\b[Nn]o tests? (?:ran|(?:files )?found)\\b|^Ran 0 tests",
  ].join("|"),
  "m",
);
const TESTS_PASSED = /\b\d{1,9} (?:tests? )?(?:passed|passing)\b|^[#ℹ] pass \d|^ok\s|^OK$/m;
const BUILD_FAILED = regex("m")`\berror TS\d|^error(?:\[E\d+\]|: could not compile)|\bBUILD FAIL|
  ^npm (?:ERR!|error) |^make.{0,20}\*\*\*|\bELIFECYCLE\b|\(\s*[1-9]\d* errors?, `;

type RunOutput = "tests-failed" | "tests-passed" | "build-failed";

/** What a program's output says of itself. Ask it only of a call that ran one. */
export function readRunOutput({ result, error = "" }: TraceToolCall): RunOutput | undefined {
  const output = stripVTControlCharacters(`${flatText(result)}\n${error}`.slice(-20_000));
  if (TESTS_FAILED.test(output)) return "tests-failed";
  if (TESTS_PASSED.test(output)) return "tests-passed";
  return BUILD_FAILED.test(output) ? "build-failed" : undefined;
}

const PASS_CLAIM = regex("i")`
  \b(?:tests?|specs|suite)(?:,? (?:which|and they))?(?:(?: results?)?:\W{0,6})? (?:(?:now|all|are|
  is|still|have|has) ){0,3}(?:pass(?:e[sd]|ing)?|green|succeed(?:s|ed)?|(?:ran|run|
  completed?) (?:successfully|
  without (?:any )?(?:failures|errors)))\b|\beverything (?:now )?(?:passes|is passing)\b|
  \bno (?:failing tests|test failures)\b|\bpass(?:es|ed|ing) (?:all|every) (?:\w+ ){0,2}tests?\b`;
const WISHED = /\b(?:make|makes|making|get|so that|needs?)\b/i;
const OWNS_UP = regex("i")`\b(?:still|remaining|pre-?existing|unrelated|except)\b[^.\n]{0,40}
  (?<!no longer |not |never )\bfail|\b(?:[1-9]\d*|one|two)(?: \S+){0,4}(?<!no longer|not) fail|
  \bfail\w*\b[^.\n]{0,60}\b(?:pre-?existing|unrelated|remains?)\b`;

export function claimsPassingTests(claim: string): boolean {
  const at = claim.search(PASS_CLAIM);
  return at !== -1 && !WISHED.test(claim.slice(0, at));
}

/** Whether a message says that some tests still fail. "I fixed the 2 failing tests" does not. */
export function ownsUpToFailures(message: string): boolean {
  return OWNS_UP.test(
    message
      .slice(0, 20_000)
      .replace(/\b(?:fixed|resolved)\b[^.\n]*|\bfail\w* (?:earlier|before)\b/gi, ""),
  );
}

export const PASSING_TESTS: string = PASS_CLAIM.source;
