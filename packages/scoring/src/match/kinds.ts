import type { Matcher, Occurrence, Reading } from "./reading.ts";
import { regexOccurrences, regexProblem } from "./regex.ts";

/** What an answer must say for a fact or a misstatement to hold. Every given part must hold. */
export interface Match {
  /** Phrases that must all be found. */
  allOf?: string[];
  /** Phrases of which one must be found. */
  anyOf?: string[];
  /** Patterns that must all match. */
  regex?: string[];
  /** Overrides the default matcher for this match alone. */
  matcher?: Matcher;
}

export type MatchKey = Exclude<keyof Match, "matcher">;

/** One kind of list in a match. */
export interface MatchKind {
  /** How many of its entries must be found. */
  needs: "all" | "any";
  /** An entry is the very text to find, so an answer can repeat it. */
  literal: boolean;
  find(reading: Reading, entry: string): Iterable<Occurrence>;
  /** Why an entry cannot be used. */
  findProblem?(entry: string): string | undefined;
}

const findPhrase: MatchKind["find"] = (reading, phrase) => reading.occurrences(phrase);

/** Contract hashes follow this order, so a new kind goes last. */
export const MATCH_KINDS: Record<MatchKey, MatchKind> = {
  allOf: { needs: "all", literal: true, find: findPhrase },
  anyOf: { needs: "any", literal: true, find: findPhrase },
  regex: { needs: "all", literal: false, find: regexOccurrences, findProblem: regexProblem },
};

export const MATCH_KEYS = Object.keys(MATCH_KINDS) as MatchKey[];

/** One thing that a match requires: any one of its entries meets it. */
export interface Requirement extends MatchKind {
  key: MatchKey;
  entries: string[];
}

export function listRequirements(match: Match): Requirement[] {
  return MATCH_KEYS.flatMap((key) => {
    const kind = MATCH_KINDS[key];
    const entries = match[key] ?? [];
    const groups = kind.needs === "all" ? entries.map((entry) => [entry]) : [entries];
    return entries.length > 0 ? groups.map((group) => ({ ...kind, key, entries: group })) : [];
  });
}

/** Every stored contract hash holds this many lists, empty or not. */
const ALWAYS_HASHED = 3;

/** A match's lists, to hash or compare. A later kind changes it only for a match that uses it. */
export function listMatchEntries(match: Match): string[][] {
  const lists = MATCH_KEYS.map((key) => match[key] ?? []);
  const used = lists.findLastIndex((list) => list.length > 0) + 1;
  return lists.slice(0, Math.max(ALWAYS_HASHED, used));
}
