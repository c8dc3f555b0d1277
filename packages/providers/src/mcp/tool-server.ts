import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";

/** An MCP server that is ready for calls: a remote one, a program, or Pickled's own. */
export interface ToolServer {
  name: string;
  instructions?: string;
  tools: Tool[];
  /** Set where Pickled's own tools stand in for an agent's, and so do not count as MCP. */
  kind?: "file" | "web";
  /** A fault of the tool or of the server is a result with `isError`. */
  call(tool: string, input: Record<string, unknown>): Promise<CallToolResult>;
  close(): Promise<void>;
}

export function textResult(text: string, isError = false): CallToolResult {
  return { content: [{ type: "text", text }], isError };
}

interface Block {
  type?: string;
  text?: string;
  uri?: string;
  resource?: { text?: string; uri?: string };
}

/** A tool's result as text. The CLIs' events hold the same blocks. */
export function joinBlocks(blocks: Block[]): string {
  const show = ({ type, text, uri, resource }: Block): string =>
    text ?? resource?.text ?? resource?.uri ?? uri ?? `[${type}]`;
  return blocks.map(show).join("\n");
}
