import {
  asRecord,
  asString,
  isRecord,
  isTooDeep,
  type JsonObject,
  refuse,
  tryJson,
} from "../json.ts";
import { isRole } from "../messages/content.ts";
import { type Message, readMessage, unwrapMessage } from "../messages/message.ts";
import { omit, refuseUnreadCalls } from "../messages/unread-calls.ts";
import type { Role } from "../types.ts";

/** Where SDKs put the messages of a request or a response. */
const HOLDERS = [
  ...["messages", "contents", "choices", "candidates", "generations", "message", "output"],
  ...["input", "prompt", "prompts", "new_message"],
];
const SYSTEM_KEYS = ["system", "instructions", "system_instruction", "systemInstruction"];
const ITEM = /^(reasoning|\w+[_-](call|output|result|use))$/;
/** What a tracer prints for a message that it cannot serialise. */
const PYTHON_OBJECT = /^\w*Message\(\w+=/;
const MAX_ENCODINGS = 3;

/** Tracers keep values as JSON text, at times more than once over. */
export function decode(value: unknown, room = MAX_ENCODINGS): unknown {
  if (typeof value !== "string" || room === 0 || !/^\s*[[{"]/.test(value)) return value;
  const parsed = tryJson(value);
  return parsed === undefined || isTooDeep(parsed, 90) ? value : decode(parsed, room - 1);
}

export function isBlank(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0;
  return value === undefined || value === null || value === "" || value === "null";
}

function say(role: Role, text: string): Message[] {
  return [{ role, parts: [{ type: "text", text }], joint: "" }];
}

function readRecorded(record: JsonObject, role: Role, where: string): Message[] {
  const message = unwrapMessage(record);
  const { content, parts, role: given } = message;
  // LangChain's tracers list the tools on offer as messages, and name a result's role for its tool.
  if (
    given === "tool" &&
    isRecord(content) &&
    ("function" in content || "input_schema" in content || "parameters" in content)
  )
    return [];
  const isNamed = typeof given === "string" && given !== "" && !isRole(given);
  const speaker =
    isNamed && role === "user"
      ? { role: "tool", name: given }
      : { role: isRole(given) ? given : role };
  const packed = decode(parts ?? content);
  // Some tracers put a reply's calls into its content.
  if (Array.isArray(packed) && isRecord(asRecord(packed[0]).function) && "id" in packed[0])
    return [readMessage({ role: "assistant", tool_calls: packed }, where)];
  const isPart = (part: unknown): boolean =>
    ["text", "toolUse", "toolResult"].some((key) => key in asRecord(part)) ||
    /^(text$|tool[-_])/.test(asString(asRecord(part).type) ?? "");
  const isParts = Array.isArray(packed) && packed.every(isRecord) && packed.some(isPart);
  const isData = isRecord(content) && !isPart(content) && speaker.role !== "tool";
  const own = isParts ? packed : isData ? JSON.stringify(content) : (content ?? null);
  const calls = decode(message.tool_calls);
  return [
    readMessage({ ...message, ...speaker, content: own, tool_calls: calls || undefined }, where),
  ];
}

/** The messages in a model's request or response. `role` is for what names none. */
export function readPayload(given: unknown, role: Role, where: string): Message[] {
  const value = decode(given);
  if (isBlank(value)) return [];
  if (Array.isArray(value)) return value.flatMap((item) => readPayload(item, role, where));
  if (!isRecord(value)) {
    if (PYTHON_OBJECT.test(String(value))) return [];
    if (
      role === "assistant" &&
      /^\s*[[{][\s\S]*"(tool_?calls?|tool_use|function_?call|toolName)"/i.test(String(value))
    )
      refuse(
        `${where} is cut off in a tool call. Raise the tracer's limit on a value's length.`,
        "trace-incomplete",
      );
    return say(role, String(value)).map((message) => ({ ...message, isBare: true }));
  }
  const message = unwrapMessage(value);
  if ("toolCallId" in message && !message.role)
    return [readMessage({ type: "tool-call", ...message }, where)];
  if (!message.role && ITEM.test(asString(message.type) ?? ""))
    return [readMessage(message, where)];
  const key = HOLDERS.find((name) => !isBlank(value[name]));
  const isMessage = ["content", "parts", "tool_calls", "function_call"].some(
    (name) => name in message,
  );
  if (isMessage && (message.role || !key)) return readRecorded(value, role, where);
  if (key === undefined) {
    refuseUnreadCalls(omit(value, ["tools"]), [], where);
    if (message.role || [...HOLDERS, "tools"].some((name) => name in value)) return [];
    return say(role, asString(value.text) ?? JSON.stringify(value));
  }
  const settings = role === "user" ? { ...asRecord(value.config), ...value } : {};
  const system = SYSTEM_KEYS.flatMap((name) => readPayload(settings[name], "system", where));
  const held = value[key];
  // The other choices were not acted on.
  const first = Array.isArray(held) && /^c(hoices|andidates)$/.test(key) ? held[0] : held;
  const messages = readPayload(first, role, where);
  const names = messages.flatMap(({ parts }) =>
    parts.flatMap((part) => (part.type === "call" ? [part.name] : [])),
  );
  refuseUnreadCalls(omit(value, [key, "tools"]), names, where);
  return [...system.map((one): Message => ({ ...one, role: "system" })), ...messages];
}
