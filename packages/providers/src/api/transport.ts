import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";

const MAX_REPLY_BYTES = 64 * 2 ** 20;

/** Only what the SDKs read from a JSON reply. A real `Response` builds web streams, which cost more than the call. */
function lightResponse(url: string, status: number, text: string): Response {
  const headers = new Map([["content-type", "application/json"]]);
  const json = async (): Promise<unknown> => JSON.parse(text);
  return {
    ok: true,
    status,
    url,
    headers,
    body: null,
    json,
    text: async () => text,
  } as unknown as Response;
}

/** OpenAI's SDK drops a JSON error that is not under `error`, as vLLM's and many gateways' are not. */
function asErrorBody(text: string): string {
  try {
    return JSON.parse(text).error ? text : `{"error":${text}}`;
  } catch {
    return text;
  }
}

function toResponse(
  url: string,
  { statusCode: status = 500, headers }: IncomingMessage,
  text: string,
): Response {
  if (status >= 200 && status < 300) return lightResponse(url, status, text);
  const pairs = Object.entries(headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  return new Response(asErrorBody(text) || null, { status, headers: pairs });
}

/**
 * The SDKs' `fetch`, over Node's keep-alive agents. It resolves once the whole body is in, so their time-out covers
 * the body too, and it follows no redirect, so a key goes only to the host that it was meant for.
 */
export function sendRequest(
  input: string | URL | Request,
  init: RequestInit = {},
): Promise<Response> {
  const url = String(input);
  const headers = Object.fromEntries(
    init.headers instanceof Headers ? init.headers : new Headers(init.headers),
  );
  // Without this header a gateway is free to compress its reply.
  headers["accept-encoding"] = "identity";
  return new Promise((resolve, reject) => {
    init.signal?.throwIfAborted();
    const send = url.startsWith("https:") ? httpsRequest : httpRequest;
    const request = send(url, { method: init.method, headers }, (response) => {
      const chunks: Buffer[] = [];
      let bytes = 0;
      response.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        bytes += chunk.length;
        if (bytes > MAX_REPLY_BYTES) stop(new Error("The reply is over 64 MiB."));
      });
      response.on("error", reject);
      response.on("end", () => {
        try {
          resolve(toResponse(url, response, Buffer.concat(chunks).toString()));
        } catch (error) {
          reject(error);
        }
      });
    });
    const stop = (reason: unknown): void => {
      reject(reason);
      request.destroy();
    };
    // The SDKs make a new signal for each call, so this listener goes away with it.
    init.signal?.addEventListener("abort", () => stop(init.signal?.reason));
    request.on("error", reject);
    request.end(init.body as string | undefined);
  });
}
