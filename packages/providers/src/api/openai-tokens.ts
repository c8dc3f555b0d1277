import type { Tokens } from "../types.ts";

/** OpenAI counts cached tokens inside the input, and Pickled's counts are disjoint. */
export function openaiTokens(input: unknown, output: unknown, cacheRead = 0, cacheWrite = 0): Tokens | undefined {
  if (typeof input !== "number" || typeof output !== "number") return undefined;
  return { input: Math.max(0, input - cacheRead - cacheWrite), cacheRead, cacheWrite, output };
}
