import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import {
  asRecord,
  type HttpRequest,
  readLimited,
  sendRequest,
  tryJson,
} from "@pickled/system/internal";

/** What one call passes to `fetchReply`, through the SDKs' `fetchOptions`. */
export interface TransportOptions extends RequestInit {
  maxReplyBytes?: number;
  /** The JSON text that takes the place of `SOURCE_MARK` in the body. */
  sourceJson?: Buffer;
}

/** Stands for the source in a request, so that calls share one copy of what may be megabytes. */
export const SOURCE_MARK = randomUUID();

function writeBody({ body, headers, sourceJson }: TransportOptions): Partial<HttpRequest> {
  const named = Object.fromEntries(headers as Headers);
  if (!sourceJson) return { headers: named, body: body as string };
  const [before = "", after = ""] = (body as string).split(SOURCE_MARK);
  const parts = [Buffer.from(before), sourceJson, Buffer.from(after)];
  named["content-length"] = String(parts.reduce((sum, { length }) => sum + length, 0));
  return { headers: named, body: Readable.from(parts) };
}

/** OpenAI's SDK drops a JSON error that is not under `error`, as vLLM's and many gateways' are. */
function asErrorBody(text: string): string {
  const body = tryJson(text);
  return body === undefined || asRecord(body).error ? text : `{"error":${text}}`;
}

const JSON_HEADERS = new Map([["content-type", "application/json"]]);

/** What the SDKs read of a good reply. A real `Response` adds a fifth to a long run's time. */
function asLightResponse(text: string): Response {
  const read = { json: async (): Promise<unknown> => JSON.parse(text), text: async () => text };
  return { ok: true, status: 200, url: "", headers: JSON_HEADERS, ...read } as unknown as Response;
}

/**
 * The SDKs' `fetch`. It resolves once the whole body is in, so their time-out covers the body too,
 * and it follows no redirect, so a key goes only to the host that it was meant for.
 */
async function fetchReply(
  input: string | URL | Request,
  options: TransportOptions = {},
): Promise<Response> {
  const { method, signal, maxReplyBytes = 0 } = options;
  const request = { url: String(input), method, signal, ...writeBody(options) };
  const { status, headers, body } = await sendRequest(request);
  const text = (await readLimited(body, maxReplyBytes, "The reply")).toString();
  if (status < 300) return asLightResponse(text);
  return new Response(asErrorBody(text) || null, {
    status,
    headers: headers as Record<string, string>,
  });
}

export const CLIENT_OPTIONS = { maxRetries: 0, logLevel: "off", fetch: fetchReply } as const;

/** A base URL as the SDKs take it. They would add each path to the end of a query. */
export function splitBaseUrl(baseUrl: string | undefined): {
  baseURL: string | null;
  defaultQuery?: Record<string, string>;
} {
  if (baseUrl === undefined) return { baseURL: null };
  const defaultQuery = Object.fromEntries(new URL(baseUrl).searchParams);
  return { baseURL: baseUrl.replace(/[?#].*/s, ""), defaultQuery };
}
