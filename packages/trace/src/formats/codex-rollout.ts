import { type Outcome, TraceBuilder } from "../builder.ts";
import { readResult, readRole, readText, sayAsUser } from "../content.ts";
import { asRecord, asString, expectName, isRecord, type JsonObject, unpackJson } from "../json.ts";
import { type Format, hasType, type Recording } from "../recording.ts";
import type { Trace } from "../types.ts";

const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;
const NOT_RUN =
  /^(?:failed (?:in sandbox|to parse)|exec command rejected|apply_patch verification failed|aborted)/;

/** Shell output comes as JSON with an exit code, or under a few header lines that hold one. */
function readOutput(output: unknown): Outcome {
  const packed = asRecord(unpackJson(output));
  const isShellJson = typeof packed.output === "string" && isRecord(packed.metadata);
  const result = isShellJson
    ? packed.output
    : readResult(isRecord(output) ? (output.content ?? output) : output);
  const header = asString(result)?.slice(0, 300).split("Output:")[0] ?? "";
  const exitCode = Number(
    (isShellJson ? asRecord(packed.metadata).exit_code : EXIT_CODE.exec(header)?.[1]) ?? 0,
  );
  if (exitCode !== 0) return { result, error: `exit code ${exitCode}` };
  const failed = !isShellJson && (packed.success === false || NOT_RUN.test(header));
  return { result, ...(failed && { error: "the tool reported an error" }) };
}

function readMessage(builder: TraceBuilder, item: JsonObject, where: string): void {
  const role = readRole(item.role, `${where}: role`);
  const parts = (Array.isArray(item.content) ? item.content : [item.content]).map((part) =>
    readText([part], where),
  );
  if (role === "user") sayAsUser(builder, parts);
  else builder.say(role, parts.join("\n\n"));
}

function readItem(builder: TraceBuilder, item: JsonObject, where: string): void {
  const type = asString(item.type) ?? (item.role ? "message" : "");
  const id = asString(item.call_id ?? item.id);
  if (type === "message") {
    builder.startReply();
    readMessage(builder, item, where);
  } else if (type.endsWith("_output")) {
    builder.answer(id, readOutput(item.output ?? item.tools));
    builder.startReply();
  } else if (type === "function_call") {
    builder.call(id, expectName(item.name, `${where}: name`), item.arguments);
  } else if (type === "custom_tool_call") {
    builder.call(id, expectName(item.name, `${where}: name`), { input: item.input });
  } else if (type.endsWith("_call")) {
    builder.call(id, type.slice(0, -"_call".length), item.action ?? item.arguments);
  }
}

function read({ records }: Recording): Trace {
  const builder = new TraceBuilder();
  // Events repeat what the items hold, so they are read only in a file that has no such items.
  const hasMessageItems = records.some(
    ([record]) => asRecord(record.payload ?? record).type === "message",
  );
  for (const [record, where] of records) {
    const payload = asRecord(record.payload);
    if (record.type === "session_meta") builder.note({ session_id: payload.id, cwd: payload.cwd });
    else if (record.type === "turn_context") builder.note({ model: payload.model });
    else if (record.type === "response_item") readItem(builder, payload, where);
    else if (record.payload === undefined) readItem(builder, record, where);
    else if (record.type === "event_msg" && !hasMessageItems) {
      const role =
        payload.type === "user_message" ? "user" : payload.type === "agent_message" && "assistant";
      if (role) readItem(builder, { type: "message", role, content: payload.message }, where);
    }
  }
  return builder.trace;
}

/** A Codex session file. Early versions wrote items bare; later ones wrap each in a `payload`. */
export const codexRollout: Format = {
  title: "Codex rollouts",
  matches: (recording) =>
    hasType(recording, /^(session_meta|response_item|event_msg|function_call)$/) ||
    recording.records.some(([record]) => "record_type" in record || "instructions" in record),
  read,
};
