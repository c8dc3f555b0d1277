import { type Outcome, readArguments, TraceBuilder } from "../builder.ts";
import { readResult, readText } from "../content.ts";
import { asRecord, asString, expectObject, type JsonObject } from "../json.ts";
import type { Trace, TraceToolCall } from "../types.ts";

function callOf(
  type: string | undefined,
  item: JsonObject,
): { name: string; input: unknown } | undefined {
  switch (type) {
    case "command_execution":
      return { name: type, input: { command: item.command } };
    case "file_change":
      return { name: type, input: { changes: item.changes } };
    case "web_search":
      return { name: type, input: { query: item.query } };
    case "mcp_tool_call":
      return {
        name: `mcp__${asString(item.server)}__${asString(item.tool)}`,
        input: item.arguments,
      };
    case "collab_tool_call":
      return { name: asString(item.tool) ?? type, input: { prompt: item.prompt } };
    default:
      return undefined;
  }
}

function outcomeOf(item: JsonObject): Outcome {
  const result = item.aggregated_output ?? readResult(asRecord(item.result).content ?? item.result);
  if (typeof item.exit_code === "number" && item.exit_code !== 0)
    return { result, error: `exit code ${item.exit_code}` };
  if (item.status !== "failed" && item.status !== "declined") return { result };
  return {
    result,
    error: asString(asRecord(item.error).message) || `the call's status is ${item.status}`,
  };
}

/** Reads the output of `codex exec --json`, which holds no prompt. */
export function readCodexExec(records: [JsonObject, string][]): Trace {
  const builder = new TraceBuilder();
  const started = new Map<string | undefined, TraceToolCall>();
  for (const [record, where] of records) {
    if (record.type === "thread.started" || record.type === "session.created") {
      builder.note({ session_id: record.thread_id ?? record.session_id });
      started.clear();
    }
    if (record.type !== "item.started" && record.type !== "item.completed") continue;
    const item = expectObject(record.item, `${where}: item`);
    const type = asString(item.type ?? item.item_type);
    const id = asString(item.id);
    const isComplete = record.type === "item.completed";
    if (isComplete && (type === "agent_message" || type === "assistant_message")) {
      builder.startReply();
      builder.say("assistant", readText(item.text, `${where}: item.text`));
    }
    const made = callOf(type, item);
    if (!made) continue;
    const call =
      (isComplete ? started.get(id) : undefined) ?? builder.call(id, made.name, made.input);
    if (isComplete) {
      Object.assign(call, { arguments: readArguments(made.input) }, outcomeOf(item));
      started.delete(id);
    } else started.set(id, call);
  }
  return builder.trace;
}
