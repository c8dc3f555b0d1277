import type { AgentSpec, ContextSpec, Project, SourceText } from "@pickled/config";
import type { TrialClock } from "../limits/trial-clock.ts";
import type { ToolServer } from "../mcp/tool-server.ts";

/** A context as the config declares it, with its source as the run found it. */
export interface DeclaredContext {
  spec: ContextSpec;
  /** Left out where the source was not read. */
  text?: SourceText;
  /** The source's path, glob or URL. */
  pointer?: string;
}

export interface Connection {
  project: Project;
  agent: AgentSpec;
  clock: TrialClock;
  signal: AbortSignal;
}

/** A mode's part of the prompt. */
export interface PromptParts {
  instruction: string;
  source?: string;
  /** Only for an API agent: what an agent CLI finds in its folder by itself. */
  briefing?: string;
  afterTask?: string;
}

/** How one mode is handed to an agent. `Given` is what the agent gets in it. */
export interface Mode<Given> {
  /** Nothing where it needs a source's text and there is none. */
  give(declared: DeclaredContext): Given | undefined;
  describe(given: Given): PromptParts;
  /** What two trials must share for one's answer to stand for the other's. */
  identify(given: Given): unknown;
  /** The tools that Pickled itself serves or relays, connected afresh for each trial. */
  connect?(given: Given, connection: Connection): Promise<ToolServer[]>;
}
