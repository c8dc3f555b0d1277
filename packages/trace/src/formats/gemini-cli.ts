import { failWithExitCode, type Outcome, TraceBuilder } from "../builder.ts";
import {
  asRecord,
  asString,
  expectString,
  type JsonObject,
  listRecords,
  type Placed,
} from "../json.ts";
import { sayAsUser } from "../messages/injected.ts";
import { readMessage } from "../messages/message.ts";
import { describeError } from "../messages/outcome.ts";
import { type Part, readPart } from "../messages/parts.ts";
import { type Format, type Recording, refuseGap } from "../recording.ts";
import type { Trace } from "../types.ts";

const TURNED_AWAY = /^(tool_not_registered|policy_violation|invalid_tool_params)$/;

function readStream(recording: Recording): Trace {
  const builder = new TraceBuilder();
  let [reply, counted] = ["", 0];
  for (const [event, where] of [...recording.records, [{}, ""] satisfies Placed]) {
    const [id, text] = [asString(event.tool_id), asString(event.content) ?? ""];
    if (event.type === "message" && event.role === "assistant") {
      reply += text;
      continue;
    }
    if (reply) builder.startReply();
    builder.say("assistant", reply);
    reply = "";
    if (event.type === "init") builder.note({ session_id: event.session_id, model: event.model });
    else if (event.type === "message") builder.say("user", text);
    else if (event.type === "result") counted += Number(asRecord(event.stats).tool_calls ?? 0);
    else if (event.type === "tool_use") {
      const name = expectString(event.tool_name, `${where}: tool_name`);
      builder.joinReply(builder.call(id, name, event.parameters));
    } else if (event.type === "tool_result") {
      const isDenied = TURNED_AWAY.test(asString(asRecord(event.error).type) ?? "");
      const failure: Outcome = describeError(event.status === "error" && (event.error ?? true));
      if (isDenied) failure.denied = true;
      builder.answer({ id }, { result: event.output ?? "", ...failure });
    }
  }
  if (counted > builder.trace.tool_calls.length)
    refuseGap(recording, "a subagent", "Grade the run's session file, in ~/.gemini/tmp.");
  return builder.finish();
}

/** The output of `gemini --output-format stream-json`. */
export const geminiStream: Format = {
  title: "Gemini CLI's stream-json",
  matches: ({ records }) =>
    records.some(
      ([event]) => (event.type === "init" && "session_id" in event) || "tool_id" in event,
    ),
  read: readStream,
};

/** A message is written again each time that it changes. What a rewind took back did happen. */
function listSessionMessages({ records }: Recording): Placed[] {
  const messages = new Map<unknown, Placed>();
  for (const [record, where] of records) {
    const listed = listRecords(record.messages ?? asRecord(record.$set).messages, "messages");
    for (const placed of "type" in record ? [[record, where] satisfies Placed] : listed) {
      const key = placed[0].id ?? placed;
      if (placed[0].toolCalls || !messages.get(key)?.[0].toolCalls) messages.set(key, placed);
    }
  }
  return [...messages.values()];
}

function readSessionOutcome(call: JsonObject, where: string): Outcome {
  const parts = [call.result ?? []].flat().flatMap((part) => readPart(part, `${where}.result`));
  const { outcome = {} } = parts.find((part) => part.type === "result") ?? {};
  if (call.status === "cancelled")
    return { ...outcome, error: "the call was cancelled", denied: true };
  const text = call.name === "run_shell_command" ? asString(outcome.result) : undefined;
  const code = Number([...(text?.matchAll(/^Exit Code: (-?\d+)$/gm) ?? [])].at(-1)?.[1] ?? 0);
  return { ...describeError(call.status === "error"), ...outcome, ...failWithExitCode(code) };
}

function readSession(
  builder: TraceBuilder,
  session: Recording,
  run: Recording,
  seen: Set<unknown>,
): void {
  const head = session.records[0]?.[0] ?? {};
  builder.note({ session_id: head.sessionId });
  for (const [message, where] of listSessionMessages(session)) {
    const { parts } = readMessage({ role: "user", content: message.content ?? "" }, where);
    const texts = parts.flatMap((part: Part) => (part.type === "text" ? [part.text] : []));
    if (message.type === "user") sayAsUser(builder, texts);
    if (message.type !== "gemini") continue;
    builder.startReply();
    builder.note({ model: message.model });
    builder.say("assistant", texts.join(""));
    const listed = listRecords(message.toolCalls, `${where}.toolCalls`);
    for (const part of listed.length > 0 ? [] : parts)
      if (part.type === "call") builder.call(part.id, part.name, part.input);
    for (const [call, at] of listed) {
      const name = expectString(call.name, `${at}.name`);
      builder.call(asString(call.id), name, call.args, readSessionOutcome(call, at));
      const id = asString(call.agentId);
      if (id === undefined || seen.has(id)) continue;
      seen.add(id);
      const path = `${asString(head.sessionId)}/${id}.jsonl`;
      const own = /^[\w-]+\/[\w-]+\.jsonl$/.test(path) ? run.beside?.open(path) : undefined;
      if (own) builder.within(id, () => readSession(builder, own, run, seen));
      else
        refuseGap(run, `the subagent ${id}`, `Give the session as a file, with ${path} beside it.`);
    }
  }
}

/** A session that Gemini CLI saved, as JSON or as JSON Lines. */
export const geminiSession: Format = {
  title: "Gemini CLI's sessions",
  matches: ({ root, records }) => {
    const head = "messages" in root ? root : (records[0]?.[0] ?? {});
    return "sessionId" in head && "projectHash" in head;
  },
  read(recording: Recording): Trace {
    const builder = new TraceBuilder();
    readSession(builder, recording, recording, new Set());
    return builder.finish();
  },
};
