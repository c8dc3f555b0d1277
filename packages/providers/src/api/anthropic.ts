import { type Anthropic, BaseAnthropic } from "@anthropic-ai/sdk";
import type { StopReason as AnthropicStop, Message } from "@anthropic-ai/sdk/resources/messages";
import type { ToolCall } from "@pickled/scoring";
import { isRecord } from "@pickled/system/internal";
import { defaultMaxTokens } from "../defaults.ts";
import type { Caller } from "../limits/call-failure.ts";
import { anthropicTokens } from "./tokens.ts";
import { CLIENT_OPTIONS, splitBaseUrl } from "./transport.ts";
import type { ChatMessage, ChatReply, ChatTurn, Protocol } from "./types.ts";
import { MAX_WEB_USES } from "./web-limits.ts";

const WEB_TOOLS: Anthropic.ToolUnion[] = [
  { type: "web_search_20250305", name: "web_search", max_uses: MAX_WEB_USES },
  { type: "web_fetch_20250910", name: "web_fetch", max_uses: MAX_WEB_USES },
];

const STOP_REASONS: Partial<Record<AnthropicStop, ChatReply["stopReason"]>> = {
  end_turn: "completed",
  stop_sequence: "completed",
  tool_use: "tool-use",
  pause_turn: "paused",
  refusal: "refusal",
  max_tokens: "max-tokens",
  model_context_window_exceeded: "max-tokens",
};

function toBlocks(message: ChatMessage): Anthropic.ContentBlockParam[] {
  if (message.role === "tool") {
    return [
      {
        type: "tool_result",
        tool_use_id: message.toolCallId,
        content: message.content,
        is_error: message.isError,
      },
    ];
  }
  const text: Anthropic.ContentBlockParam[] = message.content.trim()
    ? [{ type: "text", text: message.content }]
    : [];
  if (message.role === "user") return text;
  const uses = (message.toolCalls ?? []).map(
    ({ id, name, arguments: input }): Anthropic.ToolUseBlockParam => {
      return { type: "tool_use", id, name, input: isRecord(input) ? input : {} };
    },
  );
  return (message.native as Anthropic.ContentBlockParam[] | undefined) ?? [...text, ...uses];
}

/** Neighbours of one role are joined: the results of a turn's calls must all be in one message. */
function toMessages(messages: ChatMessage[]): Anthropic.MessageParam[] {
  const joined: { role: "user" | "assistant"; content: Anthropic.ContentBlockParam[] }[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const blocks = toBlocks(message);
    const last = joined.at(-1);
    if (last?.role === role) last.content.push(...blocks);
    else if (blocks.length > 0) joined.push({ role, content: [...blocks] });
  }
  return joined;
}

function toBody({ agent }: Caller, turn: ChatTurn): object {
  const system: Anthropic.TextBlockParam[] = turn.system
    ? [{ type: "text", text: turn.system }]
    : [];
  if (turn.source)
    system.push({ type: "text", text: turn.source, cache_control: { type: "ephemeral" } });
  const tools = [
    ...(turn.tools ?? []).map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: inputSchema,
    })),
    ...(turn.web ? WEB_TOOLS : []),
  ];
  return {
    model: agent.model,
    max_tokens: turn.maxTokens ?? defaultMaxTokens(agent),
    temperature: agent.temperature,
    system: system.length > 0 ? system : undefined,
    tools: tools.length > 0 ? tools : undefined,
    messages: toMessages(turn.messages),
  };
}

/**
 * Citations split a sentence over several blocks, so only a tool's block starts a new paragraph.
 */
function joinText(content: Anthropic.ContentBlock[]): string {
  let text = "";
  content.forEach((block, index) => {
    if (block.type === "text")
      text += (text && content[index - 1]?.type !== "text" ? "\n\n" : "") + block.text;
  });
  return text;
}

function readWebCall(
  block: Anthropic.ContentBlock,
  earlier: Anthropic.ContentBlockParam[],
): ToolCall[] {
  if (block.type !== "web_search_tool_result" && block.type !== "web_fetch_tool_result") return [];
  const use = earlier.find((one) => one.type === "server_tool_use" && one.id === block.tool_use_id);
  const input = (use as Anthropic.ServerToolUseBlock | undefined)?.input;
  const call = {
    name: block.type.replace("_tool_result", ""),
    kind: "web",
    arguments: input,
  } as const;
  const { content } = block;
  if ("error_code" in content) return [{ ...call, status: "failed", result: content.error_code }];
  if (Array.isArray(content)) {
    const result = content.map(({ title, url }) => `${title} ${url}`).join("\n");
    return [{ ...call, status: "ok", result, resultIsPartial: content.length > 0 }];
  }
  const source = content.content?.source;
  if (source?.type === "text") return [{ ...call, status: "ok", result: source.data }];
  return [{ ...call, status: "ok", result: content.url, resultIsPartial: true }];
}

/** Gateways leave the reason out, or say `end_turn` after a call to a tool. */
function readStopReason({
  stop_reason: reason,
  content,
}: Message): ChatReply["stopReason"] | undefined {
  const stated =
    reason === undefined && content.length > 0
      ? "completed"
      : STOP_REASONS[reason as AnthropicStop];
  return stated === "completed" && content.some(({ type }) => type === "tool_use")
    ? "tool-use"
    : stated;
}

function toReply(message: Message | undefined, turn: ChatTurn): ChatReply | undefined {
  if (!Array.isArray(message?.content)) return undefined;
  const { content } = message;
  if (
    content.some(
      (block) => !block?.type || (block.type === "text" && typeof block.text !== "string"),
    )
  )
    return undefined;
  const stopReason = readStopReason(message);
  if (!stopReason) return undefined;
  // A paused turn can end between a web tool's use and its result.
  const blocks = turn.web
    ? [...turn.messages.flatMap(toBlocks), ...(content as Anthropic.ContentBlockParam[])]
    : [];
  return {
    text: joinText(content),
    toolCalls: content
      .filter((block) => block.type === "tool_use")
      .map(({ id, name, input }) => ({ id, name, arguments: input })),
    stopReason,
    tokens: anthropicTokens(message.usage),
    model: message.model,
    webCalls: content.flatMap((block) => readWebCall(block, blocks)),
    native: content,
  };
}

export function openAnthropic({ credential }: Caller): Protocol {
  const { key, variable, baseUrl } = credential;
  // The full client adds every endpoint of the API, which would treble the code to load.
  const client = new BaseAnthropic({
    ...(variable === "ANTHROPIC_AUTH_TOKEN"
      ? { apiKey: null, authToken: key }
      : { apiKey: key, authToken: null }),
    // The SDK adds /v1 itself, which is easy to miss beside OpenAI's base URLs.
    ...splitBaseUrl(baseUrl?.replace(/\/v1\/?(?=\?|$)/, "")),
    ...CLIENT_OPTIONS,
  });
  // `messages.create` would print a warning on every call to a deprecated model.
  return { client, path: "/v1/messages", toBody, toReply };
}
