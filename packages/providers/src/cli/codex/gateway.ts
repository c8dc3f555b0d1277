import type { AgentSpec, Project } from "@pickled/config";
import { lookupVariable } from "@pickled/config/internal";
import { asRecord } from "@pickled/system/internal";
import { parse } from "smol-toml";
import { type Credential, requireCredential } from "../../credential.ts";
import { readUserSettings } from "../user-settings.ts";

/** How Codex reaches its model. */
export interface Route {
  credential: Credential;
  /** The provider that the user's own `config.toml` chooses, less its address and key. */
  chosen?: { id: string; settings: Record<string, unknown> };
}

/** The provider that the user's own `config.toml` chooses, and its table. */
export async function readChosenProvider(
  project: Project,
  agent: AgentSpec,
): Promise<{ id: string; table: Record<string, unknown> }> {
  if (lookupVariable(project, "OPENAI_BASE_URL")) return { id: "openai", table: {} };
  const file = await readUserSettings(project, agent, {
    folder: ["CODEX_HOME", ".codex"],
    name: "config.toml",
    parse,
  });
  const config = { ...file, ...asRecord(asRecord(file.profiles)[String(file.profile)]) };
  const id = String(config.model_provider ?? "openai");
  const table = asRecord(asRecord(config.model_providers)[id]);
  return { id, table: id === "openai" ? { base_url: config.openai_base_url } : table };
}

/** Follows the user's own `config.toml` to a gateway, unless the agent or a variable names one. */
export async function findRoute(project: Project, agent: AgentSpec): Promise<Route> {
  const credential = requireCredential(project, agent);
  const { id, table } = await readChosenProvider(project, agent);
  const { base_url, env_key, ...settings } = table;
  const baseUrl = base_url as string | undefined;
  if (id === "openai")
    return { credential: { ...credential, baseUrl: credential.baseUrl ?? baseUrl } };
  const chosen = { id, settings };
  if (typeof env_key === "string")
    return {
      credential: requireCredential(project, { ...agent, baseUrl, apiKeyEnv: env_key }),
      chosen,
    };
  const own: Credential = settings.requires_openai_auth ? credential : { kind: "none" };
  return { credential: { ...own, baseUrl }, chosen };
}
