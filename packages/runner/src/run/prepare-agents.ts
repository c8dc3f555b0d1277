import type { AgentSpec } from "@pickled/config";
import type { Agent } from "@pickled/providers";
import { PickledError } from "@pickled/system";

export interface PreparedAgents {
  versions: Map<string, string | undefined>;
  /** A missing key or program, found once rather than by every trial. */
  failures: Map<string, PickledError>;
}

export async function prepareAgents(
  specs: AgentSpec[],
  getAgent: (id: string) => Agent,
): Promise<PreparedAgents> {
  const prepared: PreparedAgents = { versions: new Map(), failures: new Map() };
  await Promise.all(
    specs.map(async ({ id }) => {
      try {
        prepared.versions.set(id, (await getAgent(id).prepare()).version);
      } catch (error) {
        if (!(error instanceof PickledError)) throw error;
        prepared.failures.set(id, error);
      }
    }),
  );
  return prepared;
}
