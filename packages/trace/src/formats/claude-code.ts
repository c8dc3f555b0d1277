import { readBlocks } from "../blocks.ts";
import { TraceBuilder } from "../builder.ts";
import { declareTools, sayAsUser } from "../content.ts";
import { asRecord, asString, expectObject, type JsonObject } from "../json.ts";
import type { Trace } from "../types.ts";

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

/** Reads a Claude Code session transcript, or the output of `--output-format stream-json`. */
export function readClaudeCode(records: [JsonObject, string][]): Trace {
  const builder = new TraceBuilder();
  const seen = new Set<string>();
  const isNew = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
  const isSubagent = (record: JsonObject): boolean =>
    Boolean(record.isSidechain || record.parent_tool_use_id);
  const hasMainThread = records.some(([record]) => record.type === "user" && !isSubagent(record));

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
    const isInjected =
      record.isMeta || record.isCompactSummary || (hasMainThread && isSubagent(record));
    if (record.type === "user" ? isInjected : isOwnNotice) {
      readBlocks(builder, { role: "system", content: message.content, where: at });
    } else if (record.type === "user") {
      const say = (parts: string[]): void => sayAsUser(builder, parts.map(asTyped));
      readBlocks(builder, { role: "user", content: message.content, where: at, say });
    } else {
      const id = asString(message.id);
      const isNewBlock = (block: unknown): boolean =>
        id === undefined || isNew(id + JSON.stringify(asRecord(block)));
      const content = Array.isArray(message.content)
        ? message.content.filter(isNewBlock)
        : message.content;
      builder.note({ model: message.model });
      builder.startReply(id);
      readBlocks(builder, { role: "assistant", content, where: at });
    }
  }
  return builder.trace;
}
