import { readClaims } from "../claim/read-claims.ts";
import type { Cues } from "../types.ts";
import type { Matcher, Reading } from "./reading.ts";
import { readSubstrings } from "./substring.ts";

export const DEFAULT_MATCHER: Matcher = "claim";

/** How each matcher reads a text. */
export const MATCHERS: Record<Matcher, (text: string, options: { cues?: Cues }) => Reading> = {
  substring: readSubstrings,
  claim: readClaims,
};
