import type { AgentSpec, Project } from "@pickled/config";
import type { NamedSecret } from "@pickled/system/internal";
import type { Throttles } from "./limits/throttle.ts";
import type { TrialClock } from "./limits/trial-clock.ts";
import type { Toolbox } from "./mcp/toolbox.ts";
import type { Meter } from "./meter.ts";
import type { Prompt } from "./prompt.ts";
import type { AgentRequest, Evidence } from "./types.ts";

/** A request, with all that is the same for every provider made ready. */
export interface AgentCall extends AgentRequest {
  prompt: Prompt;
  clock: TrialClock;
  /** Where the provider records what it spends, as it goes. */
  meter: Meter;
  /** The connected servers of an `mcp` context. */
  toolbox?: Toolbox;
  /** The agent is to have its provider's own web tools. A private site gets Pickled's instead. */
  hasWebTools?: boolean;
}

export type Outcome = Omit<Evidence, "durationMs" | "tokens" | "costUsd">;

/** An agent whose key or program has been found. */
export interface Provider {
  version?: string;
  run(trial: AgentCall): Promise<Outcome>;
}

export interface ProviderOptions {
  project: Project;
  agent: AgentSpec;
  throttles: Throttles;
  onWarning?: (message: string) => void;
  onSecrets?: (secrets: (string | NamedSecret)[]) => void;
}
