import type { Reading } from "../match/reading.ts";
import { readSubstrings } from "../match/substring.ts";

/** Rises whenever a change to the claim rules can change a verdict. */
export const CLAIM_RULES_VERSION = 1;

export function readClaims(text: string, _options: { code?: boolean } = {}): Reading {
  return readSubstrings(text);
}
