import { FORMATS } from "../formats/index.ts";
import { isRecord, type JsonObject, type Placed, tryJson } from "../json.ts";
import type { Trace, TraceFormat } from "../types.ts";
import { summarizeClaudeCode } from "./claude-code.ts";
import { summarizeCodex } from "./codex.ts";
import { summarizeGemini } from "./gemini.ts";
import { summarizeOpencode } from "./opencode.ts";
import type { StreamSummary } from "./summary.ts";

const SUMMARIES = {
  "claude-code": summarizeClaudeCode,
  "codex-exec": summarizeCodex,
  "gemini-stream": summarizeGemini,
  opencode: summarizeOpencode,
} satisfies Record<string, (events: JsonObject[], trace: Trace) => StreamSummary>;

/** The formats that an agent CLI prints as it runs. */
export type StreamFormat = keyof typeof SUMMARIES;

/** Reads what an agent CLI wrote, skipping lines that are not JSON, such as a cut-off last one. */
export function readLive(
  format: TraceFormat,
  text: string,
): { trace: Trace; events: JsonObject[] } {
  const events = text.split("\n").map(tryJson).filter(isRecord);
  const records = events.map((event, index): Placed => [event, `event ${index + 1}`]);
  return { events, trace: FORMATS[format].read({ root: {}, records, isLive: true }) };
}

export function readStream(format: StreamFormat, text: string): StreamSummary & { trace: Trace } {
  const { events, trace } = readLive(format, text);
  return { ...SUMMARIES[format](events, trace), trace };
}
