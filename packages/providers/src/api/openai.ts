import OpenAI from "openai";
import type { Caller } from "../limits/call-failure.ts";
import { fromChatCompletion, toChatBody } from "./openai-chat.ts";
import { fromResponse, toResponsesBody } from "./openai-responses.ts";
import { sendRequest } from "./transport.ts";
import type { Protocol } from "./types.ts";

export function openaiProtocol(caller: Caller): Protocol {
  const { key, baseUrl } = caller.credential;
  const client = new OpenAI({
    apiKey: key,
    adminAPIKey: null,
    baseURL: baseUrl ?? null,
    maxRetries: 0,
    logLevel: "off",
    fetch: sendRequest,
  });
  return {
    send: async (turn, options) =>
      caller.agent.api === "chat"
        ? fromChatCompletion(await client.chat.completions.create(toChatBody(caller, turn), options))
        : fromResponse(caller, await client.responses.create(toResponsesBody(caller, turn), options)),
    isTimeout: (error) => error instanceof OpenAI.APIConnectionTimeoutError,
  };
}
