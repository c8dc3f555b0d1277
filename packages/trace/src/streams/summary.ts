import type { Trace } from "../types.ts";

/** Four disjoint counts. `input` leaves out what was read from or written to the cache. */
export type TokenCounts = Record<"input" | "cacheRead" | "cacheWrite" | "output", number>;

/** How the run of an agent CLI went, by its output, which may stop short. */
export interface StreamSummary {
  answer: string;
  /** Left out where the run did not reach an end that can be scored. */
  stopReason?: "completed" | "max-tokens" | "max-turns" | "refusal";
  /** Set once the model has answered at all. `mayBeGuess`: the CLI may have made up the cost. */
  spending?: { tokens: TokenCounts | undefined; costUsd?: number; mayBeGuess?: boolean };
  /** The failed call to the model that the run ended on, or was still retrying. */
  failedCall?: { status?: number; detail?: string; retryAfterMs?: number };
  /** The CLI's own words for any other failure. */
  complaint?: string;
  /** An MCP server that the CLI went on without. */
  deadServer?: string;
  /** The CLI went on with another model than the one that it was given. */
  switchedModel?: boolean;
  /** The skills on offer, where the CLI lists them. */
  skills?: string[];
}

/** Adds up counts. With none, the total is unknown. */
export function sumTokens(counts: Partial<TokenCounts>[]): TokenCounts | undefined {
  if (counts.length === 0) return undefined;
  const sum = (key: keyof TokenCounts): number =>
    counts.reduce((total, count) => total + (count[key] ?? 0), 0);
  const [input, output] = [sum("input"), sum("output")];
  return { input, cacheRead: sum("cacheRead"), cacheWrite: sum("cacheWrite"), output };
}

/** All that the model said after its last call. */
export function readLastReply({ messages, tool_calls }: Trace): string {
  return messages
    .slice((tool_calls.at(-1)?.after_message ?? -1) + 1)
    .flatMap(({ role, content }) => (role === "assistant" ? [content] : []))
    .join("\n");
}

/** For a CLI that gives only words for a failed call to the model. */
export function readFailure(detail: string): StreamSummary["failedCall"] {
  // Google refuses a bad key with a 400.
  if (/API key not valid|authentication_error/.test(detail)) return { status: 401, detail };
  const status = /\b(?:status|code)\\*"?:? ?(\d{3})\b/.exec(detail)?.[1];
  if (status) return { status: Number(status), detail };
  if (/high demand|overloaded|at capacity|"api_error"/i.test(detail))
    return { status: 500, detail };
  if (/usage limit|quota|rate.limit/i.test(detail)) return { status: 429, detail };
  if (/(log|sign) in again|could not be refreshed/i.test(detail)) return { status: 401, detail };
  if (/invalid_request_error|context window/i.test(detail)) return { status: 400, detail };
  const isCut = /error sending request|connect|fetch failed|stream disconnected/i.test(detail);
  return isCut ? { detail } : undefined;
}
