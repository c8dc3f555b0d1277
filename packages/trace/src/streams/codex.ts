import type { Trace } from "../types.ts";
import { readFailure, type StreamSummary } from "./summary.ts";

interface CodexEvent {
  type?: string;
  item?: { type?: string };
  message?: string;
  error?: { message?: string };
  usage?: Partial<
    Record<`${"input" | "output" | "cached_input" | "cache_write_input"}_tokens`, number>
  >;
}

function readStopReason({ type, error }: CodexEvent): StreamSummary["stopReason"] {
  if (type === "turn.completed") return "completed";
  const reason = /Incomplete response returned, reason: (\w+)/.exec(error?.message ?? "")?.[1];
  if (reason === "max_output_tokens") return "max-tokens";
  return reason === "content_filter" ? "refusal" : undefined;
}

/** Sums up `exec --json`. An `error` event may be passing, so only the turn's ending counts. */
export function summarizeCodex(events: CodexEvent[], trace: Trace): StreamSummary {
  const ending = events.findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
  const last = ending ?? events.at(-1) ?? {};
  const complaint = last.error?.message ?? last.message;
  const { input_tokens: all, output_tokens: output = 0, ...cache } = last.usage ?? {};
  const { cached_input_tokens: cacheRead = 0, cache_write_input_tokens: cacheWrite = 0 } = cache;
  const tokens = all
    ? { input: Math.max(0, all - cacheRead - cacheWrite), cacheRead, cacheWrite, output }
    : undefined;
  const hasAnswered = events.some(({ item }) => item && item.type !== "error");
  return {
    answer: trace.messages.findLast(({ role }) => role === "assistant")?.content ?? "",
    stopReason: readStopReason(last),
    spending: tokens || hasAnswered ? { tokens } : undefined,
    failedCall: readFailure(complaint ?? ""),
    complaint,
  };
}
