import type { AgentSpec, Project } from "@pickled/config";
import { isSecretName } from "@pickled/config/internal";
import { hashValue, isRecord } from "@pickled/system/internal";
import { AgentError } from "../agent-error.ts";
import { findCredential } from "../credential.ts";
import { FOR_CLOUD, readConnection } from "./claude-code/connection.ts";
import { splitHeaders } from "./own-secrets.ts";
import { followsUserSettings } from "./user-settings.ts";

/** Settings that change how a call is let in or retried, and never who answers it. */
const OF_ACCESS = /retries|timeout|_LOG$|^(name|env_key_instructions)$/i;

/** Without what can be rotated, so that a new key costs nothing. */
function dropAccess(value: unknown, name = ""): unknown {
  if (typeof value === "string" && /headers$/i.test(name)) return dropAccess(splitHeaders(value));
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !isSecretName(key) && !OF_ACCESS.test(key));
  return Object.fromEntries(kept.map(([key, item]) => [key, dropAccess(item, key)]));
}

async function describeClaudeRoute(project: Project, agent: AgentSpec): Promise<object> {
  const { env, modelOverrides } = await readConnection(project, agent);
  const { ANTHROPIC_BASE_URL, ...inherited } = project.env;
  const variables = Object.entries({ ...inherited, ...env }).filter(([, value]) => value);
  const hasCloud = followsUserSettings(agent) && variables.some(([name]) => FOR_CLOUD.test(name));
  const steers = (name: string): boolean =>
    name === "ANTHROPIC_MODEL"
      ? agent.model === undefined
      : name.startsWith("ANTHROPIC_") ||
        (hasCloud && (FOR_CLOUD.test(name) || /REGION/.test(name)));
  return { modelOverrides, env: Object.fromEntries(variables.filter(([name]) => steers(name))) };
}

async function describeRoute(project: Project, agent: AgentSpec): Promise<object | undefined> {
  if (agent.provider === "claude-code") return describeClaudeRoute(project, agent);
  if (agent.provider !== "codex-cli") return undefined;
  return (await import("./codex/gateway.ts")).readChosenProvider(project, agent);
}

/**
 * Changes with whatever, outside the config, decides which model answers for an agent CLI: a
 * gateway, a cloud or an alias, in its own settings or in the environment.
 */
export async function hashRoute(project: Project, agent: AgentSpec): Promise<string> {
  const route = await describeRoute(project, agent).catch((error) => {
    // The agent itself refuses to run, and says why.
    if (error instanceof AgentError) return error.code;
    throw error;
  });
  const baseUrl = agent.baseUrl ? undefined : findCredential(project, agent).baseUrl;
  return hashValue({ baseUrl, route: dropAccess(route) });
}
