import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import {
  type CallToolResult,
  CallToolResultSchema,
  ErrorCode,
  ListToolsResultSchema,
  McpError,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import type { McpServerSpec, Project } from "@pickled/config";
import { errnoOf, messageOf } from "@pickled/system/internal";
import { AgentError } from "../agent-error.ts";
import { ProcessGroupTransport } from "./stdio-transport.ts";
import { type ToolServer, textResult } from "./tool-server.ts";

const CONNECT_MS = 60_000;
const MAX_TOOL_PAGES = 1000;
const INHERITED =
  /^(HOME|LOGNAME|PATH|SHELL|TERM|USER|TMPDIR|LANG|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY)$/i;

export interface ConnectOptions {
  project: Pick<Project, "dir" | "env">;
  name: string;
  server: McpServerSpec;
  signal: AbortSignal;
  /** The milliseconds that the next request may take. */
  allowance?: () => number;
}

function openTransport({
  project,
  server,
}: ConnectOptions): StreamableHTTPClientTransport | ProcessGroupTransport {
  if ("url" in server) {
    return new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
    });
  }
  const inherited = Object.entries(project.env).filter(([name]) => INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), ...server.env };
  return new ProcessGroupTransport({
    command: server.command,
    args: server.args,
    cwd: project.dir,
    env,
  });
}

/** A setting with which no request can be made, where `fetch` would give words that do not name it. */
function findBadSetting(server: McpServerSpec): string | undefined {
  if (!("url" in server)) return undefined;
  if (!/^https?:/i.test(server.url) || !URL.canParse(server.url)) {
    return "has no valid url. It must start with http:// or https://: check it, and any variable in it";
  }
  const { username, password } = new URL(server.url);
  if (username || password)
    return "has a user name or password in its url. Send an Authorization header instead";
  const header = Object.entries(server.headers).find(([, value]) =>
    /[^\t\x20-\xff]/.test(value.trim()),
  )?.[0];
  return (
    header &&
    `cannot be sent its ${header} header: it holds a line break or a character outside ASCII`
  );
}

function describeProblem(server: McpServerSpec, error: unknown): string {
  const status =
    error instanceof StreamableHTTPError && Number(error.code) > 0 ? error.code : undefined;
  if (status === 401 || status === 403)
    return `refused the connection with HTTP ${status}. Check its headers`;
  if (status)
    return `answered HTTP ${status}. Check that its url is a working streamable HTTP endpoint`;
  if (error instanceof McpError && error.code === ErrorCode.RequestTimeout) {
    return "did not answer in time. Check that it is running and speaks MCP";
  }
  if (error instanceof StreamableHTTPError || ("url" in server && error instanceof SyntaxError)) {
    return "answered, but not in MCP. Check that its url is the streamable HTTP endpoint, which often ends in /mcp";
  }
  if ("url" in server) return "could not be reached. Check its url, and that it is running";
  if (errnoOf(error) === "ENOENT" && server.command.includes(" ")) {
    return "could not be started, as its command was not found. Name only the program there, and put the rest in args";
  }
  if (errnoOf(error) === "ENOENT")
    return "could not be started, as its command was not found. Install it, or fix it";
  return "did not start. Check that its command works in the project's folder";
}

async function listAllTools(client: Client, options: () => object): Promise<Tool[]> {
  const tools = new Map<string, Tool>();
  const cursors = new Set<string | undefined>();
  let cursor: string | undefined;
  do {
    cursors.add(cursor);
    // `listTools` would also compile each output schema, and one odd schema would cost the whole list.
    const page = await client.request(
      { method: "tools/list", params: { cursor } },
      ListToolsResultSchema,
      options(),
    );
    for (const tool of page.tools) tools.set(tool.name, tool);
    cursor = page.nextCursor || undefined;
    if (cursor && (cursors.has(cursor) || cursors.size >= MAX_TOOL_PAGES))
      throw new Error("Its tool list never ends.");
  } while (cursor);
  return [...tools.values()];
}

/** An error in the protocol is the tool's own answer. Any other means that the server could not be asked. */
function failedCall(error: unknown): CallToolResult {
  const isAnswer =
    error instanceof McpError &&
    error.code !== ErrorCode.ConnectionClosed &&
    error.code !== ErrorCode.RequestTimeout;
  return textResult(
    isAnswer ? error.message : `The server is unavailable: ${messageOf(error)}`,
    true,
  );
}

/** Connects to a server and lists its tools. Rejects with an `AgentError` where it is dead or has none. */
export async function connectServer(options: ConnectOptions): Promise<ToolServer> {
  const { name, server, signal, allowance = (): number => CONNECT_MS } = options;
  const client = new Client({ name: "pickled", version: "1" });
  let transport: ReturnType<typeof openTransport> | undefined;

  async function close(): Promise<void> {
    if (transport instanceof StreamableHTTPClientTransport) {
      const giveUp = setTimeout(() => transport?.close(), 1000);
      await transport.terminateSession().catch(() => undefined);
      clearTimeout(giveUp);
    }
    await transport?.close();
  }

  function call(tool: string, input: Record<string, unknown>): Promise<CallToolResult> {
    const request = { method: "tools/call", params: { name: tool, arguments: input } } as const;
    return client
      .request(request, CallToolResultSchema, { signal, timeout: allowance() })
      .catch(failedCall);
  }

  const refuse = (problem: string, detail?: string): AgentError =>
    new AgentError({
      code: "mcp-unavailable",
      message: `The MCP server "${name}" ${problem}.`,
      detail,
    });
  const badSetting = findBadSetting(server);
  if (badSetting) throw refuse(badSetting);
  try {
    const limits = (): object => ({ signal, timeout: Math.min(CONNECT_MS, allowance()) });
    transport = openTransport(options);
    await client.connect(transport, limits());
    const tools = client.getServerCapabilities()?.tools ? await listAllTools(client, limits) : [];
    if (tools.length === 0) throw refuse("offers no tools. Check that it is the right server");
    return { name, instructions: client.getInstructions(), tools, call, close };
  } catch (error) {
    await close();
    signal.throwIfAborted();
    if (error instanceof AgentError) throw error;
    const stderr = transport instanceof ProcessGroupTransport ? transport.stderr.trim() : "";
    throw refuse(
      describeProblem(server, error),
      stderr || messageOf((error as Error).cause ?? error).slice(0, 2000),
    );
  }
}
