import { TraceBuilder } from "../builder.ts";
import {
  asRecord,
  asString,
  isRecord,
  type JsonObject,
  listRecords,
  type Placed,
} from "../json.ts";
import { declareTools, readText } from "../messages/content.ts";
import { findHiddenCalls } from "../messages/hidden-calls.ts";
import { addMessage, readMessage, unwrapLangChain, unwrapMessage } from "../messages/message.ts";
import { findUnreadCall, omit } from "../messages/unread-calls.ts";
import type { Format, Recording } from "../recording.ts";
import type { Trace } from "../types.ts";
import { readTraceKeys } from "./native.ts";

/** Where a request or a run's state keeps its messages, in the order that they are read. */
const LISTS = ["messages", "contents", "traj", "input", "originalInput", "original_input"];
const REPLIES = ["output", "generatedItems", "generated_items", "newItems", "new_items"];
const ITEM = /^(message|reasoning|\w+_(call|output|result|item))$/;

const isMessage = (record: JsonObject): boolean =>
  "role" in unwrapMessage(record) || ITEM.test(asString(record.type) ?? "");

/** A list of messages, a request body, or `{request, response}`. */
export function findRequest({ root, records }: Recording): JsonObject {
  const request = asRecord(root.request ?? root.values ?? root);
  const isRequest = [...LISTS, ...REPLIES].some((key) => Array.isArray(request[key]));
  if (isRequest && !isMessage(request)) return request;
  return records.some(([one]) => isMessage(one)) ? { messages: records.map(([one]) => one) } : {};
}

/** The messages of a model's response. */
function listReplies(response: JsonObject): unknown[] | undefined {
  const { choices, candidates, output, messages } = response;
  if (Array.isArray(choices)) return choices.slice(0, 1).map((one) => asRecord(one).message);
  if (Array.isArray(candidates)) return candidates.slice(0, 1);
  if (isRecord(asRecord(output).message)) return [asRecord(output).message];
  return [output, messages].find(Array.isArray);
}

/** LangChain also takes a message as `[role, text]`, and the Responses API as a bare string. */
function listMessages(list: unknown, where: string): Placed[] {
  if (typeof list === "string" && /input$/i.test(where))
    return [[{ role: "user", content: list }, where]];
  const fromPair = (one: unknown): unknown =>
    Array.isArray(one) && one.length === 2 ? { role: one[0], content: one[1] } : one;
  return listRecords(Array.isArray(list) ? list.map(fromPair) : list, where);
}

/** Each row looks through the same messages. */
const conversations = new WeakMap<Recording, Placed[]>();

function listConversation(recording: Recording): Placed[] {
  const known = conversations.get(recording) ?? findConversation(recording);
  conversations.set(recording, known);
  return known;
}

function findConversation(recording: Recording): Placed[] {
  const request = findRequest(recording);
  const { response } = recording.root;
  const list =
    LISTS.find((key) => Array.isArray(request[key])) ?? LISTS.find((key) => key in request);
  const reply = REPLIES.find((key) => Array.isArray(request[key]));
  const responses = isRecord(response)
    ? (listReplies(response) ?? [{ role: "assistant", ...response }])
    : [];
  return [
    ...(list ? listMessages(request[list], list) : []),
    ...(reply && list !== "messages" ? listMessages(request[reply], reply) : []),
    ...listMessages(responses, "response"),
  ];
}

function read(recording: Recording): Trace {
  const builder = new TraceBuilder();
  const request = findRequest(recording);
  const { system, instructions, systemInstruction, system_instruction: spelt } = request;
  const prompt = system ?? instructions ?? systemInstruction ?? spelt;
  builder.say("system", readText(asRecord(prompt).parts ?? prompt, "system"));
  const positions = listConversation(recording).map(([value, where]) => {
    const message = readMessage(value, where);
    const isCall = message.parts.some(({ type }) => type === "call");
    if (message.role === "assistant" && !(message.isItem && isCall)) builder.startReply();
    addMessage(builder, message);
    return builder.lastMessage;
  });
  builder.note({ model: asRecord(recording.root.response).model });
  builder.note({ model: request.model });
  declareTools(builder, asRecord(request.toolConfig).tools, "toolConfig.tools");
  readTraceKeys(builder, omit(request, [...LISTS, "response"]), positions);
  if (!("tool_calls" in request)) findHiddenCalls(builder.trace, { isPaired: true });
  else for (const message of builder.trace.messages) delete message.missing_call;
  return builder.finish();
}

/** One reader takes every SDK's messages, even mixed. A row only says which SDK it looks like. */
function defineChat(
  title: string,
  isOwn: (message: JsonObject, parts: JsonObject[], recording: Recording) => boolean,
): Format {
  const matches = (recording: Recording): boolean =>
    listConversation(recording).some(([message]) => {
      const parts = message.parts ?? message.content;
      return isOwn(message, Array.isArray(parts) ? parts.filter(isRecord) : [], recording);
    });
  return { title, matches, read };
}

const hasPart = (parts: JsonObject[], pattern: RegExp): boolean =>
  parts.some(({ type }) => pattern.test(asString(type) ?? ""));

export const langchain: Format = defineChat(
  "LangChain",
  (message) => "additional_kwargs" in message || (!message.role && !!unwrapLangChain(message)),
);

export const openaiAgents: Format = defineChat(
  "OpenAI Agents and Responses",
  ({ type, role }, parts) =>
    (!role && ITEM.test(asString(type) ?? "")) || hasPart(parts, /^(input|output)_text$/),
);

export const vercelAi: Format = defineChat(
  "the Vercel AI SDK",
  (message, parts) => "toolInvocations" in message || hasPart(parts, /^(tool-|step-|dynamic-tool)/),
);

export const geminiMessages: Format = defineChat(
  "Gemini messages",
  (message) => unwrapMessage(message).role === "model",
);

export const anthropicMessages: Format = defineChat(
  "Anthropic messages",
  (_, parts, { root }) =>
    (root.system ?? asRecord(root.request).system) !== undefined ||
    asRecord(root.response).type === "message" ||
    hasPart(parts, /tool_(use|result)$|^thinking$/) ||
    parts.some((part) => "source" in part),
);

export const openaiChat: Format = defineChat(
  "OpenAI chat messages",
  (message, _, { root }) =>
    isMessage(message) &&
    (!("messages" in root) ||
      isRecord(root.response) ||
      ["tool_calls", "tool_call_id", "function_call", "parts"].some((key) => key in message) ||
      typeof message.content === "object" ||
      unwrapMessage(message) !== message ||
      findUnreadCall(message, new Set()) !== undefined),
);
