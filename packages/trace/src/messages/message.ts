import { readArguments, type TraceBuilder } from "../builder.ts";
import {
  asRecord,
  asString,
  expectObject,
  isRecord,
  type JsonObject,
  listRecords,
  refuse,
} from "../json.ts";
import type { Role } from "../types.ts";
import { readRole, readText } from "./content.ts";
import { type CallPart, type Part, readCall, readPart, readResultPart } from "./parts.ts";
import { omit, refuseUnreadCalls } from "./unread-calls.ts";

/** One message, whichever SDK wrote it. */
export interface Message {
  role: Role;
  parts: Part[];
  /** What goes between its parts of text. */
  joint: string;
  /** It is one item of a reply, as the Responses API lists them. */
  isItem?: boolean;
  /** It was recorded as text with no role. */
  isBare?: boolean;
}

const LANGCHAIN_CLASS = /^(Human|AI|System|Tool|Function|Chat)Message(Chunk)?$/;
const LANGCHAIN_TYPE = /^(human|ai|system|tool|function)$/;
const CALL_LISTS = ["tool_calls", "toolCalls", "toolInvocations", "invalid_tool_calls"];

/** The message inside what LangChain serialises, with its class as its role. */
export function unwrapLangChain(message: JsonObject): JsonObject | undefined {
  const type = asString(Array.isArray(message.id) ? message.id.at(-1) : message.type) ?? "";
  const role = (LANGCHAIN_CLASS.exec(type) ?? LANGCHAIN_TYPE.exec(type))?.[1];
  const inner = asRecord(message.kwargs ?? message.data ?? message);
  return role !== undefined && "content" in inner ? { role, ...inner } : undefined;
}

export function unwrapMessage(value: JsonObject): JsonObject {
  const { rawItem, raw_item, content, kind } = value;
  if (isRecord(rawItem ?? raw_item)) return asRecord(rawItem ?? raw_item);
  // An event of Google's Agent Development Kit, or a candidate of Gemini's.
  if (Array.isArray(asRecord(content).parts)) return { role: "model", ...asRecord(content) };
  if (kind === "request" || kind === "response")
    return { role: kind === "request" ? "user" : "assistant", ...value };
  // AutoGen names the speaker, and tells calls and results by the event's type.
  const event = /^(?:TextMessage|ToolCall(Request|Execution)Event)$/.exec(
    asString(value.type) ?? "",
  );
  if (event?.[1] === "Request") return { role: "assistant", tool_calls: content };
  if (event?.[1])
    return { role: "tool", content: [content].flat().map((toolResult) => ({ toolResult })) };
  if (event) return { role: value.source === "user" ? "user" : "assistant", content };
  // LlamaIndex and Microsoft's Agent Framework have their own names for the parts.
  const parts = "role" in value && !content ? (value.blocks ?? value.contents) : undefined;
  if (Array.isArray(parts)) {
    const { tool_call_id: id } = asRecord(value.additional_kwargs);
    return { tool_call_id: id, ...omit(value, ["blocks", "contents"]), content: parts };
  }
  return unwrapLangChain(value) ?? value;
}

