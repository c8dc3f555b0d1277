import { FORMATS } from "../formats/index.ts";
import { isRecord, type JsonObject, type Placed, tryJson } from "../json.ts";
import type { Trace } from "../types.ts";
import { summarizeClaudeCode } from "./claude-code.ts";
import { summarizeCodex } from "./codex.ts";
import type { StreamSummary } from "./summary.ts";

const SUMMARIES = {
  "claude-code": summarizeClaudeCode,
  "codex-exec": summarizeCodex,
} satisfies Record<string, (events: JsonObject[], trace: Trace) => StreamSummary>;

/** The formats that an agent CLI prints as it runs. */
export type StreamFormat = keyof typeof SUMMARIES;

/** Reads an agent CLI's output. Lines that are not JSON, such as a cut-off last one, are skipped. */
export function readStream(format: StreamFormat, text: string): StreamSummary & { trace: Trace } {
  const events = text.split("\n").map(tryJson).filter(isRecord);
  const records = events.map((event, index): Placed => [event, `event ${index + 1}`]);
  const trace = FORMATS[format].read({ root: {}, records, isLive: true });
  return { ...SUMMARIES[format](events, trace), trace };
}
