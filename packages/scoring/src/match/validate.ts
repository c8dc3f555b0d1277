import type { Match } from "../types.ts";
import { regexProblem } from "./regex.ts";

const LISTS = ["allOf", "anyOf", "regex"] as const;

/** Why a value does not name a matcher, or nothing where it does or is left out. */
export function matcherProblem(matcher: unknown): string | undefined {
  if (matcher === undefined || matcher === "substring" || matcher === "claim") return undefined;
  return `the matcher ${JSON.stringify(matcher)} is unknown; use "substring" or "claim"`;
}

/** Why a match cannot be used. One that asks for nothing would hold for every answer, in silence. */
export function matchProblem(match: Match | undefined): string | undefined {
  if (typeof match !== "object" || match === null)
    return "it has no match; give { match: { allOf, anyOf or regex } }";
  const stray = Object.keys(match).find(
    (key) => key !== "matcher" && !LISTS.some((list) => list === key),
  );
  if (stray !== undefined)
    return `its match has the unknown key "${stray}"; use allOf, anyOf, regex or matcher`;
  for (const name of LISTS) {
    const list = match[name] ?? [];
    if (!Array.isArray(list) || list.some((item) => typeof item !== "string")) {
      return `${name} must be a list of strings`;
    }
    if (list.some((item) => item.trim() === ""))
      return `${name} holds an empty string, which every answer contains`;
  }
  if (!LISTS.some((name) => match[name]?.length))
    return "its match is empty; give allOf, anyOf or regex";
  for (const pattern of match.regex ?? []) {
    const problem = regexProblem(pattern);
    if (problem) return `the regex ${JSON.stringify(pattern)} is not usable: ${problem}`;
  }
  return matcherProblem(match.matcher);
}
