import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { createServer as createStateless } from "./stateless-server.mjs";
import { scripted } from "./support.ts";

const AGENT = { provider: "anthropic", model: "claude-haiku-4-5" };
const callThenEcho = ({ toolResults }) =>
  toolResults[0]?.text ?? { toolCalls: [{ name: "mcp__docs__find" }] };

async function serve(handler, path = "/mcp") {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}${path}`;
  return { mode: "mcp", servers: { docs: { url, headers: {} } } };
}

/** A server that gives these results, by method. */
function serveResults({ instructions, inputSchema = {}, nextCursor, result }) {
  return serve(async (request, response) => {
    if (request.url === "/mcp") return response.writeHead(307, { location: "/mcp/" }).end();
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const results = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "docs", version: "1" },
        instructions,
      },
      "tools/list": {
        tools: [{ name: "find", inputSchema: { type: "object", ...inputSchema } }],
        nextCursor,
      },
      "tools/call": result,
    };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ jsonrpc: "2.0", id, result: results[method] })}\n\n`);
  });
}

const say = (text) => [{ type: "text", text }];

test("an API agent gets a server's instructions, and a schema with no choice at its top", async () => {
  const text = { type: "string" };
  const inputSchema = {
    $defs: { byId: { properties: { kind: { const: "id" }, id: text }, required: ["kind", "id"] } },
    allOf: [{ properties: { version: text }, required: ["version"] }],
    oneOf: [
      { $ref: "#/$defs/byId" },
      { properties: { kind: { const: "name" }, name: text }, required: ["kind"] },
    ],
  };
  const { ask, server } = await scripted(AGENT, () => "Hi");
  await ask(await serveResults({ instructions: "Search first.", inputSchema }));
  const { system, tools } = server.requests[0].body;
  expect(system[0].text).toContain("Search first.");
  expect(tools[0].input_schema).toEqual({
    type: "object",
    $defs: inputSchema.$defs,
    properties: {
      version: text,
      kind: { anyOf: [{ const: "id" }, { const: "name" }] },
      id: text,
      name: text,
    },
    required: ["version", "kind"],
  });
});

test.each([
  ["1 page", { pages: ["warm"] }, '1 page\n{"pages":["warm"]}'],
  ['{ "pages": [] }', { pages: [] }, '{ "pages": [] }'],
  ["warm", { result: "warm" }, "warm"],
])("the text %j and the structure %j are each given once", async (text, data, given) => {
  const { ask } = await scripted(AGENT, callThenEcho);
  const result = { content: say(text), structuredContent: data };
  expect(await ask(await serveResults({ result }))).toMatchObject({
    answer: given,
    toolCalls: [{ result: given }],
  });
});

test("a result past the limit is an error", async () => {
  const { ask } = await scripted(AGENT, callThenEcho);
  const context = await serveResults({ result: { content: say("x".repeat(17 * 2 ** 20)) } });
  await expect(ask(context)).rejects.toMatchObject({
    detail: expect.stringContaining("over the limit of 16 MiB"),
  });
});

test("a server that speaks only SSE works", async () => {
  let transport: SSEServerTransport;
  const context = await serve((request, response) => {
    if (request.url.startsWith("/post")) return transport.handlePostMessage(request, response);
    if (request.method !== "GET")
      return response.writeHead(404).end('{"timestamp":"2026-09-01T10:00:00Z","status":404}');
    const server = new McpServer({ name: "docs", version: "1" });
    server.registerTool("find", {}, () => ({ content: say("Run warm.") }));
    transport = new SSEServerTransport("/post", response);
    return server.connect(transport);
  }, "/sse");
  const { ask } = await scripted(AGENT, callThenEcho);
  expect((await ask(context)).answer).toBe("Run warm.");
});

test("a server that cannot be used is given its cause", async () => {
  const { ask } = await scripted(AGENT, () => "Hi");
  await expect(ask(await serveResults({ nextCursor: "same" }))).rejects.toThrow("never ends");
  const error = { code: -32022, message: "Unsupported protocol version: 2025-11-25" };
  const modern = await serve((_, response) =>
    response.writeHead(400).end(JSON.stringify({ error })),
  );
  await expect(ask(modern)).rejects.toThrow("2026-07-28");
  const page = await serve((_, response) => response.end("<html>"));
  await expect(ask(page)).rejects.toThrow("not in MCP");
  const missing = await serve((_, response) => response.writeHead(404).end());
  await expect(ask(missing)).rejects.toThrow("HTTP 404");
});

test.each(["http", "stdio"])("a server of only revision 2026-07-28 works over %s", async (kind) => {
  const call = { name: "mcp__docs__find", arguments: { region: "Tromsø" } };
  const { ask, server } = await scripted(
    AGENT,
    ({ toolResults }) => toolResults[0]?.text ?? { toolCalls: [call] },
  );
  const script = fileURLToPath(new URL("stateless-server.mjs", import.meta.url));
  const program = { command: process.execPath, args: [script, "stdio"], env: {} };
  const context =
    kind === "http"
      ? await serve(toNodeHandler(createMcpHandler(createStateless, { legacy: "reject" })))
      : { mode: "mcp", servers: { docs: program } };
  expect((await ask(context)).answer).toBe("Found in Tromsø.");
  expect(server.requests[0].text).toContain("Find first.");
});
