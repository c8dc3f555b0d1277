import {
  Client,
  type FetchLike,
  ProtocolError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { type CallToolResult, McpError, type Tool } from "@modelcontextprotocol/sdk/types.js";
import type { Limits, McpSession } from "./session.ts";

// Revision 2026-07-28 has no handshake. Only the second SDK speaks it, which loads on demand.

export const openStatelessHttp = (
  url: URL,
  options: { requestInit: RequestInit; fetch: FetchLike },
): Transport => new StreamableHTTPClientTransport(url, options);

function rethrow(error: unknown): never {
  throw error instanceof ProtocolError ? new McpError(error.code, error.message) : error;
}

export async function openStatelessSession(
  transport: Transport,
  limits: Limits,
): Promise<McpSession> {
  const client = new Client(
    { name: "pickled", version: "1" },
    { versionNegotiation: { mode: "auto" } },
  );
  await client.connect(transport, limits).catch(rethrow);
  return {
    hasTools: client.getServerCapabilities()?.tools !== undefined,
    instructions: client.getInstructions(),
    async listTools(cursor, options) {
      const request = { method: "tools/list", params: { cursor } } as const;
      const { tools, nextCursor } = await client.request(request, options).catch(rethrow);
      return { tools: tools as Tool[], nextCursor };
    },
    // The definition says which arguments are also headers. An odd output schema must cost nothing.
    callTool: ({ name, inputSchema }, input, options) =>
      client
        .callTool(
          { name, arguments: input },
          { ...options, toolDefinition: { name, inputSchema } as never },
        )
        .catch(rethrow) as Promise<CallToolResult>,
  };
}
