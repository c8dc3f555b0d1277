import { readFailure, type StreamSummary } from "@pickled/trace/internal";
import type { Output } from "../transcript.ts";

const STREAM_ERROR = /^timestamp=(\S+) .*message="stream error".* error\.error="(.*)/gm;

/** While opencode retries a call to the model, only its log says so. */
export function addRetries(summary: StreamSummary, { stdout, stderr }: Output): void {
  const [, loggedAt = "", detail] = [...stderr.matchAll(STREAM_ERROR)].at(-1) ?? [];
  const lastEvent = [...stdout.matchAll(/^\{"type":"\w+","timestamp":(\d+)/gm)].at(-1);
  if (detail === undefined || Date.parse(loggedAt) < Number(lastEvent?.[1] ?? 0)) return;
  const words = detail.replace(/"$/, "");
  summary.failedCall ??= readFailure(words) ?? { detail: words };
}
