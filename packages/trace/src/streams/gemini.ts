import type { Trace } from "../types.ts";
import { readFailure, readLastReply, type StreamSummary } from "./summary.ts";

interface GeminiEvent {
  type?: string;
  status?: string;
  message?: string;
  error?: { type?: string; message?: string };
  stats?: Partial<Record<"total_tokens" | "input_tokens" | "cached", number>>;
}

function readStopReason(result: GeminiEvent | undefined): StreamSummary["stopReason"] {
  const { type = "", message = "" } = result?.error ?? {};
  if (result?.status === "success") return "completed";
  if (/TurnLimited/.test(type)) return "max-turns";
  // It reports a reply with no text as a failure, and says why only in words.
  if (type !== "INVALID_STREAM") return undefined;
  if (/safety|blocked|recitation/i.test(message)) return "refusal";
  if (/token limit/i.test(message)) return "max-tokens";
  return /empty|no final response/i.test(message) ? "completed" : undefined;
}

/** Sums up `--output-format stream-json`. */
export function summarizeGemini(events: GeminiEvent[], trace: Trace): StreamSummary {
  const result = events.findLast(({ type }) => type === "result");
  const complaint = result?.error?.message ?? events.findLast(({ message }) => message)?.message;
  const { total_tokens: total = 0, input_tokens: all = 0, cached = 0 } = result?.stats ?? {};
  // Thinking is billed as output, and is counted only in the total.
  const tokens = { input: all - cached, cacheRead: cached, cacheWrite: 0, output: total - all };
  const answer = readLastReply(trace);
  const hasAnswered = answer !== "" || trace.tool_calls.length > 0;
  return {
    answer,
    stopReason: readStopReason(result),
    spending: total > 0 ? { tokens } : hasAnswered ? { tokens: undefined } : undefined,
    failedCall: readFailure(result?.error?.message ?? ""),
    complaint,
  };
}
