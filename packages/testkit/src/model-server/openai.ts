import { argumentsText, type Json, type Render, type ScriptedCall } from "./types.ts";

function callItem(call: ScriptedCall, id: string): Json {
  const head = {
    id: `fc_${id}`,
    call_id: call.id ?? `call_${id}`,
    name: call.name,
    namespace: call.namespace,
  };
  return call.input === undefined
    ? { type: "function_call", ...head, arguments: argumentsText(call), status: "completed" }
    : { type: "custom_tool_call", ...head, input: call.input, status: "completed" };
}

export const renderResponses: Render = (
  request,
  { text, toolCalls = [], web = [], stop },
  tokens,
) => {
  const part =
    stop === "refusal"
      ? { type: "refusal", refusal: text ?? "No." }
      : { type: "output_text", text, annotations: [] };
  const message = {
    type: "message",
    id: `msg_${request.index}`,
    role: "assistant",
    status: "completed",
  };
  const output = [
    ...web.map(({ query, url, error }, index) => ({
      type: "web_search_call",
      id: `ws_${request.index}_${index}`,
      status: error ? "failed" : "completed",
      action: query === undefined ? { type: "open_page", url } : { type: "search", query },
    })),
    ...(text !== undefined || stop === "refusal" ? [{ ...message, content: [part] }] : []),
    ...toolCalls.map((call, index) => callItem(call, `${request.index}_${index}`)),
  ];
  const input = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const body = {
    id: `resp_${request.index}`,
    object: "response",
    model: request.model,
    status: stop === "max-tokens" ? "incomplete" : "completed",
    incomplete_details: stop === "max-tokens" ? { reason: "max_output_tokens" } : null,
    error: null,
    output,
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: tokens.cacheRead },
      output_tokens: tokens.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + tokens.output,
    },
  };
  return {
    body,
    events: () =>
      [
        {
          type: "response.created",
          response: { ...body, status: "in_progress", output: [], usage: null },
        },
        ...output.flatMap((item, index) => [
          { type: "response.output_item.added", output_index: index, item },
          { type: "response.output_item.done", output_index: index, item },
        ]),
        { type: `response.${body.status}`, response: body },
      ].map((event, index) => ({ ...event, sequence_number: index })),
  };
};

export const renderChat: Render = (request, { text, toolCalls = [], stop }, tokens) => {
  const calls = toolCalls.map((call, index) => ({
    index,
    id: call.id ?? `call_${request.index}_${index}`,
    type: "function",
    function: { name: call.name, arguments: argumentsText(call) },
  }));
  const message = {
    role: "assistant",
    content: stop === "refusal" ? null : (text ?? null),
    refusal: stop === "refusal" ? (text ?? "No.") : null,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
  const ending = {
    index: 0,
    finish_reason: stop === "max-tokens" ? "length" : calls.length ? "tool_calls" : "stop",
  };
  const input = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const usage = {
    prompt_tokens: input,
    prompt_tokens_details: { cached_tokens: tokens.cacheRead },
    completion_tokens: tokens.output,
    total_tokens: input + tokens.output,
  };
  const head = { id: `chatcmpl-${request.index}`, created: 0, model: request.model };
  const chunk = { ...head, object: "chat.completion.chunk" };
  return {
    body: { ...head, object: "chat.completion", choices: [{ ...ending, message }], usage },
    events: () => [
      { ...chunk, choices: [{ index: 0, delta: message, finish_reason: null }] },
      { ...chunk, choices: [{ ...ending, delta: {} }], usage },
    ],
  };
};

export const renderSearch: Render = (_request, { text = "" }) => ({
  body: { output: text },
  events: () => [],
});
