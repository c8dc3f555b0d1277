import type { Render } from "./types.ts";

const FINISH_REASONS = { "max-tokens": "MAX_TOKENS", refusal: "SAFETY", pause: "STOP" };

export const renderGemini: Render = (request, { text, toolCalls = [], stop }, tokens) => {
  const parts = [
    ...(text === undefined ? [] : [{ text }]),
    ...toolCalls.map(({ name, arguments: args = {} }) => ({ functionCall: { name, args } })),
  ];
  const finishReason = stop ? FINISH_REASONS[stop] : "STOP";
  const input = tokens.input + tokens.cacheRead;
  const body = {
    candidates: [{ content: { role: "model", parts }, finishReason }],
    modelVersion: request.model,
    usageMetadata: {
      promptTokenCount: input,
      cachedContentTokenCount: tokens.cacheRead,
      candidatesTokenCount: tokens.output,
      totalTokenCount: input + tokens.output,
    },
  };
  return { body, events: () => [body] };
};
