import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";

export interface Limits {
  signal: AbortSignal;
  timeout: number;
}

/** A connection to an MCP server, in any revision of the protocol. Its errors are `McpError`s. */
export interface McpSession {
  hasTools: boolean;
  instructions: string | undefined;
  listTools(
    cursor: string | undefined,
    limits: Limits,
  ): Promise<{ tools: Tool[]; nextCursor?: string }>;
  callTool(tool: Tool, input: Record<string, unknown>, limits: Limits): Promise<CallToolResult>;
}
