import type { Trace } from "../types.ts";
import { readFailure, readLastReply, type StreamSummary, sumTokens } from "./summary.ts";

interface OpencodeEvent {
  type?: string;
  part?: {
    reason?: string;
    cost?: number;
    tokens?: Partial<Record<"input" | "output" | "reasoning", number>> & {
      cache?: { read?: number; write?: number };
    };
  };
  error?: { name?: string; data?: { message?: string; statusCode?: number } };
}

const STOP_REASONS = new Map<unknown, StreamSummary["stopReason"]>([
  ["stop", "completed"],
  ["length", "max-tokens"],
  ["content-filter", "refusal"],
]);

/** Sums up `run --format json`, which has a step for each call to the model. */
export function summarizeOpencode(events: OpencodeEvent[], trace: Trace): StreamSummary {
  const steps = events.flatMap(({ type, part }) => (type === "step_finish" && part ? [part] : []));
  const last = events.findLast(({ type }) => type === "step_start" || type === "step_finish");
  const { name, data } = events.findLast(({ type }) => type === "error")?.error ?? {};
  const complaint = data?.message ?? name;
  const tokens = sumTokens(
    steps.map(({ tokens: { input, output = 0, reasoning = 0, cache } = {} }) => ({
      input,
      output: output + reasoning,
      cacheRead: cache?.read,
      cacheWrite: cache?.write,
    })),
  );
  const costUsd = steps.reduce((sum, { cost = 0 }) => sum + cost, 0) || undefined;
  const status = data?.statusCode;
  return {
    answer: readLastReply(trace),
    stopReason: STOP_REASONS.get(last?.part?.reason),
    spending:
      steps.length > 0 ? { tokens: tokens?.input ? tokens : undefined, costUsd } : undefined,
    failedCall: status ? { status, detail: complaint } : readFailure(complaint ?? ""),
    complaint,
  };
}
