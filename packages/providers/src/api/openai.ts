import OpenAI from "openai";
import type { Response } from "openai/resources/responses/responses";
import type { Caller } from "../limits/call-failure.ts";
import { fromChatCompletion, toChatBody } from "./openai-chat.ts";
import { fromResponse, toResponsesBody } from "./openai-responses.ts";
import { refuseBody } from "./reply-text.ts";
import { fetchReply, splitBaseUrl } from "./transport.ts";
import type { Protocol } from "./types.ts";

// The SDK builds its User-Agent from this name, which a minified bundle loses.
Object.defineProperty(OpenAI, "name", { value: "OpenAI" });

export function openaiProtocol(caller: Caller): Protocol {
  const { key, baseUrl } = caller.credential;
  const client = new OpenAI({
    apiKey: key,
    adminAPIKey: null,
    ...splitBaseUrl(baseUrl),
    maxRetries: 0,
    logLevel: "off",
    fetch: fetchReply,
  });
  return {
    send: async (turn, options) => {
      if (caller.agent.api === "chat") {
        const body = await client.chat.completions.create(toChatBody(caller, turn), options);
        return fromChatCompletion(body) ?? refuseBody(body);
      }
      // `responses.create` would overwrite `output_text`, which is where some gateways put the whole answer.
      const body = await client.post<Response>("/responses", {
        body: toResponsesBody(caller, turn),
        ...options,
      });
      return fromResponse(caller, body) ?? refuseBody(body);
    },
    isTimeout: (error) => error instanceof OpenAI.APIConnectionTimeoutError,
  };
}
