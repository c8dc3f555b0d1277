import { isCallBlock, isResultBlock, readBlocks } from "../blocks.ts";
import { TraceBuilder } from "../builder.ts";
import { readResult, readRole, readText } from "../content.ts";
import {
  asRecord,
  asString,
  expectName,
  expectObject,
  isRecord,
  type JsonObject,
  listRecords,
  refuse,
} from "../json.ts";
import type { Format, Recording } from "../recording.ts";
import type { Trace } from "../types.ts";
import { readTraceKeys } from "./native.ts";

function readOpenAiCalls(builder: TraceBuilder, message: JsonObject, where: string): void {
  for (const [call, at] of listRecords(message.tool_calls, `${where}.tool_calls`)) {
    const body = asRecord(call.function ?? call.custom ?? call);
    const input = isRecord(call.custom)
      ? { input: body.input }
      : (body.arguments ?? body.args ?? body.input);
    const made = builder.call(
      asString(call.id),
      expectName(body.name, `${at}.function.name`),
      input,
    );
    if (call.result !== undefined) made.result = call.result;
  }
  if (isRecord(message.function_call)) {
    const { name, arguments: input } = message.function_call;
    builder.call(undefined, expectName(name, `${where}.function_call.name`), input);
  }
}

const FOREIGN_CALL =
  /"(toolCalls|toolInvocations|toolUse|functionCall)":[[{]|"type":"tool-call"|"text":\{/;

/** Other SDKs' messages look like these formats, and would be read with their calls left out. */
function refuseForeign(message: JsonObject, where: string): void {
  if (FOREIGN_CALL.test(JSON.stringify(message)))
    refuse(`${where} is in a form that Pickled does not read.`, "trace-format");
}

function readMessage(builder: TraceBuilder, message: JsonObject, where: string): void {
  const role = readRole(message.role, `${where}.role`);
  refuseForeign(message, where);
  if (role === "tool") {
    const failed = message.is_error === true || message.status === "error";
    const outcome = {
      result: readResult(message.content),
      ...(failed && { error: "the tool reported an error" }),
    };
    builder.answer(asString(message.tool_call_id), outcome);
    return;
  }
  const content = message.content ?? message.refusal;
  if (
    content === undefined &&
    !("content" in message || message.tool_calls || message.function_call)
  ) {
    refuse(`${where}.content is missing.`);
  }
  if (role === "assistant") builder.startReply();
  readBlocks(builder, { role, content, where: `${where}.content` });
  readOpenAiCalls(builder, message, where);
}

/** A list of messages, a request body, or `{request, response}`. */
function findRequest({ root, records }: Recording): JsonObject {
  if (records.some(([record]) => "role" in record))
    return { messages: records.map(([one]) => one) };
  return "messages" in root ? root : asRecord(root.request);
}

function hasMessage(recording: Recording, test: (message: JsonObject) => boolean): boolean {
  const { messages } = findRequest(recording);
  return Array.isArray(messages) && messages.map(asRecord).some(test);
}

function read(recording: Recording): Trace {
  const [request, { response }] = [findRequest(recording), recording.root];
  const builder = new TraceBuilder();
  builder.say("system", readText(request.system, "system"));
  const positions = listRecords(request.messages, "messages").map(([message, where]) => {
    readMessage(builder, message, where);
    return builder.lastMessage;
  });
  if (isRecord(response)) {
    const choice = listRecords(response.choices, "response.choices")[0]?.[0];
    const reply = choice ? expectObject(choice.message, "response.choices[0].message") : response;
    readMessage(builder, { role: "assistant", ...reply }, "response");
    builder.note({ model: response.model });
  }
  builder.note({ model: request.model });
  readTraceKeys(builder, request, positions);
  return builder.trace;
}

const isAnthropicBlock = (block: JsonObject): boolean =>
  isCallBlock(block) || isResultBlock(block) || block.type === "thinking" || "source" in block;

export const anthropicMessages: Format = {
  title: "Anthropic messages",
  matches: (recording) =>
    hasMessage(
      recording,
      ({ content }) =>
        (recording.root.system ?? asRecord(recording.root.request).system) !== undefined ||
        asRecord(recording.root.response).type === "message" ||
        [content].flat().map(asRecord).some(isAnthropicBlock),
    ),
  read,
};

export const openaiChat: Format = {
  title: "OpenAI chat messages",
  matches: (recording) =>
    hasMessage(
      recording,
      (message) =>
        !("messages" in recording.root) ||
        isRecord(recording.root.response) ||
        Object.keys(message).some((key) => /^(tool_?call|function_call|toolInv)/i.test(key)) ||
        typeof message.content === "object",
    ),
  read,
};
