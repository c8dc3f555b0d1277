import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readSessionCalls } from "../session-file.ts";
import type { StreamRecord } from "../transcript.ts";

export const locateHome = (folder: string): string => join(folder, "gemini");
export const locateLog = (folder: string): string => join(folder, "log.json");

const SESSION_FILE = /chats\/session-[^/]+\.jsonl$/;
const FINISH_REASON = /"finish_reasons": \[\s*"(\w+)"/g;

const readIfPresent = (path: string): string =>
  existsSync(path) ? readFileSync(path, "utf8") : "";

/**
 * Gemini CLI's stream leaves out exit codes and what a read returned, which its session file has,
 * and calls a reply a success even if it was cut off or blocked, which its log does not.
 */
export function addOwnFiles(summary: StreamRecord, folder: string): void {
  const saved = readSessionCalls("gemini-session", locateHome(folder), SESSION_FILE);
  if (!saved && summary.trace.tool_calls.length > 0) summary.callsMissing = true;
  const calls = new Map(saved?.map((call) => [call.id, call]));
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
