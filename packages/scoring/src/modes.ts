/** What validating, scoring and reusing need to know of a context mode. */
export interface ModeTraits {
  /** How the product reaches the agent. */
  reach: "none" | "prompt" | "tools";
  /** Unless servers stand in for it, the agent gets the source's text and not just its address. */
  holdsSource?: true;
  /** What a provider must offer to run it. */
  needs?: "web" | "mcp" | "files";
  /** The kinds of tool that it grants. Their results are the evidence for causes. */
  toolKinds: readonly ("web" | "mcp" | "file" | "shell")[];
  /** The kind of tool that must be called with success for an answer to count. */
  provenance?: "web" | "mcp";
  /** What the agent reads can change unseen, so its answers are never reused. */
  isLive: boolean;
  /** The keys of its own that a context may set. */
  keys: readonly string[];
}

const ROWS = {
  memory: { reach: "none", toolKinds: [], isLive: false, keys: [] },
  inject: { reach: "prompt", holdsSource: true, toolKinds: [], isLive: false, keys: ["source"] },
  web: {
    reach: "tools",
    needs: "web",
    toolKinds: ["web"],
    provenance: "web",
    isLive: true,
    keys: ["source"],
  },
  mcp: {
    reach: "tools",
    holdsSource: true,
    needs: "mcp",
    toolKinds: ["mcp"],
    provenance: "mcp",
    isLive: true,
    keys: ["source", "servers"],
  },
  project: {
    reach: "tools",
    holdsSource: true,
    needs: "files",
    toolKinds: ["file", "shell"],
    isLive: false,
    keys: ["source", "instructions", "skills"],
  },
} satisfies Record<string, ModeTraits>;

/** How an agent meets the product. The list may grow. */
export type ContextMode = keyof typeof ROWS;

/** One row for each mode. How a mode is handed to an agent is in the providers' `modes/`. */
export const modeTraits: Record<ContextMode, ModeTraits> = ROWS;

export const CONTEXT_MODES = Object.keys(ROWS) as ContextMode[];

export function isContextMode(name: unknown): name is ContextMode {
  return typeof name === "string" && Object.hasOwn(ROWS, name);
}

export function grantsTool(mode: ContextMode, kind: string): boolean {
  return modeTraits[mode].toolKinds.some((own) => own === kind);
}
