import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { GraderOptions } from "@pickled/harness";
import { openGrader } from "@pickled/hub";
import { answerInTurn } from "./answer.ts";
import { TraceBuffer } from "./buffer.ts";
import { addGradeTools } from "./tools/grade.ts";
import { addObserveTools } from "./tools/observe.ts";
import { addProjectTools } from "./tools/project.ts";

/** How the server grades, and the version that it reports. */
export interface ServerOptions extends GraderOptions {
  version: string;
}

/**
 * Far above the buffer's limit, as a longer message ends the connection where the buffer would only
 * refuse it.
 */
const MAX_MESSAGE_BYTES = 128 * 2 ** 20;

const INSTRUCTIONS =
  "To grade a conversation, record each turn verbatim with pickled_observe_turn, then call " +
  "pickled_run_harness with a slug from pickled_list_harnesses. After editing docs or " +
  "agent-facing files, check them with pickled_test and pickled_audit, which are free.";

/** The MCP server with an empty trace buffer, to connect to any transport. */
export function createServer(options: ServerOptions): McpServer {
  const server = new McpServer(
    { name: "pickled", version: options.version },
    { instructions: INSTRUCTIONS },
  );
  const buffer = new TraceBuffer();
  const inTurn = answerInTurn();
  addObserveTools(server, buffer, inTurn);
  addGradeTools(server, buffer, inTurn, openGrader(options));
  addProjectTools(server, options);
  return server;
}

/** Serves on standard input and output, until the input ends or the signal is aborted. */
export async function serveStdio({
  signal,
  ...options
}: ServerOptions & { signal?: AbortSignal }): Promise<void> {
  const server = createServer(options);
  const ended = new Promise<void>((resolve) => {
    // The server stays open at the input's end, so that calls already read are still answered.
    process.stdin.once("end", resolve);
    server.server.onclose = resolve;
  });
  await server.connect(
    new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }),
  );
  if (signal?.aborted) await server.close();
  signal?.addEventListener("abort", () => void server.close(), { once: true });
  await ended;
}
