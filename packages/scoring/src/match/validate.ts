import type { Cues, Match } from "../types.ts";
import { MATCH_KEYS, MATCH_KINDS } from "./kinds.ts";
import { MATCHERS } from "./matchers.ts";

const KEYS = MATCH_KEYS.join(", ");

/** Why a value does not name a matcher, or nothing where it does or is left out. */
export function matcherProblem(matcher: unknown): string | undefined {
  if (matcher === undefined || Object.hasOwn(MATCHERS, matcher as string)) return undefined;
  return `the matcher ${JSON.stringify(matcher)} is unknown; use "substring" or "claim"`;
}

/**
 * Why a match cannot be used. One that asks for nothing would hold for every answer, in silence.
 */
export function matchProblem(match: Match | undefined): string | undefined {
  if (typeof match !== "object" || match === null) return `it has no match; give one of ${KEYS}`;
  const stray = Object.keys(match).find(
    (key) => key !== "matcher" && !Object.hasOwn(MATCH_KINDS, key),
  );
  if (stray !== undefined)
    return `its match has the unknown key "${stray}"; use ${KEYS} or matcher`;
  for (const key of MATCH_KEYS) {
    const list = match[key] ?? [];
    if (!Array.isArray(list) || list.some((entry) => typeof entry !== "string"))
      return `${key} must be a list of strings`;
    for (const entry of list) {
      if (entry.trim() === "") return `${key} holds an empty string, which every answer contains`;
      const problem = MATCH_KINDS[key].findProblem?.(entry);
      if (problem) return `the ${key} ${JSON.stringify(entry)} is not usable: ${problem}`;
    }
  }
  if (!MATCH_KEYS.some((key) => match[key]?.length))
    return `its match is empty; give one of ${KEYS}`;
  return matcherProblem(match.matcher);
}

export function cuesProblem(cues: Cues | undefined): string | undefined {
  const isPhrase = (cue: unknown): boolean => typeof cue === "string" && cue.trim() !== "";
  const isUsable = ([key, list]: [string, unknown]): boolean =>
    /^(?:before|after|declining)$/.test(key) &&
    (list === undefined || (Array.isArray(list) && list.every(isPhrase)));
  if (Object.entries(cues ?? {}).every(isUsable)) return undefined;
  return "cues may have before, after and declining, each a list of phrases";
}
