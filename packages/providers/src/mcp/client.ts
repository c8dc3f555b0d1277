import { isDeepStrictEqual } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  type CallToolResult,
  CallToolResultSchema,
  ErrorCode,
  ListToolsResultSchema,
  McpError,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import type { McpServerSpec, Project } from "@pickled/config";
import { getMessage, tryJson } from "@pickled/system/internal";
import { AgentError } from "../agent-error.ts";
import {
  describeConnectFailure,
  findBadSetting,
  hideRequest,
  needsNewerRevision,
  readStatus,
} from "./connect-failure.ts";
import { createStreamFetch } from "./fetch-stream.ts";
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

interface Limits {
  signal: AbortSignal;
  timeout: number;
}

interface HttpOptions {
  /** The older transport, which holds one stream open and posts beside it. */
  isSse: boolean;
  onExcess(error: Error): void;
}

function openTransport({ project, server }: ConnectOptions, http: HttpOptions): Transport {
  if ("url" in server) {
    const Kind = http.isSse ? SSEClientTransport : StreamableHTTPClientTransport;
    const fetch = createStreamFetch(http.onExcess);
    return new Kind(new URL(server.url), { requestInit: { headers: server.headers }, fetch });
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

/** Resolves to nothing where the list never ends. */
async function listAllTools(client: Client, options: () => Limits): Promise<Tool[] | undefined> {
  const tools = new Map<string, Tool>();
  const cursors = new Set<string | undefined>();
  let cursor: string | undefined;
  do {
    cursors.add(cursor);
    // `listTools` would also compile each output schema, and one odd schema would cost the whole
    // list.
    const page = await client.request(
      { method: "tools/list", params: { cursor } },
      ListToolsResultSchema,
      options(),
    );
    for (const tool of page.tools) tools.set(tool.name, tool);
    cursor = page.nextCursor || undefined;
    if (cursor && (cursors.has(cursor) || cursors.size >= MAX_TOOL_PAGES)) return undefined;
  } while (cursor);
  return [...tools.values()];
}

/** Agent CLIs pass on a result's text or its `structuredContent`, never both, so all is text. */
function inlineStructure({ structuredContent: data, ...result }: CallToolResult): CallToolResult {
  const texts = result.content.flatMap((block) => (block.type === "text" ? block.text : []));
  // Python's SDK wraps a plain result in an object.
  const isRepeat = (text: string): boolean =>
    [tryJson(text), { result: text }].some((form) => isDeepStrictEqual(form, data));
  if (data && !texts.some(isRepeat)) texts.push(JSON.stringify(data));
  // Codex drops whole blocks from a long result, but keeps both ends of a single one.
  const joined = texts.length > 0 ? textResult(texts.join("\n")).content : [];
  return {
    ...result,
    content: [...joined, ...result.content.filter(({ type }) => type !== "text")],
  };
}

/**
 * An error in the protocol is the tool's own answer. Any other means that the server could not be
 * asked.
 */
function failedCall(server: McpServerSpec, error: unknown): CallToolResult {
  const isAnswer =
    error instanceof McpError &&
    error.code !== ErrorCode.ConnectionClosed &&
    error.code !== ErrorCode.RequestTimeout;
  return textResult(
    isAnswer
      ? error.message
      : `The server is unavailable: ${hideRequest(server, getMessage(error))}`,
    true,
  );
}

/** Rejects as a request does once its time is up. The SSE transport would wait for ever. */
function limitWait<T>(work: Promise<T>, { signal, timeout }: Limits): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, timeout, new McpError(ErrorCode.RequestTimeout, "Timed out"));
    signal.addEventListener("abort", reject);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
    timer.unref();
  });
}

/** Connects to a server and lists its tools. Rejects with an `AgentError` where it has none. */
export async function connectServer(options: ConnectOptions): Promise<ToolServer> {
  const { name, server, signal, allowance = (): number => CONNECT_MS } = options;
  const limits = (): Limits => ({ signal, timeout: Math.min(CONNECT_MS, allowance()) });
  let transport: Transport | undefined;
  let excess: Error | undefined;

  async function close(): Promise<void> {
    if (transport instanceof StreamableHTTPClientTransport) {
      const giveUp = setTimeout(() => transport?.close(), 1000);
      await transport.terminateSession().catch(() => undefined);
      clearTimeout(giveUp);
    }
    await transport?.close();
  }

  async function connect(isSse: boolean): Promise<Client> {
    const client = new Client({ name: "pickled", version: "1" });
    const onExcess = (error: Error): void => {
      excess = error;
      client.close();
    };
    transport = openTransport(options, { isSse, onExcess });
    await limitWait(client.connect(transport, limits()), limits());
    return client;
  }

  /** As the specification has it, a server that turns the first POST away may speak only SSE. */
  async function fallBackToSse(error: unknown): Promise<Client> {
    if (![400, 404, 405].includes(readStatus(error) ?? 0) || needsNewerRevision(error)) throw error;
    return connect(true).catch(() => Promise.reject(error));
  }

  function refuse(problem: string, detail?: string): AgentError {
    const message = `The MCP server "${name}" ${problem}`;
    return new AgentError({ code: "mcp-unavailable", message, detail });
  }

  const badSetting = findBadSetting(server);
  if (badSetting) throw refuse(badSetting);
  try {
    const client = await connect(false).catch(fallBackToSse);
    const tools = client.getServerCapabilities()?.tools ? await listAllTools(client, limits) : [];
    if (!tools)
      throw refuse("has a tool list that never ends. Fix the nextCursor that it returns.");
    if (tools.length === 0) throw refuse("offers no tools. Check that it is the right server.");
    const call: ToolServer["call"] = (tool, input) => {
      const request = { method: "tools/call", params: { name: tool, arguments: input } } as const;
      return client
        .request(request, CallToolResultSchema, { signal, timeout: allowance() })
        .then(inlineStructure, (error) => failedCall(server, excess ?? error));
    };
    return { name, instructions: client.getInstructions(), tools, call, close };
  } catch (error) {
    await close();
    signal.throwIfAborted();
    if (error instanceof AgentError) throw error;
    const stderr = transport instanceof ProcessGroupTransport ? transport.stderr.trim() : "";
    const detail = stderr || hideRequest(server, getMessage(excess ?? error)).slice(0, 2000);
    throw refuse(describeConnectFailure(server, error), detail);
  }
}
