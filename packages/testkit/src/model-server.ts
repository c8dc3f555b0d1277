import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type Listening, listen } from "./loopback.ts";
import { renderAnthropic } from "./model-server/anthropic.ts";
import { renderGemini } from "./model-server/gemini.ts";
import { renderChat, renderResponses, renderSearch } from "./model-server/openai.ts";
import { countTokens, PromptCache } from "./model-server/prompt-cache.ts";
import { findProtocol, viewRequest } from "./model-server/request.ts";
import type {
  Json,
  ModelRequest,
  Protocol,
  Render,
  Reply,
  ReplyParts,
  Usage,
} from "./model-server/types.ts";

export { mcpCall, shellCall, writeCall } from "./model-server/calls.ts";
export type { ModelRequest, Reply, ReplyParts, ScriptedCall, Usage } from "./model-server/types.ts";

export interface ModelServerOptions {
  reply: (request: ModelRequest) => Reply | Promise<Reply>;
  /** Turn it off for long runs. `count` still grows. */
  keepRequests?: boolean;
  /**
   * Reports usage by Anthropic's cache rules. A prefix is readable once a response to its write has
   * begun.
   */
  promptCache?: boolean | { minTokens: number };
}

/** `url` is a base URL for every client, with or without `/v1`. */
export interface ModelServer extends Listening {
  requests: ModelRequest[];
  readonly count: number;
}

const RENDERERS: Record<Protocol, Render> = {
  anthropic: renderAnthropic,
  responses: renderResponses,
  chat: renderChat,
  gemini: renderGemini,
  search: renderSearch,
};

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function sendError(response: ServerResponse, error: NonNullable<ReplyParts["error"]>): void {
  const { status, message = `Scripted ${status}`, code, headers } = error;
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(
    JSON.stringify({
      type: "error",
      error: { type: ERROR_TYPES[status] ?? "api_error", message, code },
    }),
  );
}

function send(
  response: ServerResponse,
  request: ModelRequest,
  reply: ReplyParts,
  usage: Usage,
): void {
  const finish = (contentType: string, body: string): void => {
    response
      .writeHead(200, { "content-type": contentType, "content-length": Buffer.byteLength(body) })
      .end(body);
  };
  const rendered = RENDERERS[request.protocol](request, reply, usage);
  if (reply.raw) {
    finish(reply.raw.contentType ?? "application/json", reply.raw.body);
  } else if (request.body.stream || request.path.includes("alt=sse")) {
    const frame = (event: Json): string =>
      `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
    const frames = [
      ...rendered.events().map(frame),
      ...(request.protocol === "chat" ? ["data: [DONE]\n\n"] : []),
    ];
    finish("text/event-stream", frames.slice(0, reply.cutShort ? -2 : undefined).join(""));
  } else {
    const json = JSON.stringify(rendered.body);
    finish("application/json", reply.cutShort ? json.slice(0, json.length / 2) : json);
  }
}

/** A scripted model on loopback that speaks Anthropic's, OpenAI's and Gemini's protocols. */
export async function startModelServer(options: ModelServerOptions): Promise<ModelServer> {
  const { keepRequests = true, promptCache } = options;
  const cache = promptCache
    ? new PromptCache(promptCache === true ? undefined : promptCache.minTokens)
    : undefined;
  const requests: ModelRequest[] = [];
  let count = 0;

  async function answer(
    message: IncomingMessage,
    response: ServerResponse,
    raw: string,
  ): Promise<void> {
    const protocol = message.method === "POST" ? findProtocol(message.url ?? "") : undefined;
    // 426 is what makes a client that tried a websocket fall back at once.
    if (!protocol) return sendError(response, { status: message.headers.upgrade ? 426 : 404 });
    const request = viewRequest(message, protocol, raw, count++);
    if (keepRequests) requests.push(request);
    const cached = protocol === "anthropic" ? cache?.use(request.body) : undefined;
    const scripted = await options.reply(request);
    const reply = typeof scripted === "string" ? { text: scripted } : scripted;
    if (reply.delayMs) await sleep(reply.delayMs, undefined, { ref: false });
    if (reply.error) return sendError(response, reply.error);
    cached?.commit();
    const input = cached?.usage ?? { input: countTokens(raw), cacheRead: 0, cacheWrite: 0 };
    send(response, request, reply, {
      ...input,
      output: countTokens(reply.text ?? "") || 1,
      ...reply.usage,
    });
  }

  const server = createServer((message, response) => {
    const chunks: Buffer[] = [];
    message.on("data", (chunk: Buffer) => chunks.push(chunk));
    message.on("end", () => {
      answer(message, response, Buffer.concat(chunks).toString()).catch((error: unknown) =>
        sendError(response, { status: 400, message: `The script failed: ${error}` }),
      );
    });
  });
  return {
    ...(await listen(server)),
    requests,
    get count(): number {
      return count;
    },
  };
}