export function signCall({ name, input }: Pick<CallPart, "name" | "input">): string {
  const sortKeys = (_: string, value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return `${name} ${JSON.stringify(readArguments(input), sortKeys)}`;
}

/** SDKs keep the same call in several places of a message. The first place that has it counts. */
function dropRepeats(places: Part[][]): Part[][] {
  const hasCall = (parts: Part[]): boolean => parts.some(({ type }) => type === "call");
  if (places.filter(hasCall).length < 2) return places;
  const seen = new Set<string>();
  const listKeys = (part: Part): string[] =>
    part.type === "call" ? [signCall(part), ...(part.id ? [part.id] : [])] : [];
  return places.map((parts) => {
    const fresh = parts.filter((part) => !listKeys(part).some((key) => seen.has(key)));
    for (const key of parts.flatMap(listKeys)) seen.add(key);
    return fresh;
  });
}

function listCallPlaces(message: JsonObject, where: string): Part[][] {
  const { function_call: single } = message;
  const lists = CALL_LISTS.map((key) =>
    listRecords(message[key], `${where}.${key}`).map(([call, at]) => readCall(call, at)),
  );
  return [...lists, isRecord(single) ? [readCall(single, `${where}.function_call`)] : []];
}

function readContent(content: unknown, where: string): Part[] {
  if (isRecord(content)) return readPart(content, where);
  if (!Array.isArray(content)) return readPart(readText(content, where), where);
  // A UI message's last step may hold a whole turn, so only a step that another follows counts.
  const startsStep = (part: unknown): boolean => asRecord(part).type === "step-start";
  const last = content.findLastIndex(startsStep);
  let step: number | undefined;
  return content.flatMap((part, index) => {
    if (startsStep(part)) step = index < last ? index : undefined;
    const parts = readPart(part, `${where}[${index}]`);
    return parts.map((one) => (one.type === "call" ? { ...one, step: one.step ?? step } : one));
  });
}

function readToolMessage(message: JsonObject, where: string): Part[] {
  const content = message.parts ?? message.content;
  const isResult = (part: unknown): boolean =>
    /toolCallId|tool_?(?:call_)?Result|function_?Response/i.test(
      Object.keys(asRecord(part)).join(),
    ) || /^tool[-_]|^function_result$/.test(asString(asRecord(part).type) ?? "");
  if (Array.isArray(content) && content.some(isResult)) return readContent(content, where);
  // The message's own id is not its call's.
  return [readResultPart({ ...omit(message, ["id"]), content })];
}

/** Reads a message of OpenAI, Anthropic, Gemini, Bedrock, LangChain, Vercel or OpenTelemetry. */
export function readMessage(value: unknown, where: string): Message {
  const message = unwrapMessage(expectObject(value, where));
  if (message.role === undefined && typeof message.type === "string") {
    const parts = readPart(message, where);
    return { role: "assistant", parts, joint: "", isItem: true };
  }
  const role = readRole(message.role, `${where}.role`);
  if (role === "tool") return { role, parts: readToolMessage(message, where), joint: "" };
  const key = message.parts ? "parts" : "content";
  const content = message[key] ?? message.refusal;
  const [own = [], ...listed] = dropRepeats([
    ...listCallPlaces(message, where),
    ...listCallPlaces(asRecord(message.additional_kwargs), `${where}.additional_kwargs`),
    readContent(content, `${where}.${key}`),
  ]).reverse();
  const parts = [...own, ...listed.reverse().flat()];
  const names = parts.flatMap((part) => (part.type === "call" ? [part.name] : []));
  refuseUnreadCalls(omit(message, [key, ...CALL_LISTS]), names, where);
  if (content === undefined && !(key in message) && names.length === 0)
    refuse(`${where}.content is missing.`);
  // A reply with citations, or from Gemini, is cut into parts in mid-sentence.
  const isCut =
    message.role === "model" ||
    [content].flat().some((part) => Array.isArray(asRecord(part).citations));
  return { role, parts, joint: isCut ? "" : "\n\n" };
}

/** Records a message. `say` takes each run of text parts, in place of one message. */
export function addMessage(
  builder: TraceBuilder,
  { role, parts, joint }: Message,
  say = (texts: string[]): void => builder.say(role, texts.join(joint)),
): void {
  let texts: string[] = [];
  const start = builder.trace.tool_calls.length;
  for (const part of parts) {
    if (part.type === "text" && !part.role) texts.push(part.text);
    else if (part.type === "document") builder.retrieve(part.document);
    else {
      say(texts);
      texts = [];
      if (part.type === "text") builder.say(part.role ?? role, part.text);
      else if (part.type === "result") builder.answer(part, part.outcome);
      else {
        const call = builder.call(part.id, part.name, part.input, part.outcome);
        const step = part.step === undefined ? undefined : `step ${start} ${part.step}`;
        if (!part.isHosted && (step || !part.outcome)) builder.joinReply(call, step);
        // What is said after a result is the next reply.
        if (part.outcome) builder.startReply();
      }
    }
  }
  say(texts);
}
