import type { AgentSpec } from "@pickled/config";
import {
  isPlainSearch,
  isProviderName,
  lookupVariable,
  providerAbilities,
  type Variable,
  type Variables,
} from "@pickled/config/internal";
import { AgentError } from "./agent-error.ts";

const PLACEHOLDER_KEY = "pickled-placeholder-key";

/** How an agent reaches its model. */
export interface Credential {
  kind: "key" | "placeholder" | "login" | "missing" | "none";
  /** The variable that holds the key, or that should. */
  variable?: string;
  origin?: Variable["origin"];
  key?: string;
  baseUrl?: string;
  /** The variable that gave `baseUrl`, and where it is set, unless the config gave it. */
  baseUrlFrom?: string;
}

const nameOrigin = (origin: Variable["origin"] | undefined): string =>
  origin === ".env" ? ".env" : "the environment";

function findKey(variables: Variables, names: readonly string[]): Credential | undefined {
  const keys = names.flatMap((variable): Credential[] => {
    const found = lookupVariable(variables, variable);
    return found?.value.trim()
      ? [{ kind: "key", variable, origin: found.origin, key: found.value.trim() }]
      : [];
  });
  return keys.find(({ origin }) => origin === "environment") ?? keys[0];
}

export function findCredential(variables: Variables, agent: AgentSpec): Credential {
  const { maker, program, needsKey, borrowsKeys } = providerAbilities[agent.provider];
  const lender = borrowsKeys?.[agent.model?.split("/")[0] ?? ""];
  const { keyVariables, baseUrlVariable = "" } =
    providerAbilities[isProviderName(lender) ? lender : agent.provider];
  if (maker === undefined) return { kind: "none" };
  const { baseUrl, apiKeyEnv } = agent;
  if (baseUrl && !apiKeyEnv) return { kind: "placeholder", key: PLACEHOLDER_KEY, baseUrl };
  const fromVariable = baseUrl ? undefined : lookupVariable(variables, baseUrlVariable);
  const endpoint = fromVariable
    ? {
        baseUrl: fromVariable.value.trim(),
        baseUrlFrom: `${baseUrlVariable} from ${nameOrigin(fromVariable.origin)}`,
      }
    : { baseUrl: baseUrl || undefined };
  const absent: Credential =
    program && !needsKey && !apiKeyEnv
      ? { kind: "login" }
      : { kind: "missing", variable: apiKeyEnv || keyVariables[0] };
  return { ...(findKey(variables, apiKeyEnv ? [apiKeyEnv] : keyVariables) ?? absent), ...endpoint };
}

function isWebUrl(text: string): boolean {
  return URL.canParse(text) && /^https?:$/.test(new URL(text).protocol);
}

/** The agent's credential, refused where no request made with it could work. */
export function requireCredential(variables: Variables, agent: AgentSpec): Credential {
  const credential = findCredential(variables, agent);
  const { kind, variable, key = "", baseUrl, baseUrlFrom = "its baseUrl" } = credential;
  const refuse = (code: string, problem: string): never => {
    throw new AgentError({ code, message: `Agent "${agent.id}" ${problem}` });
  };
  // Read as left out, an empty baseUrl would send a gateway's key, or the user's own, to the
  // provider's real host.
  for (const setting of ["baseUrl", "apiKeyEnv", "model"] as const) {
    if (agent[setting] === "")
      refuse("setting-empty", `has an empty ${setting}. Set the variable that it names.`);
  }
  if (kind === "missing")
    refuse("key-missing", `has no key. Set ${variable} in the environment or in .env.`);
  if (/[^\x20-\x7e]/.test(key)) {
    refuse(
      "key-invalid",
      `cannot use ${variable}: it holds a line break or a character outside ASCII. Copy it again.`,
    );
  }
  if (baseUrl !== undefined && !isWebUrl(baseUrl)) {
    refuse(
      "base-url-invalid",
      `cannot use ${baseUrlFrom}: it must be a URL that starts with http:// or https://.`,
    );
  }
  return credential;
}

/**
 * Which credential an agent uses and where it comes from, to follow the agent's name. It never
 * holds the value.
 */
export function describeCredential({
  project,
  agent,
}: {
  project: Variables;
  agent: AgentSpec;
}): string {
  const { kind, variable, origin, baseUrlFrom } = findCredential(project, agent);
  const descriptions = {
    key: `${variable} from ${nameOrigin(origin)}`,
    placeholder: "a placeholder key, as it has a baseUrl and no apiKeyEnv",
    login: `the stored login of ${providerAbilities[agent.provider].program}, or the gateway in its settings`,
    missing: `${variable}, which is not set`,
    none: isPlainSearch(agent.provider)
      ? "no key: it is plain search, not a model"
      : "what its own command uses",
  };
  return `uses ${descriptions[kind]}${baseUrlFrom ? `, with ${baseUrlFrom}` : ""}`;
}
