import { type Outcome, TraceBuilder } from "../builder.ts";
import { asRecord, asString, type JsonObject, type Placed, unpackJson } from "../json.ts";
import { sayAsUser } from "../messages/injected.ts";
import { addMessage, readMessage } from "../messages/message.ts";
import { type Format, hasType, type Recording, refuseGap } from "../recording.ts";
import type { Trace } from "../types.ts";
import { readItemOutcome, readToolOutput } from "./codex-items.ts";
import { ScriptReader } from "./codex-wrapper.ts";

const SPEAKERS = new Map<unknown, string>([
  ["user_message", "user"],
  ["agent_message", "assistant"],
]);

interface Family {
  builder: TraceBuilder;
  recording: Recording;
  threads: Set<string>;
  /** The thread that each item was first read in, as a subagent's file repeats its parent's. */
  owners: Map<string, Placed[]>;
}

function readSubagent(family: Family, id: string | undefined): void {
  const { builder, recording, threads } = family;
  if (id === undefined || threads.has(id)) return;
  threads.add(id);
  const { beside } = recording;
  const find = (folder: string): string | undefined =>
    beside?.list(folder).find((path) => path.endsWith(`-${id}.jsonl`));
  // Sessions are filed by day, and a subagent may have started on a later one.
  const isDated = /\/\d{4}\/\d\d\/\d\d\/[^/]+$/.test(beside?.path ?? "");
  const path = find(".") ?? (isDated ? find("../../..") : undefined);
  const own = path === undefined ? undefined : beside?.open(path);
  const fix = "Give the rollout as a file, with the subagent's rollout in the same folder.";
  if (own) builder.within(id, () => readThread(family, own.records));
  else refuseGap(recording, `the subagent ${id}`, fix);
}

function readThread(family: Family, records: Placed[]): void {
  const { builder, owners } = family;
  const payloads = records.map(([record]) => asRecord(record.payload ?? record));
  const hasMessageItems = payloads.some(({ type }) => type === "message");
  const scripts = new ScriptReader(
    builder,
    payloads.some(({ type }) => type === "item_completed"),
  );
  /** The model's own calls, with what their events have reported. */
  const reported = new Map<string | undefined, Outcome>();
  const spawning = new Set<string | undefined>();

  function readItem(item: JsonObject, where: string): void {
    const type = asString(item.type) ?? "";
    const id = asString(item.call_id ?? item.id);
    if (id !== undefined && (owners.get(`${type} ${id}`) ?? records) !== records) return;
    owners.set(`${type} ${id}`, records);
    if (type.endsWith("_output")) {
      const output = item.output ?? item.tools;
      const { error, denied } = reported.get(id) ?? {};
      const failure = { ...(error && { error }), ...(denied && { denied }) };
      if (scripts.isOpen(id)) scripts.end(output);
      else builder.answer({ id }, { ...readToolOutput(output), ...failure });
      builder.startReply();
      if (spawning.has(id)) readSubagent(family, asString(asRecord(unpackJson(output)).agent_id));
    } else if (type === "custom_tool_call" && item.name === "exec") {
      scripts.start({ id, source: asString(item.input) ?? "", where });
    } else if (type === "message" || type.endsWith("_call")) {
      if (type === "message") builder.startReply();
      else reported.set(id, {});
      if (item.name === "spawn_agent") spawning.add(id);
      const message = readMessage(item, where);
      const asUser = (texts: string[]): void => sayAsUser(builder, texts);
      addMessage(builder, message, message.role === "user" ? asUser : undefined);
    }
  }

  function readEvent({ type, item: given, message: content }: JsonObject, where: string): void {
    const item = asRecord(given);
    const role = SPEAKERS.get(type);
    // Events repeat the messages, so those are read only in a file that has no items.
    if (role && !hasMessageItems) readItem({ type: "message", role, content }, where);
    if (type !== "item_completed") return;
    const id = asString(item.id);
    const isHostedSearch = item.type === "WebSearch" && !id?.startsWith("exec");
    if (item.kind === "started") readSubagent(family, asString(item.agent_thread_id));
    else if (reported.has(id)) reported.set(id, readItemOutcome(item));
    else if (item.source !== "user_shell" && !isHostedSearch) scripts.report(item);
  }

  for (const [record, where] of records) {
    const payload = asRecord(record.payload);
    if (record.type === "session_meta") builder.note({ session_id: payload.id, cwd: payload.cwd });
    else if (record.type === "turn_context") builder.note({ model: payload.model });
    else if (record.type === "response_item") readItem(payload, where);
    else if (record.type === "event_msg") readEvent(payload, where);
    else if (record.payload === undefined) readItem(record, where);
  }
  scripts.end();
}

function read(recording: Recording): Trace {
  const builder = new TraceBuilder();
  readThread({ builder, recording, threads: new Set(), owners: new Map() }, recording.records);
  return builder.finish();
}

/** A Codex session file. Early versions wrote items bare; later ones wrap each in a `payload`. */
export const codexRollout: Format = {
  title: "Codex rollouts",
  matches: (recording) =>
    hasType(recording, /^(session_meta|response_item|event_msg)$/) ||
    recording.records.some(([record]) => "record_type" in record) ||
    ("instructions" in (recording.records[0]?.[0] ?? {}) && hasType(recording, /^message$/)),
  read,
};
