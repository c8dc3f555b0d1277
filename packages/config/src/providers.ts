import type { ModeTraits } from "@pickled/scoring/internal";

/** What a provider is and can do. How it is run is in the providers' `loaders.ts`. */
export interface Abilities {
  /** An agent CLI, a model's API, plain search, or a program of the user's. */
  kind: "cli" | "api" | "search" | "command";
  /** What it has of the things that modes need. */
  offers: readonly NonNullable<ModeTraits["needs"]>[];
  canBuild: boolean;
  /** The settings that it honours. Any other gives a warning. */
  settings: readonly string[];
  /** The variables that may hold its key or login token, the usual one first. */
  keyVariables: readonly string[];
  baseUrlVariable?: string;
  /** Whose endpoint it calls by default. Agents of one maker share a rate limit. */
  maker?: string;
  /** The agent CLI that it needs on `PATH`. */
  program?: string;
  /** Its CLI has no stored login that can be used. */
  needsKey?: true;
  /** Its models are named `MAKER/MODEL`. The provider whose variables each maker's are. */
  borrowsKeys?: Record<string, string>;
  /** Whether its CLI can be told the most that a trial may cost. */
  takesCostLimit?: true;
  /** The agent that `pickled init` writes: its id, and its lines after `provider`. */
  starter: { id: string; settings: string[] };
}

const MODEL_SETTINGS = ["model", "baseUrl", "apiKeyEnv", "timeout", "price"];
const API_SETTINGS = [...MODEL_SETTINGS, "maxTurns", "maxTokens", "temperature"];
const CLI = { kind: "cli", offers: ["web", "mcp", "files"], canBuild: true } as const;
const API = { kind: "api", offers: ["web", "mcp", "files"], canBuild: false } as const;
const ANTHROPIC = { maker: "Anthropic", baseUrlVariable: "ANTHROPIC_BASE_URL" };
const OPENAI = { maker: "OpenAI", baseUrlVariable: "OPENAI_BASE_URL" };

const ROWS = {
  "claude-code": {
    ...CLI,
    ...ANTHROPIC,
    program: "claude",
    takesCostLimit: true,
    settings: [...MODEL_SETTINGS, "maxTurns"],
    keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"],
    starter: { id: "claude", settings: ["model: claude-haiku-4-5"] },
  },
  "codex-cli": {
    ...CLI,
    ...OPENAI,
    program: "codex",
    settings: MODEL_SETTINGS,
    keyVariables: ["CODEX_API_KEY", "OPENAI_API_KEY"],
    starter: { id: "codex", settings: ["model: gpt-6.3-astra"] },
  },
  anthropic: {
    ...API,
    ...ANTHROPIC,
    settings: API_SETTINGS,
    keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
    starter: { id: "claude_api", settings: ["model: claude-haiku-4-5"] },
  },
  openai: {
    ...API,
    ...OPENAI,
    settings: [...API_SETTINGS, "api"],
    keyVariables: ["OPENAI_API_KEY"],
    starter: { id: "openai_api", settings: ["model: gpt-5.2"] },
  },
  keyword: {
    kind: "search",
    offers: ["mcp", "files"],
    canBuild: false,
    settings: [],
    keyVariables: [],
    starter: { id: "search", settings: [] },
  },
  "gemini-cli": {
    ...CLI,
    maker: "Google",
    baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
    program: "gemini",
    needsKey: true,
    settings: [...MODEL_SETTINGS, "maxTurns"],
    keyVariables: ["GEMINI_API_KEY"],
    starter: { id: "gemini", settings: ["model: gemini-2.5-pro"] },
  },
  opencode: {
    ...CLI,
    maker: "opencode",
    program: "opencode",
    borrowsKeys: { anthropic: "anthropic", openai: "openai", google: "gemini-cli" },
    settings: MODEL_SETTINGS,
    keyVariables: [],
    starter: { id: "opencode", settings: ["model: anthropic/claude-haiku-4-5"] },
  },
  command: {
    kind: "command",
    offers: ["files"],
    canBuild: true,
    settings: ["command", "inputs", "model", "timeout", "price"],
    keyVariables: [],
    starter: {
      id: "mine",
      settings: ["command: [./my-agent] # reads the prompt on standard input, prints the answer"],
    },
  },
} satisfies Record<string, Abilities>;

/** The list may grow. */
export type ProviderName = keyof typeof ROWS;

/** One row for each provider, in the order that `pickled init` prefers them. */
export const providerAbilities: Record<ProviderName, Abilities> = ROWS;

export const PROVIDER_NAMES = Object.keys(ROWS) as ProviderName[];

export function isProviderName(name: unknown): name is ProviderName {
  return typeof name === "string" && Object.hasOwn(ROWS, name);
}

/** Whether it is plain search, which calls no model and costs nothing. */
export function isPlainSearch(provider: string): boolean {
  return isProviderName(provider) && providerAbilities[provider].kind === "search";
}
