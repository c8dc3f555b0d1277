import OpenAI from "openai";
import type { Caller } from "../limits/call-failure.ts";
import { fromChatCompletion, toChatBody } from "./openai-chat.ts";
import { fromResponse, toResponsesBody } from "./openai-responses.ts";
import { CLIENT_OPTIONS, splitBaseUrl } from "./transport.ts";
import type { Protocol } from "./types.ts";

// The SDK builds its User-Agent from this name, which a minified bundle loses.
Object.defineProperty(OpenAI, "name", { value: "OpenAI" });

export function openOpenai({ agent, credential: { key, baseUrl } }: Caller): Protocol {
  const settings = { apiKey: key, adminAPIKey: null, ...splitBaseUrl(baseUrl) };
  const client = new OpenAI({ ...settings, ...CLIENT_OPTIONS });
  // `responses.create` would overwrite `output_text`, where some gateways put the whole answer.
  return agent.api === "chat"
    ? { client, path: "/chat/completions", toBody: toChatBody, toReply: fromChatCompletion }
    : { client, path: "/responses", toBody: toResponsesBody, toReply: fromResponse };
}
