import type { ContextMode } from "@pickled/scoring";
import type { AgentSpec, ProviderName } from "./types.ts";

export type AgentSetting = Exclude<keyof AgentSpec, "id" | "provider">;

/** What a provider can do. */
export interface Abilities {
  modes: readonly ContextMode[];
  /** Whether its `mcp` mode reaches declared servers, and not only a source that Pickled serves itself. */
  reachesServers: boolean;
  canBuild: boolean;
  isModel: boolean;
  /** The settings that it honours. Any other gives a warning. */
  settings: readonly AgentSetting[];
  /** The variables that may hold its key or login token, the usual one first. */
  keyVariables: readonly string[];
  baseUrlVariable?: string;
  /** The agent CLI that it needs on `PATH`. */
  program?: string;
}

const MODEL = {
  modes: ["memory", "inject", "web", "mcp"],
  reachesServers: true,
  isModel: true,
} as const;
const MODEL_SETTINGS = ["model", "baseUrl", "apiKeyEnv", "timeout", "price"] as const;
const API_SETTINGS = [...MODEL_SETTINGS, "maxTurns", "maxTokens", "temperature"] as const;

export const providerAbilities: Record<ProviderName, Abilities> = {
  "claude-code": {
    ...MODEL,
    canBuild: true,
    settings: [...MODEL_SETTINGS, "maxTurns"],
    keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"],
    baseUrlVariable: "ANTHROPIC_BASE_URL",
    program: "claude",
  },
  "codex-cli": {
    ...MODEL,
    canBuild: true,
    settings: MODEL_SETTINGS,
    keyVariables: ["CODEX_API_KEY", "OPENAI_API_KEY"],
    baseUrlVariable: "OPENAI_BASE_URL",
    program: "codex",
  },
  anthropic: {
    ...MODEL,
    canBuild: false,
    settings: API_SETTINGS,
    keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
    baseUrlVariable: "ANTHROPIC_BASE_URL",
  },
  openai: {
    ...MODEL,
    canBuild: false,
    settings: [...API_SETTINGS, "api"],
    keyVariables: ["OPENAI_API_KEY"],
    baseUrlVariable: "OPENAI_BASE_URL",
  },
  keyword: {
    modes: ["memory", "inject", "mcp"],
    reachesServers: false,
    canBuild: false,
    isModel: false,
    settings: [],
    keyVariables: [],
  },
  command: {
    modes: ["memory", "inject"],
    reachesServers: false,
    canBuild: true,
    isModel: true,
    settings: ["command", "model", "timeout", "price"],
    keyVariables: [],
  },
};

export function isProviderName(name: unknown): name is ProviderName {
  return typeof name === "string" && Object.hasOwn(providerAbilities, name);
}

/** What one agent can do: its provider's abilities, less `web` for `openai` with `api: chat`. */
export function abilitiesOf({ provider, api }: Pick<AgentSpec, "provider" | "api">): Abilities {
  const abilities = providerAbilities[provider];
  if (provider !== "openai" || api !== "chat") return abilities;
  return { ...abilities, modes: abilities.modes.filter((mode) => mode !== "web") };
}
