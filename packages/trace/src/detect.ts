import { isCallBlock, isResultBlock } from "./blocks.ts";
import { readAtif } from "./formats/atif.ts";
import { readChat } from "./formats/chat.ts";
import { readClaudeCode } from "./formats/claude-code.ts";
import { readCodexExec } from "./formats/codex-exec.ts";
import { readCodexRollout } from "./formats/codex-rollout.ts";
import { readNative } from "./formats/native.ts";
import {
  asRecord,
  asString,
  expectObject,
  isRecord,
  type JsonObject,
  listRecords,
  refuse,
} from "./json.ts";
import type { Trace, TraceFormat } from "./types.ts";

/** A trace, and the format that it was read from. */
export interface ParsedTrace {
  trace: Trace;
  format: TraceFormat;
}

const KNOWN_FORMATS =
  "Pickled's own ({messages, tool_calls, retrieved_documents}), Claude Code transcripts, Codex rollouts, " +
  "`codex exec --json` output, OpenAI chat messages, Anthropic messages and ATIF";

export function refuseFormat(problem: string): never {
  return refuse(`${problem}. The known formats are ${KNOWN_FORMATS}.`, "trace-format");
}

function isAnthropicMessage({ content }: JsonObject): boolean {
  const isOwnBlock = (block: JsonObject): boolean =>
    isCallBlock(block) || isResultBlock(block) || block.type === "thinking" || "source" in block;
  return Array.isArray(content) && content.map(asRecord).some(isOwnBlock);
}

function isOpenAiMessage(message: JsonObject): boolean {
  const hasOwnKey = ["tool_calls", "tool_call_id", "function_call"].some((key) => key in message);
  return hasOwnKey || message.content === null || Array.isArray(message.content);
}

const FOREIGN_CALL_KEYS = ["toolCalls", "toolInvocations", "toolUse", "functionCall"];

/** Other SDKs' messages look like these formats, and would be read with their calls or their text left out. */
function refuseForeign(message: JsonObject, index: number): void {
  const parts = Array.isArray(message.content) ? message.content.map(asRecord) : [];
  const holdsCalls = (item: JsonObject): boolean =>
    FOREIGN_CALL_KEYS.some((key) => [item[key] ?? []].flat().length > 0);
  const isCallPart = ({ type }: JsonObject): boolean =>
    /^(?:tool|function)[-_]?call$/i.test(asString(type) ?? "");
  if ([message, ...parts].some(holdsCalls) || parts.some(isCallPart)) {
    refuseFormat(`messages[${index}] holds a tool call in a form that Pickled does not read`);
  }
  if (parts.some(({ text }) => isRecord(text)))
    refuseFormat(`messages[${index}] has a part whose text is no string`);
}

function readMessages(request: JsonObject, response?: unknown): ParsedTrace {
  const messages = listRecords(request.messages, "messages").map(([message]) => message);
  messages.forEach(refuseForeign);
  if (
    request.system !== undefined ||
    asRecord(response).type === "message" ||
    messages.some(isAnthropicMessage)
  ) {
    return { format: "anthropic-messages", trace: readChat(request, response) };
  }
  if (isRecord(response) || messages.some(isOpenAiMessage)) {
    return { format: "openai-chat", trace: readChat(request, response) };
  }
  return { format: "pickled", trace: readNative(request) };
}

/** Reads the lines of a JSONL file, or the items of a list. `placeOf` names one for messages. */
export function readRecords(values: unknown[], placeOf: (index: number) => string): ParsedTrace {
  const has = (test: (record: JsonObject) => boolean): boolean =>
    values.some((value) => test(asRecord(value)));
  const typeIs = (pattern: RegExp): boolean =>
    has((record) => pattern.test(asString(record.type) ?? ""));
  const records = (): [JsonObject, string][] =>
    values.map((value, index) => [expectObject(value, placeOf(index)), placeOf(index)]);

  if (
    has(
      (record) =>
        (record.type === "user" || record.type === "assistant") && isRecord(record.message),
    )
  ) {
    return { format: "claude-code", trace: readClaudeCode(records()) };
  }
  if (typeIs(/^(thread\.started|turn\.started|item\.(started|completed))$/)) {
    return { format: "codex-exec", trace: readCodexExec(records()) };
  }
  if (
    typeIs(/^(session_meta|response_item|event_msg)$/) ||
    has((record) => "record_type" in record)
  ) {
    return { format: "codex-rollout", trace: readCodexRollout(records()) };
  }
  if (
    typeIs(/^function_call$/) ||
    (typeIs(/^message$/) && has((record) => "instructions" in record))
  ) {
    const items = records().map(([item, at]): [JsonObject, string] => [
      item.role ? { type: "message", ...item } : item,
      at,
    ]);
    return { format: "codex-rollout", trace: readCodexRollout(items) };
  }
  if (has((record) => "role" in record)) {
    const { trace, format } = readMessages({ messages: values });
    return { trace, format: format === "pickled" ? "openai-chat" : format };
  }
  if (values.length > 1 && has((record) => "messages" in record)) {
    refuse(
      `it holds ${values.length} runs, and a trace is one run. Put each in a file of its own.`,
    );
  }
  return refuseFormat(
    values.length === 0 ? "it is an empty list" : "it is in no format that Pickled knows",
  );
}

export function readValue(value: unknown): ParsedTrace {
  if (Array.isArray(value)) return readRecords(value, (index) => `[${index}]`);
  const root = asRecord(value);
  if (asString(root.schema_version)?.startsWith("ATIF"))
    return { format: "atif", trace: readAtif(root) };
  if ("messages" in root) return readMessages(root, root.response);
  if ("messages" in asRecord(root.request))
    return readMessages(asRecord(root.request), root.response);
  if ("tool_calls" in root || "retrieved_documents" in root)
    refuse("messages is missing. Every trace needs that list.");
  return readRecords([value], () => "line 1");
}
