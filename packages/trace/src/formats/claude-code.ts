import { readBlocks } from "../blocks.ts";
import { TraceBuilder } from "../builder.ts";
import { declareTools, sayAsUser } from "../content.ts";
import {
  asRecord,
  asString,
  expectObject,
  isRecord,
  type JsonObject,
  listRecords,
} from "../json.ts";
import type { Format, Recording } from "../recording.ts";
import type { Trace, TraceToolCall } from "../types.ts";

const TURNED_AWAY = /^(<tool_use_error>)?(Error: )?No such tool available/;
const FETCH_FAILURE =
  /^(The server returned HTTP [45]\d\d|Request failed with status code|REDIRECT DETECTED|API Error)/;
const SEARCH_FAILURE = /^(Web search error|API Error): /m;

function between(text: string, tag: string): string {
  const start = text.indexOf(`<${tag}>`);
  const end = text.indexOf(`</${tag}>`);
  return start === -1 || end === -1 ? "" : text.slice(start + tag.length + 2, end).trim();
}

/** A slash command with arguments is stored as tags, but it is the user's request. */
function asTyped(text: string): string {
  const words = text.startsWith("<command-") ? between(text, "command-args") : "";
  return words === "" ? text : `${between(text, "command-name")} ${words}`;
}

/** Claude Code reports some failures of its web tools as ordinary results. */
function settleOutcome(call: TraceToolCall, deniedIds: Set<unknown>): void {
  const text = asString(call.result) ?? "";
  if (call.error && (deniedIds.has(call.id) || TURNED_AWAY.test(text))) call.denied = true;
  else if (call.name === "WebFetch" && (call.error || FETCH_FAILURE.test(text))) {
    // Advice on authentication follows every status, and would make a 404 read as an outage.
    call.error = text.split("\n")[0] || call.error;
  } else if (call.name === "WebSearch" && text) {
    if (call.error || (SEARCH_FAILURE.test(text) && !/^Links: \[\{/m.test(text))) call.error = text;
  }
}

function listDeniedIds([record, where]: Recording["records"][number]): unknown[] {
  const denials = listRecords(record.permission_denials, `${where}: permission_denials`);
  return record.subtype === "permission_denied"
    ? [record.tool_use_id]
    : denials.map(([denial]) => denial.tool_use_id);
}

function read({ records }: Recording): Trace {
  const builder = new TraceBuilder();
  const seen = new Set<string>();
  const isNew = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
  const isSubagent = (record: JsonObject): boolean =>
    Boolean(record.isSidechain || record.parent_tool_use_id);
  const hasMainThread = records.some(([record]) => record.type === "user" && !isSubagent(record));
  // After a refusal Claude Code asks for another answer, so the refused words are no part of it.
  const refused = new Set(records.flatMap(([record]) => record.refused_message_id ?? []));

  for (const [record, where] of records) {
    if (record.type === "system" && record.subtype === "init")
      declareTools(builder, record.tools, `${where}: tools`);
    if (record.type !== "user" && record.type !== "assistant") continue;
    // A resumed session writes earlier lines again.
    if (typeof record.uuid === "string" && !isNew(record.uuid)) continue;
    const message = expectObject(record.message, `${where}: message`);
    const at = `${where}: message.content`;
    builder.note({ session_id: record.sessionId ?? record.session_id, cwd: record.cwd });

    const isOwnNotice = record.isApiErrorMessage || message.model === "<synthetic>";
    const isInjected = record.isMeta || record.isSynthetic || record.isCompactSummary;
    if (
      record.type === "user" ? isInjected || (hasMainThread && isSubagent(record)) : isOwnNotice
    ) {
      readBlocks(builder, { role: "system", content: message.content, where: at });
    } else if (record.type === "user") {
      const say = (parts: string[]): void => sayAsUser(builder, parts.map(asTyped));
      readBlocks(builder, { role: "user", content: message.content, where: at, say });
    } else {
      const id = asString(message.id);
      const isKept = (block: unknown): boolean =>
        !(refused.has(id ?? "") && asRecord(block).type === "text") &&
        (id === undefined || isNew(id + JSON.stringify(block)));
      const { content } = message;
      builder.note({ model: message.model });
      builder.startReply(id);
      const blocks = Array.isArray(content) ? content.filter(isKept) : content;
      readBlocks(builder, { role: "assistant", content: blocks, where: at });
    }
  }
  const deniedIds = new Set(records.flatMap(listDeniedIds));
  for (const call of builder.trace.tool_calls) settleOutcome(call, deniedIds);
  return builder.trace;
}

/** A Claude Code session transcript, or the output of `--output-format stream-json`. */
export const claudeCode: Format = {
  title: "Claude Code",
  matches: ({ records }) =>
    records.some(
      ([{ type, message }]) => (type === "user" || type === "assistant") && isRecord(message),
    ),
  read,
};
