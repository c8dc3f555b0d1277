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
import type { Limits, McpSession } from "./session.ts";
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

type OpenHttp = (
  url: URL,
  options: { requestInit: RequestInit; fetch: ReturnType<typeof createStreamFetch> },
) => Transport;

const openStreamable: OpenHttp = (url, options) => new StreamableHTTPClientTransport(url, options);
/** The older transport, which holds one stream open and posts beside it. */
const openSse: OpenHttp = (url, options) => new SSEClientTransport(url, options);

function openTransport(
  { project, server }: ConnectOptions,
  openHttp: OpenHttp,
  onExcess: (error: Error) => void,
): Transport {
  if ("url" in server) {
    const fetch = createStreamFetch(onExcess);
    return openHttp(new URL(server.url), { requestInit: { headers: server.headers }, fetch });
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

async function openSession(transport: Transport, limits: Limits): Promise<McpSession> {
  const client = new Client({ name: "pickled", version: "1" });
  await client.connect(transport, limits);
  return {
    hasTools: client.getServerCapabilities()?.tools !== undefined,
    instructions: client.getInstructions(),
    // The SDK's `listTools` compiles each output schema, and one odd one would cost the whole list.
    listTools: (cursor, options) =>
      client.request({ method: "tools/list", params: { cursor } }, ListToolsResultSchema, options),
    callTool: ({ name }, input, options) =>
      client.request(
        { method: "tools/call", params: { name, arguments: input } },
        CallToolResultSchema,
        options,
      ),
  };
}

/** Resolves to nothing where the list never ends. */
async function listAllTools(
  session: McpSession,
  options: () => Limits,
): Promise<Tool[] | undefined> {
  const tools = new Map<string, Tool>();
  const cursors = new Set<string | undefined>();
  let cursor: string | undefined;
  do {
    cursors.add(cursor);
    const page = await session.listTools(cursor, options());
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
  if (data !== undefined && !texts.some(isRepeat)) texts.push(JSON.stringify(data));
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

  function connect(openHttp: OpenHttp, open = openSession): Promise<McpSession> {
    transport = openTransport(options, openHttp, (error) => {
      excess = error;
      transport?.close();
    });
    return limitWait(open(transport, limits()), limits());
  }

  /** A server that turns the handshake away may speak only a newer revision, or only SSE. */
  async function fallBack(error: unknown): Promise<McpSession> {
    const isTurnedAway = [400, 404, 405].includes(readStatus(error) ?? 0);
    if (!needsNewerRevision(error)) {
      if (!isTurnedAway) throw error;
      const session = await connect(openSse).catch(() => undefined);
      if (session) return session;
    }
    await transport?.close();
    const { openStatelessHttp, openStatelessSession } = await import("./stateless-session.ts");
    return connect(openStatelessHttp, openStatelessSession).catch(() => Promise.reject(error));
  }

  function refuse(problem: string, detail?: string): AgentError {
    const message = `The MCP server "${name}" ${problem}`;
    return new AgentError({ code: "mcp-unavailable", message, detail });
  }

  const badSetting = findBadSetting(server);
  if (badSetting) throw refuse(badSetting);
  try {
    const session = await connect(openStreamable).catch(fallBack);
    const tools = session.hasTools ? await listAllTools(session, limits) : [];
    if (!tools)
      throw refuse("has a tool list that never ends. Fix the nextCursor that it returns.");
    if (tools.length === 0) throw refuse("offers no tools. Check that it is the right server.");
    const call: ToolServer["call"] = (tool, input) => {
      const definition = tools.find((one) => one.name === tool);
      if (!definition) return Promise.resolve(textResult("There is no such tool.", true));
      return session
        .callTool(definition, input, { signal, timeout: allowance() })
        .then(inlineStructure, (error) => failedCall(server, excess ?? error));
    };
    return { name, instructions: session.instructions, tools, call, close };
  } catch (error) {
    await close();
    signal.throwIfAborted();
    if (error instanceof AgentError) throw error;
    const stderr = transport instanceof ProcessGroupTransport ? transport.stderr.trim() : "";
    const detail = stderr || hideRequest(server, getMessage(excess ?? error)).slice(0, 2000);
    throw refuse(describeConnectFailure(server, error), detail);
  }
}
