import { TraceBuilder } from "../builder.ts";
import {
  asRecord,
  asString,
  expectObject,
  isRecord,
  type JsonObject,
  listRecords,
} from "../json.ts";
import { declareTools } from "../messages/content.ts";
import { sayAsUser } from "../messages/injected.ts";
import { addMessage, readMessage } from "../messages/message.ts";
import type { Format, Recording } from "../recording.ts";
import type { Role, Trace, TraceToolCall } from "../types.ts";
import { isSubagent, joinSubagents } from "./claude-subagents.ts";

const TURNED_AWAY = /^(<tool_use_error>)?(Error: )?No such tool available/;
const FETCH_FAILURE = new RegExp(
  "^(The server returned HTTP [45]\\d\\d|Request failed with status code|" +
    "REDIRECT DETECTED|API Error)",
);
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

function read(recording: Recording): Trace {
  const builder = new TraceBuilder();
  const records = joinSubagents(recording);
  const seen = new Set<string>();
  const isNew = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
  const hasMainThread = records.some(([record]) => record.message && !isSubagent(record));
  // After a refusal Claude Code asks for another answer, so the refused words are no part of it.
  const refused = new Set(records.flatMap(([record]) => record.refused_message_id ?? []));

  function readLine(record: JsonObject, where: string): void {
    const { id: given, model, content } = expectObject(record.message, `${where}: message`);
    const id = asString(given);
    const add = (role: Role, blocks: unknown, say?: (texts: string[]) => void): void =>
      addMessage(builder, readMessage({ role, content: blocks ?? "" }, `${where}: message`), say);
    const isInjected = record.isMeta || record.isSynthetic || record.isCompactSummary;
    const isOwnNotice = record.isApiErrorMessage || model === "<synthetic>";
    if (record.type === "user" ? isInjected : isOwnNotice) add("system", content);
    else if (record.type === "user")
      add("user", content, (texts) => sayAsUser(builder, texts.map(asTyped)));
    else {
      const isKept = (block: unknown): boolean =>
        !(refused.has(id ?? "") && asRecord(block).type === "text") &&
        (id === undefined || isNew(id + JSON.stringify(block)));
      builder.note({ model });
      builder.startReply(id);
      add("assistant", Array.isArray(content) ? content.filter(isKept) : content);
    }
  }

  for (const [record, where] of records) {
    if (record.type === "system" && record.subtype === "init")
      declareTools(builder, record.tools, `${where}: tools`);
    if (record.type !== "user" && record.type !== "assistant") continue;
    // A resumed session writes earlier lines again.
    if (typeof record.uuid === "string" && !isNew(record.uuid)) continue;
    builder.note({ session_id: record.sessionId ?? record.session_id, cwd: record.cwd });
    const name = asString(record.agentId ?? record.agent_id ?? record.parent_tool_use_id);
    const subagent = hasMainThread && isSubagent(record) ? (name ?? "subagent") : undefined;
    builder.within(subagent, () => readLine(record, where));
  }
  const deniedIds = new Set(records.flatMap(listDeniedIds));
  for (const call of builder.trace.tool_calls) settleOutcome(call, deniedIds);
  return builder.finish();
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
