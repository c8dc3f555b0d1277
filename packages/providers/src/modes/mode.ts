import type { ContextSpec, Project, SourceText } from "@pickled/config";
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
  clock: TrialClock;
  signal: AbortSignal;
}

/** How one mode is handed to an agent. `Given` is what the agent gets in it. */
export interface Mode<Given> {
  /** Nothing where it needs a source's text and there is none. */
  give(declared: DeclaredContext): Given | undefined;
  /** Its part of the prompt: a sentence of instruction, a source, and words after the task. */
  describe(given: Given): { instruction: string; source?: string; afterTask?: string };
  /** What two trials must share for one's answer to stand for the other's. */
  identify(given: Given): unknown;
  /** The tools that Pickled itself serves or relays, connected afresh for each trial. */
  connect?(given: Given, connection: Connection): Promise<ToolServer[]>;
}
