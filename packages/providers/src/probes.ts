import type { AgentSpec, McpServerSpec, Project } from "@pickled/config";
import { AgentError } from "./agent-error.ts";
import { NotLoggedIn } from "./cli/program.ts";
import { describeCredential } from "./credential.ts";
import { withOwnSignal } from "./limits/own-signal.ts";
import { Throttles } from "./limits/throttle.ts";
import { loadProvider } from "./loaders.ts";

export interface AgentCheck {
  version?: string;
  /** As `describeCredential` has it. */
  credential: string;
  /** Each names its fix. */
  problems: string[];
}

/** Whether an agent's program and its key or login are there. It calls no model, so a refused key passes. */
export async function checkAgent({
  project,
  agent,
}: {
  project: Project;
  agent: AgentSpec;
}): Promise<AgentCheck> {
  const credential = describeCredential({ project, agent });
  try {
    const { version } = await loadProvider({ project, agent, throttles: new Throttles() });
    return { version, credential, problems: [] };
  } catch (error) {
    if (!(error instanceof AgentError)) throw error;
    return {
      version: error instanceof NotLoggedIn ? error.version : undefined,
      credential,
      problems: [error.message],
    };
  }
}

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
