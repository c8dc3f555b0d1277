import type { McpServerSpec, Project } from "@pickled/config";
import { withOwnSignal } from "./limits/own-signal.ts";

export interface McpProbeOptions {
  project: Project;
  name: string;
  server: McpServerSpec;
  signal?: AbortSignal;
}

/** A server's tools. Rejects with an `AgentError` that names the fix. */
export async function listMcpTools({
  signal,
  ...options
}: McpProbeOptions): Promise<{ name: string }[]> {
  const { connectServer } = await import("./mcp/client.ts");
  const server = await withOwnSignal(signal, (own) => connectServer({ ...options, signal: own }));
  await server.close();
  return server.tools;
}
