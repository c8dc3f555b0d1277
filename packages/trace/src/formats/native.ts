import { closestName } from "@pickled/system/internal";
import { readArguments, TraceBuilder } from "../builder.ts";
import {
  asString,
  expectName,
  expectObject,
  expectString,
  isRecord,
  type JsonObject,
  listRecords,
  refuse,
} from "../json.ts";
import { declareTools, readRole } from "../messages/content.ts";
import { findHiddenCalls } from "../messages/hidden-calls.ts";
import { describeError } from "../messages/outcome.ts";
import { omit, refuseUnreadCalls } from "../messages/unread-calls.ts";
import type { Format, Recording } from "../recording.ts";
import type { Trace, TraceDocument, TraceMessage, TraceToolCall } from "../types.ts";

const TRACE_KEYS = ["messages", "tool_calls", "retrieved_documents", "tools", "metadata"];
const CALL_KEYS = ["id", "name", "arguments", "result", "error", "after_message"];
const DOCUMENT_KEYS = ["id", "title", "url", "content", "after_message"];
const OTHER_NAMES = new Map([
  ["calls", "tool_calls"],
  ["documents", "retrieved_documents"],
  ["retrieved_docs", "retrieved_documents"],
  ["args", "arguments"],
  ["input", "arguments"],
  ["output", "result"],
  ["is_error", "error"],
  ["isError", "error"],
]);

/** Other keys are ignored, but a misspelt one would hide its data from every check. */
function refuseSlips(value: JsonObject, known: string[], where: string): void {
  for (const key of Object.keys(value)) {
    if (known.includes(key) || key.length > 30) continue;
    const near = key.length > 4 ? closestName(key, known) : undefined;
    const meant = OTHER_NAMES.get(key) ?? (near?.[0] === key[0]?.toLowerCase() ? near : undefined);
    if (meant !== undefined && known.includes(meant) && !(meant in value)) {
      refuse(`${where} has the unknown key ${JSON.stringify(key)}. Did you mean "${meant}"?`);
    }
  }
}

/** `positions` gives each message of the file its index in the trace. */
function readPosition(
  item: JsonObject,
  where: string,
  positions: number[],
): { after_message?: number } {
  const index = item.after_message;
  if (index === undefined || index === null) return {};
  const position = index === -1 ? -1 : typeof index === "number" ? positions[index] : undefined;
  if (position !== undefined) return { after_message: position };
  const range = `from -1 to ${positions.length - 1}`;
  return refuse(
    `${where}.after_message must be the index of the message before it, a whole number ${range}.`,
  );
}

function readOptionalText(item: JsonObject, key: string, where: string): Record<string, string> {
  const value = item[key];
  if (value === undefined || value === null) return {};
  return { [key]: expectString(asString(value) ?? value, `${where}.${key}`) };
}

function readCall(call: JsonObject, where: string, positions: number[]): TraceToolCall {
  refuseSlips(call, CALL_KEYS, where);
  const name = expectName(call.name, `${where}.name`);
  if (call.arguments === undefined)
    refuse(`${where}.arguments is missing. Use {} for a call with none.`);
  return {
    ...readOptionalText(call, "id", where),
    name,
    arguments: readArguments(call.arguments),
    ...(call.result !== undefined && { result: call.result }),
    ...describeError(call.error),
    ...(call.denied === true && { denied: true }),
    ...(typeof call.subagent === "string" && { subagent: call.subagent }),
    ...(typeof call.command === "string" && { command: call.command }),
    ...(typeof call.reply === "number" && { reply: call.reply }),
    ...readPosition(call, where, positions),
  };
}

function readDocument(document: JsonObject, where: string, positions: number[]): TraceDocument {
  refuseSlips(document, DOCUMENT_KEYS, where);
  return {
    ...readOptionalText(document, "id", where),
    ...readOptionalText(document, "title", where),
    ...readOptionalText(document, "url", where),
    content: expectString(document.content, `${where}.content`),
    ...readPosition(document, where, positions),
  };
}

/** Reads the keys beside `messages`. An API's messages may have them too. */
export function readTraceKeys(builder: TraceBuilder, value: JsonObject, positions: number[]): void {
  const { trace } = builder;
  refuseSlips(value, TRACE_KEYS, "the trace");
  for (const [call, where] of listRecords(value.tool_calls, "tool_calls")) {
    trace.tool_calls.push(readCall(call, where, positions));
  }
  for (const [document, where] of listRecords(value.retrieved_documents, "retrieved_documents")) {
    trace.retrieved_documents.push(readDocument(document, where, positions));
  }
  const names = trace.tool_calls.map(({ name }) => name);
  refuseUnreadCalls(omit(value, [...TRACE_KEYS, "functions", "function_call"]), names, "");
  declareTools(builder, value.tools ?? value.functions, "tools");
  trace.metadata = { ...trace.metadata, ...expectObject(value.metadata ?? {}, "metadata") };
}

function readMissingCall(
  message: JsonObject,
  listsCalls: boolean,
): Pick<TraceMessage, "missing_call"> {
  const named = !listsCalls && message.role === "tool" ? message.name : undefined;
  const mark = message.missing_call ?? named;
  return mark === true || (typeof mark === "string" && mark !== "") ? { missing_call: mark } : {};
}

function read({ root: value }: Recording): Trace {
  if (!("messages" in value)) refuse("messages is missing. Every trace needs that list.");
  const builder = new TraceBuilder();
  builder.trace.messages = listRecords(value.messages, "messages").map(([message, where]) => ({
    role: readRole(message.role, `${where}.role`),
    content: expectString(message.content, `${where}.content`),
    ...readMissingCall(message, "tool_calls" in value),
  }));
  readTraceKeys(builder, value, [...builder.trace.messages.keys()]);
  if (!("tool_calls" in value)) findHiddenCalls(builder.trace, { isPaired: true });
  return builder.finish();
}

/** It has nothing of another format's, which spares asking each of them. */
export function isPlainlyNative(root: JsonObject): boolean {
  const isPlain = (message: unknown): boolean =>
    isRecord(message) &&
    typeof message.content === "string" &&
    /^(?:system|user|assistant|tool)$/.test(String(message.role)) &&
    Object.keys(message).length === 2;
  return (
    Array.isArray(root.tool_calls) &&
    Array.isArray(root.messages) &&
    Object.keys(root).every((key) => TRACE_KEYS.includes(key)) &&
    root.messages.every(isPlain)
  );
}

export const native: Format = {
  title: "Pickled's own ({messages, tool_calls, retrieved_documents})",
  matches: ({ root }) =>
    ["messages", "tool_calls", "retrieved_documents"].some((key) => key in root),
  read,
};
