import { type Outcome, readArguments, TraceBuilder } from "../builder.ts";
import { readResult, readText } from "../content.ts";
import { asRecord, asString, expectObject, type JsonObject } from "../json.ts";
import { type Format, hasType, type Recording } from "../recording.ts";
import type { Trace, TraceToolCall } from "../types.ts";

function readCall(
  type: string | undefined,
  item: JsonObject,
): { name: string; input: unknown } | undefined {
  switch (type) {
    case "command_execution":
      return { name: "shell", input: { command: item.command } };
    case "file_change":
      return { name: "apply_patch", input: { changes: item.changes } };
    case "web_search":
      return { name: type, input: { query: item.query, ...asRecord(item.action) } };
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

function readOutcome(item: JsonObject): Outcome {
  const { content, structured_content: structured } = asRecord(item.result);
  const isEmpty = Array.isArray(content) && content.length === 0;
  const result =
    item.aggregated_output ?? readResult(isEmpty ? structured : (content ?? item.result));
  if (item.status === "declined") return { result, error: "the call was declined", denied: true };
  if (typeof item.exit_code === "number" && item.exit_code !== 0)
    return { result, error: `exit code ${item.exit_code}` };
  if (item.status !== "failed") return { result };
  return {
    result,
    error: asString(asRecord(item.error).message) || "the tool reported an error",
  };
}

function read({ records }: Recording): Trace {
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
    const made = readCall(type, item);
    if (!made) continue;
    const call =
      (isComplete ? started.get(id) : undefined) ?? builder.call(id, made.name, made.input);
    if (isComplete) {
      Object.assign(call, { arguments: readArguments(made.input) }, readOutcome(item));
      started.delete(id);
    } else started.set(id, call);
  }
  return builder.trace;
}

/** The output of `codex exec --json`, which holds no prompt. */
export const codexExec: Format = {
  title: "`codex exec --json`",
  matches: (recording) => hasType(recording, /^((thread|turn|item)\.started|item\.completed)$/),
  read,
};
