import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

/** A server made with the second SDK. Over HTTP, `region` must also come as a header. */
export function createServer() {
  const server = new McpServer({ name: "docs", version: "1" }, { instructions: "Find first." });
  const properties = { region: { type: "string", "x-mcp-header": "Region" } };
  const inputSchema = fromJsonSchema({ type: "object", properties });
  server.registerTool("find", { inputSchema }, ({ region }) => ({
    content: [{ type: "text", text: `Found in ${region}.` }],
  }));
  return server;
}

if (process.argv[2] === "stdio") serveStdio(createServer, { legacy: "reject" });
