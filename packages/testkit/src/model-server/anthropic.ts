import { argumentsText, type Json, type Render, type ScriptedWebUse } from "./types.ts";

const STOP_REASONS = { "max-tokens": "max_tokens", refusal: "refusal", pause: "pause_turn" };

function webBlocks({ query, url, result = "", error }: ScriptedWebUse, id: string): Json[] {
  const name = query === undefined ? "web_fetch" : "web_search";
  const document = {
    type: "document",
    source: { type: "text", media_type: "text/plain", data: result },
  };
  const hit = {
    type: "web_search_result",
    url: url ?? "https://example.com/",
    title: result,
    encrypted_content: "x",
  };
  const found = query === undefined ? { type: "web_fetch_result", url, content: document } : [hit];
  const content = error ? { type: `${name}_tool_result_error`, error_code: error } : found;
  return [
    { type: "server_tool_use", id, name, input: query === undefined ? { url } : { query } },
    { type: `${name}_tool_result`, tool_use_id: id, content },
  ];
}

function blockEvents(block: Json, index: number): Json[] {
  const event = (type: string, rest = {}): Json => ({
    type: `content_block_${type}`,
    index,
    ...rest,
  });
  if (block.type !== "text" && !block.input)
    return [event("start", { content_block: block }), event("stop")];
  const [empty, delta] =
    block.type === "text"
      ? [{ text: "" }, { type: "text_delta", text: block.text }]
      : [
          { input: {} },
          {
            type: "input_json_delta",
            partial_json: argumentsText({ name: "", arguments: block.input }),
          },
        ];
  return [
    event("start", { content_block: { ...block, ...empty } }),
    event("delta", { delta }),
    event("stop"),
  ];
}

export const renderAnthropic: Render = (
  request,
  { text, toolCalls = [], web = [], stop },
  tokens,
) => {
  const content = [
    ...web.flatMap((use, index) => webBlocks(use, `srvtoolu_${request.index}_${index}`)),
    ...(text ? [{ type: "text", text }] : []),
    ...toolCalls.map((call, index) => ({
      type: "tool_use",
      id: call.id ?? `toolu_${request.index}_${index}`,
      name: call.name,
      input: call.arguments ?? {},
    })),
  ];
  const usage = {
    input_tokens: tokens.input,
    cache_read_input_tokens: tokens.cacheRead,
    cache_creation_input_tokens: tokens.cacheWrite,
    output_tokens: tokens.output,
  };
  const ending = {
    stop_reason: stop ? STOP_REASONS[stop] : toolCalls.length > 0 ? "tool_use" : "end_turn",
    stop_sequence: null,
  };
  const head = {
    id: `msg_${request.index}`,
    type: "message",
    role: "assistant",
    model: request.model,
  };
  return {
    body: { ...head, content, ...ending, usage },
    events: () => [
      {
        type: "message_start",
        message: { ...head, content: [], stop_reason: null, usage: { ...usage, output_tokens: 0 } },
      },
      ...content.flatMap(blockEvents),
      { type: "message_delta", delta: ending, usage: { output_tokens: tokens.output } },
      { type: "message_stop" },
    ],
  };
};
