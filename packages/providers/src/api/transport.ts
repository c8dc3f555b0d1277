import { readLimited, sendRequest } from "@pickled/system/internal";

/** OpenAI's SDK drops a JSON error that is not under `error`, as vLLM's and many gateways' are. */
function asErrorBody(text: string): string {
  try {
    return JSON.parse(text).error ? text : `{"error":${text}}`;
  } catch {
    return text;
  }
}

/**
 * The SDKs' `fetch`. It resolves once the whole body is in, so their time-out covers the body too,
 * and it follows no redirect, so a key goes only to the host that it was meant for.
 */
export async function fetchReply(
  input: string | URL | Request,
  init: RequestInit = {},
): Promise<Response> {
  const { status, headers, body } = await sendRequest({
    url: String(input),
    method: init.method,
    headers: Object.fromEntries(init.headers as Headers),
    body: init.body as string,
    signal: init.signal,
  });
  const text = (await readLimited(body, 64 * 2 ** 20, "The reply")).toString();
  if (status < 300) return new Response(text, { headers: { "content-type": "application/json" } });
  return new Response(asErrorBody(text) || null, {
    status,
    headers: headers as Record<string, string>,
  });
}
