import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import type { ToolServer } from "./tool-server.ts";

export interface Relay {
  /** One for each server, in the same order. */
  urls: string[];
  /** The URLs that a client has called. */
  reached: Set<string>;
  close(): void;
}

/** The most that Claude Code allows. By default it swaps a long result for a preview and a path. */
const WHOLE_RESULTS = { "anthropic/maxResultSizeChars": 500_000 };

/** Results are relayed as text, so a tool promises no structure. */
function offerTool({ outputSchema: _, _meta, ...tool }: Tool): Tool {
  return { ...tool, _meta: { ..._meta, ...WHOLE_RESULTS } };
}

async function answer(
  target: ToolServer,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { name, instructions, tools } = target;
  const server = new Server({ name, version: "1" }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(offerTool) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    target.call(params.name, params.arguments ?? {}),
  );
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  response.on("close", () => server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response);
}

/**
 * Serves connected servers to an agent CLI on loopback, each at a path that cannot be guessed.
 * Their headers and variables stay in this process, out of the agent's reach, and their programs
 * run outside its sandbox.
 */
export async function startRelay(servers: ToolServer[]): Promise<Relay> {
  const routes = new Map(servers.map((server) => [`/${randomUUID()}`, server]));
  const reached = new Set<string>();
  const http = createServer((request, response) => {
    reached.add(`http://${request.headers.host}${request.url}`);
    const target = routes.get(request.url ?? "");
    if (target && request.method === "POST")
      answer(target, request, response).catch(() => response.destroy());
    else response.writeHead(target ? 405 : 404).end();
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const { port } = http.address() as AddressInfo;
  return {
    urls: [...routes.keys()].map((path) => `http://127.0.0.1:${port}${path}`),
    reached,
    close: () => {
      http.close();
      http.closeAllConnections();
    },
  };
}
