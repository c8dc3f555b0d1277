import { readArguments, TraceBuilder } from "../builder.ts";
import { asString, expectObject } from "../json.ts";
import { readText } from "../messages/content.ts";
import { type Format, hasType, type Recording, refuseGap } from "../recording.ts";
import type { Trace, TraceToolCall } from "../types.ts";
import { readItemCall, readItemOutcome } from "./codex-items.ts";

function read(recording: Recording): Trace {
  const builder = new TraceBuilder();
  const started = new Map<string | undefined, TraceToolCall>();
  for (const [record, where] of recording.records) {
    if (record.type === "thread.started" || record.type === "session.created") {
      builder.note({ session_id: record.thread_id ?? record.session_id });
      started.clear();
    }
    if (record.type !== "item.started" && record.type !== "item.completed") continue;
    const item = expectObject(record.item, `${where}: item`);
    const type = asString(item.type ?? item.item_type) ?? "";
    const id = asString(item.id);
    const isComplete = record.type === "item.completed";
    if (isComplete && (type === "agent_message" || type === "assistant_message")) {
      builder.startReply();
      builder.say("assistant", readText(item.text, `${where}: item.text`));
    }
    const unknown = { name: asString(item.tool) ?? type, input: item.arguments };
    const made = readItemCall(item) ?? (type.endsWith("_call") ? unknown : undefined);
    if (!made) continue;
    if (made.name === "spawn_agent" && item.status === "completed")
      refuseGap(recording, "a subagent", "Grade the run's rollout, in ~/.codex/sessions.");
    const call = (isComplete && started.get(id)) || builder.call(id, made.name, made.input);
    if (isComplete) {
      Object.assign(call, { arguments: readArguments(made.input) }, readItemOutcome(item));
      started.delete(id);
    } else started.set(id, call);
  }
  return builder.finish();
}

/** The output of `codex exec --json`, which holds no prompt. */
export const codexExec: Format = {
  title: "`codex exec --json`",
  matches: (recording) => hasType(recording, /^((thread|turn|item)\.started|item\.completed)$/),
  read,
};
