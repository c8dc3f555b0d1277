import type { ToolCall } from "@pickled/scoring";
import { isRecord, sha256 } from "@pickled/system/internal";
import type { ChatTool } from "../api/types.ts";
import { flattenSchema } from "./flatten-schema.ts";
import { joinBlocks, type ToolServer } from "./tool-server.ts";

const MAX_NAME_LENGTH = 64;

/** A name that every provider accepts and that is not yet taken. */
export function safeName(
  wanted: string,
  isTaken: (name: string) => boolean,
  maxLength = MAX_NAME_LENGTH,
): string {
  const plain = wanted.replace(/[^\w-]/g, "_");
  if (plain.length <= maxLength && !isTaken(plain)) return plain;
  return `${plain.slice(0, maxLength - 9)}_${sha256(wanted).slice(0, 8)}`;
}

/** One trial's MCP servers, with their tools under one list of names. */
export class Toolbox {
  readonly servers: ToolServer[];
  readonly tools: ChatTool[] = [];
  readonly #routes = new Map<string, { server: ToolServer; tool: string }>();

  constructor(servers: ToolServer[]) {
    this.servers = servers;
    for (const server of servers) {
      for (const { name: tool, description, inputSchema } of server.tools) {
        const wanted = server.kind ? tool : `mcp__${server.name}__${tool}`;
        const name = safeName(wanted, (one) => this.#routes.has(one));
        this.#routes.set(name, { server, tool });
        this.tools.push({ name, description, inputSchema: flattenSchema(inputSchema) });
      }
    }
  }

  /** What the servers say of their own use, for the system prompt, as agent CLIs pass it on. */
  get instructions(): string[] {
    return this.servers.flatMap(({ name, instructions }) =>
      instructions?.trim() ? `Instructions from the MCP server "${name}":\n${instructions}` : [],
    );
  }

  /** Resolves to nothing where there is no such tool. */
  async call(name: string, input: unknown): Promise<ToolCall | undefined> {
    const route = this.#routes.get(name);
    if (!route) return undefined;
    const call = { name, kind: route.server.kind ?? "mcp", arguments: input } as const;
    if (!isRecord(input))
      return { ...call, status: "failed", result: "The arguments must be a JSON object." };
    const result = await route.server.call(route.tool, input);
    return {
      ...call,
      status: result.isError ? "failed" : "ok",
      result: joinBlocks(result.content as object[]),
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.close()));
  }
}
