import { type Outcome, TOOL_ERROR } from "../builder.ts";
import {
  asRecord,
  asString,
  expectObject,
  expectString,
  isRecord,
  type JsonObject,
} from "../json.ts";
import type { Role, TraceDocument } from "../types.ts";
import { readText } from "./content.ts";
import { readGeminiResponse, readOutcome } from "./outcome.ts";
import { omit, refuseUnreadCalls } from "./unread-calls.ts";

export interface CallPart {
  type: "call";
  id?: string;
  name: string;
  input: unknown;
  outcome?: Outcome;
  /** The provider ran it, and the model went on with its result. */
  isHosted?: boolean;
  /** Which reply it came in, where one message holds all those of a turn. */
  step?: number;
}

export interface ResultPart {
  type: "result";
  id?: string;
  name?: string;
  outcome: Outcome;
}

/** One piece of a message, whichever SDK wrote it. */
export type Part =
  | { type: "text"; text: string; role?: Role }
  | CallPart
  | ResultPart
  | { type: "document"; document: TraceDocument };

const LEFT_OUT = /thinking|^reasoning|approval_(request|response)$|_tools$/;
const RESULT = /(tool|call|function|search)_(result|output|response|return|error)$/;
const CALL = /(tool_use|_call|tool_call_chunk)$/;
const HOSTED = /^(server|mcp|builtin)_|search|interpreter|generation/;
const ID_KEYS = "call_id callId tool_call_id toolCallId tool_use_id toolUseId id".split(" ");
const OUTCOME_KEYS = ["output", "outputs", "result", "results", "error", "errorText"];

function readId(part: JsonObject): string | undefined {
  return ID_KEYS.map((key) => asString(part[key])).find(Boolean);
}

function readName(part: JsonObject): string | undefined {
  const name = asString(part.name ?? part.toolName ?? part.tool_name);
  const server = asString(part.server_label);
  if (name === undefined) return undefined;
  if (server !== undefined) return `mcp__${server}__${name}`;
  const namespace = asString(part.namespace);
  return namespace?.startsWith("mcp__") ? `${namespace.replace(/__$/, "")}__${name}` : name;
}

/** A call in any SDK's form. A hosted tool has only its `kind`, such as `web_search_call`. */
export function readCall(call: JsonObject, where: string, kind = ""): CallPart {
  const body = { ...call, ...asRecord(call.function ?? call.custom) };
  const isFunction = kind === "" || /^(function|tool)_|tool_(call|use)$/.test(kind);
  const name = readName(body) ?? (isFunction ? body.name : kind.replace(/_call$/, ""));
  const given =
    body.arguments ??
    body.args ??
    body.input ??
    body.tool_kwargs ??
    body.rawInput ??
    body.parameters ??
    body.server_tool_call;
  const hosted =
    body.action ??
    body.operation ??
    omit(body, [...ID_KEYS, ...OUTCOME_KEYS, "type", "status", "name"]);
  const isFreeText = kind === "custom_tool_call" || isRecord(call.custom);
  const hasOutcome =
    OUTCOME_KEYS.some((key) => (call[key] ?? null) !== null) ||
    call.state === "output-denied" ||
    call.status === "failed";
  return {
    type: "call",
    id: readId(call),
    name: expectString(name, `${where}.name`),
    input: isFreeText ? { input: body.input } : (given ?? (isFunction ? {} : hosted)),
    ...(hasOutcome && { outcome: readOutcome(call) }),
    isHosted: call.providerExecuted === true || HOSTED.test(kind),
    step: typeof call.step === "number" ? call.step : undefined,
  };
}

export function readResultPart(part: JsonObject, outcome = readOutcome(part)): ResultPart {
  return { type: "result", id: readId(part), name: readName(part), outcome };
}

/** A `document` or `search_result` block whose text is in the recording. */
function readDocument(block: JsonObject, where: string): Part[] {
  const source = asRecord(block.source);
  const isText = block.type === "document" && (source.type === "text" || source.type === "content");
  if (block.type !== "search_result" && !isText) return [];
  const content = readText(source.data ?? source.content ?? block.content, `${where}.content`);
  const [title, url] = [asString(block.title), asString(block.source)];
  return [{ type: "document", document: { title, url, content } }];
}

/** Gemini, Bedrock and Haystack tell a part by its one key. */
function readKeyedPart(part: JsonObject, where: string): Part | undefined {
  const call =
    part.functionCall ?? part.function_call ?? part.toolUse ?? part.tool_use ?? part.tool_call;
  if (isRecord(call)) return readCall(call, where);
  const response = part.functionResponse ?? part.function_response;
  if (isRecord(response)) return readResultPart(response, readGeminiResponse(response.response));
  if (isRecord(part.toolResult)) return readResultPart(part.toolResult);
  const { origin, ...given } = asRecord(part.tool_call_result);
  if (isRecord(origin)) return readResultPart({ ...origin, ...given });
  if (isRecord(part.toolInvocation)) return readCall(part.toolInvocation, where);
  const [name, code] = ["code_execution", part.executableCode ?? part.executable_code];
  if (isRecord(code)) return { type: "call", name, input: code };
  const ran = part.codeExecutionResult ?? part.code_execution_result;
  if (!isRecord(ran)) return undefined;
  const status = ran.outcome === "OUTCOME_OK" ? "ok" : "failed";
  return readResultPart({ name, status, output: ran.output });
}

/** Reads a content part, a block or a Responses item. Thinking and media are left out. */
export function readPart(value: unknown, where: string): Part[] {
  if (typeof value === "string") return [{ type: "text", text: value }];
  const part = expectObject(value, where);
  const type = asString(part.type ?? part.part_kind ?? part.block_type) ?? "";
  const kind = type.replaceAll("-", "_");
  // The Vercel AI SDK's UI messages name a part after its tool.
  if ("toolCallId" in part && "state" in part)
    return [readCall({ toolName: type.replace(/^tool-/, ""), ...part }, where)];
  const keyed = readKeyedPart(part, where);
  if (keyed) return [keyed];
  if (part.thought === true || LEFT_OUT.test(kind)) return [];
  if (kind === "retry_prompt" && part.tool_name)
    return [readResultPart({ ...part, error: TOOL_ERROR })];
  if (kind !== "search_result" && RESULT.test(kind)) {
    const inner = Array.isArray(part.content) ? part.content : [asRecord(part.content).content];
    return [readResultPart(part), ...inner.flatMap((one) => readDocument(asRecord(one), where))];
  }
  if (CALL.test(kind)) return [readCall(part, where, kind)];
  const text = [part.text, asRecord(part.text).value, part.refusal, part.transcript]
    .concat(/^text$|_prompt$/.test(kind) ? part.content : [])
    .find((one) => typeof one === "string");
  const role = /^(system|retry)_prompt$/.test(kind) ? "system" : undefined;
  const read: Part[] =
    text === undefined ? readDocument(part, where) : [{ type: "text", text, role }];
  refuseUnreadCalls(part, [], where);
  return read;
}
