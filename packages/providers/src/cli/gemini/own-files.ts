import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { walkFiles } from "@pickled/system/internal";
import { readLive, type StreamSummary, type Trace } from "@pickled/trace/internal";

export const locateHome = (folder: string): string => join(folder, "gemini");
export const locateLog = (folder: string): string => join(folder, "log.json");

const FINISH_REASON = /"finish_reasons": \[\s*"(\w+)"/g;

const readIfPresent = (path: string): string =>
  existsSync(path) ? readFileSync(path, "utf8") : "";

/**
 * Gemini CLI's stream leaves out exit codes and what a read returned, which its session file has,
 * and calls a reply a success even if it was cut off or blocked, which its log does not.
 */
export function addOwnFiles(summary: StreamSummary & { trace: Trace }, folder: string): void {
  const root = locateHome(folder);
  const saved = walkFiles({ root }).find((path) => /chats\/session-[^/]+\.jsonl$/.test(path));
  const text = saved ? readIfPresent(join(root, saved)) : "";
  const calls = new Map(
    readLive("gemini-session", text).trace.tool_calls.map((call) => [call.id, call]),
  );
  for (const call of summary.trace.tool_calls) {
    const { result, error } = calls.get(call.id) ?? {};
    if (result !== undefined) call.result = result;
    if (error) call.error ??= error;
  }
  if (summary.stopReason !== "completed") return;
  const reason = [...readIfPresent(locateLog(folder)).matchAll(FINISH_REASON)].at(-1)?.[1] ?? "";
  if (reason === "length") summary.stopReason = "max-tokens";
  else if (reason === "content_filter") summary.stopReason = "refusal";
}
