import { Readable } from "node:stream";
import { followRequest, formatBytes } from "@pickled/system/internal";

const MAX_RESPONSE_BYTES = 16 * 2 ** 20;

async function* limitSize(body: Readable, onExcess: (error: Error) => void): AsyncIterable<Buffer> {
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) {
      const error = new Error(`Its reply is over the limit of ${formatBytes(MAX_RESPONSE_BYTES)}.`);
      onExcess(error);
      throw error;
    }
    yield chunk;
  }
}

/** The MCP SDK's `fetch`. The SDK keeps a broken stream to itself, hence `onExcess`. */
export function createStreamFetch(
  onExcess: (error: Error) => void,
): (url: string | URL, init?: RequestInit) => Promise<Response> {
  return async (url, init = {}) => {
    const { status, headers, body } = await followRequest({
      url: String(url),
      method: init.method,
      headers: { "user-agent": "pickled", ...Object.fromEntries(new Headers(init.headers)) },
      body: (init.body ?? undefined) as string | undefined,
      signal: init.signal,
    });
    const hasBody = ![204, 205, 304].includes(status);
    if (!hasBody) body.resume();
    const stream = hasBody ? Readable.toWeb(Readable.from(limitSize(body, onExcess))) : null;
    return new Response(stream as ReadableStream | null, {
      status,
      headers: headers as Record<string, string>,
    });
  };
}
