import type { McpServerSpec, SourceText } from "@pickled/config";
import type { Mode } from "./mode.ts";
import { adviseLookUp } from "./web.ts";

type Given =
  | { mode: "mcp"; servers: Record<string, McpServerSpec>; pointer?: string }
  /** Served by the built-in MCP server. */
  | { mode: "mcp"; served: SourceText };

export const mcp: Mode<Given> = {
  give: ({ spec: { servers = {} }, text, pointer }) =>
    Object.keys(servers).length === 0
      ? text && { mode: "mcp", served: text }
      : { mode: "mcp", servers, pointer },
  describe: (given) => ({
    instruction: adviseLookUp("MCP", "served" in given ? undefined : given.pointer),
  }),
  identify: (given) => ("served" in given ? { served: given.served.sha256 } : given),
  async connect(given, { project, clock, signal }) {
    if ("served" in given)
      return [(await import("../mcp/source-server.ts")).serveSource(given.served)];
    const { connectServer } = await import("../mcp/client.ts");
    const outcomes = await Promise.allSettled(
      Object.entries(given.servers).map(([name, server]) =>
        connectServer({ project, name, server, signal, allowance: () => clock.allowance() }),
      ),
    );
    const servers = outcomes.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
    const failure = outcomes.find((one) => one.status === "rejected");
    if (!failure) return servers;
    await Promise.all(servers.map((server) => server.close()));
    throw failure.reason;
  },
};
