import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { type Listening, listen } from "./loopback.ts";

export interface DocsServerOptions {
  /** Page names and their text. */
  pages: Record<string, string>;
  instructions?: string;
  /** Requires `Authorization: Bearer <token>`. */
  token?: string;
  /** Runs before each call. It may wait, stop the server, or return the call's result. */
  onCall?: (call: DocsCall) => CallToolResult | undefined | Promise<CallToolResult | undefined>;
}

export interface DocsCall {
  name: string;
  arguments: Record<string, unknown>;
}

/** `url` is its streamable HTTP endpoint. */
export interface DocsServer extends Listening {
  calls: DocsCall[];
  /** The same server over stdio, as a config would declare it. The token travels in `env`. */
  stdio: { command: string; args: string[]; env: Record<string, string> };
}

const TOOLS = [
  { name: "search_docs", description: "Finds the pages that hold some text.", parameter: "query" },
  { name: "read_page", description: "Returns one page.", parameter: "page" },
].map(({ parameter, ...tool }) => ({
  ...tool,
  inputSchema: {
    type: "object" as const,
    properties: { [parameter]: { type: "string" } },
    required: [parameter],
  },
}));

function runTool(
  pages: Record<string, string>,
  { name, arguments: input }: DocsCall,
): CallToolResult {
  const holdsQuery = (page: string): boolean =>
    page.toLowerCase().includes(String(input.query).toLowerCase());
  const text =
    name === "search_docs"
      ? Object.values(pages).filter(holdsQuery).join("\n")
      : pages[String(input.page)];
  return {
    content: [{ type: "text", text: text ?? "No such page." }],
    isError: text === undefined,
  };
}

/**
 * A real MCP server with `search_docs({query})` and `read_page({page})`, which it lists one to a
 * page.
 */
export async function startDocsServer({
  pages,
  instructions,
  token,
  onCall,
}: DocsServerOptions): Promise<DocsServer> {
  const calls: DocsCall[] = [];
  const http = createServer(async (request, response) => {
    if (token && request.headers.authorization !== `Bearer ${token}`)
      return void response.writeHead(401).end();
    if (request.method !== "POST") return void response.writeHead(405).end();
    const server = new Server(
      { name: "docs", version: "1.0.0" },
      { capabilities: { tools: {} }, instructions },
    );
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
      const next = Number(params?.cursor ?? 0) + 1;
      return {
        tools: TOOLS.slice(next - 1, next),
        nextCursor: next < TOOLS.length ? String(next) : undefined,
      };
    });
    server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
      const call = { name: params.name, arguments: params.arguments ?? {} };
      calls.push(call);
      return (await onCall?.(call)) ?? runTool(pages, call);
    });
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: undefined,
      enableJsonResponse: true,
    });
    response.on("close", () => server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  const { url, close } = await listen(http);
  const bridge = fileURLToPath(new URL("docs-server-stdio.mjs", import.meta.url));
  const stdio = {
    command: process.execPath,
    args: [bridge, `${url}/mcp`],
    env: { DOCS_TOKEN: token ?? "" },
  };
  return { url: `${url}/mcp`, close, calls, stdio };
}
