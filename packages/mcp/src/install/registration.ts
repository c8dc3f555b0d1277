/** The list may grow. */
export type McpClient = "claude" | "codex" | "cursor";

/**
 * `user` is every project, `project` is a file that the team shares, `local` is this project for
 * this user alone.
 */
export type McpScope = "user" | "project" | "local";

/** What a client is told about the server. It never holds a secret. */
export interface Registration {
  name: string;
  scope: McpScope;
  program: string;
  args: string[];
  variables: Record<string, string>;
}

/** Where an installation runs. */
export interface Host {
  cwd: string;
  env: Record<string, string | undefined>;
  signal?: AbortSignal;
}

/**
 * The variables that a registration may set. An earlier registration's values for them do not carry
 * over.
 */
export const HUB_VARIABLES = ["PICKLED_BASE_URL", "PICKLED_HUB_PUBLIC_KEY", "XDG_CONFIG_HOME"];
