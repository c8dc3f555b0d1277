import type { ContextMode } from "@pickled/scoring";
import { inject } from "./inject.ts";
import { mcp } from "./mcp.ts";
import { memory } from "./memory.ts";
import type { Mode } from "./mode.ts";
import { project } from "./project.ts";
import { web } from "./web.ts";

const ROWS = { memory, inject, web, mcp, project } satisfies {
  [Name in ContextMode]: Mode<{ mode: Name }>;
};

/** What the agent is given. A pointer names a source and never holds its text. */
export type AgentContext = NonNullable<ReturnType<(typeof ROWS)[ContextMode]["give"]>>;

export const modes: Record<ContextMode, Mode<AgentContext>> = ROWS;
