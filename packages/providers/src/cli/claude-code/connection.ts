import type { AgentSpec, Project } from "@pickled/config";
import { asRecord } from "@pickled/system/internal";
import { readUserSettings } from "../user-settings.ts";

/** Claude Code's variables for reaching any provider. Its others change how it behaves. */
export const FOR_CONNECTING = new RegExp(
  "^CLAUDE_(CONFIG_DIR|CODE_(CLIENT_.*|CERT_STORE|PROXY_.*|SKIP_.*_AUTH|" +
    "API_KEY_HELPER_TTL_MS|DISABLE_EXPERIMENTAL_BETAS))$",
);

/** The switches that choose a cloud or a gateway in place of Anthropic's API. */
export const FOR_CLOUD = /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY.*|ANTHROPIC_.*)$/;

const CARRIED_VARIABLES = [
  FOR_CONNECTING,
  FOR_CLOUD,
  /^(ANTHROPIC_(?!MODEL$|LOG$)|CLAUDE_CODE_OAUTH_TOKEN$)/,
  /^(AWS_|AZURE_|GOOGLE_|GCLOUD_|CLOUDSDK_|CLOUD_ML_|VERTEX_)/,
  /^((HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|API_TIMEOUT_MS)$/i,
];

const CARRIED_SETTINGS = new RegExp(
  "^(apiKeyHelper|proxyAuthHelper|awsAuthRefresh|awsCredentialExport|" +
    "gcpAuthRefresh|modelOverrides|forceLogin.*)$",
);

export type Connection = { env: Record<string, string> } & Record<string, unknown>;

/** The part of the user's `settings.json` that says how to reach the model, and nothing else. */
export async function readConnection(project: Project, agent: AgentSpec): Promise<Connection> {
  const settings = await readUserSettings(project, agent, {
    folder: ["CLAUDE_CONFIG_DIR", ".claude"],
    name: "settings.json",
    parse: JSON.parse,
  });
  const variables = Object.entries(asRecord(settings.env))
    .filter(([name]) => CARRIED_VARIABLES.some((pattern) => pattern.test(name)))
    // The MCP relay is on loopback, where a proxy cannot reach it.
    .map(([name, value]) => [name, /^no_proxy$/i.test(name) ? `${value},127.0.0.1` : `${value}`]);
  return {
    ...Object.fromEntries(Object.entries(settings).filter(([name]) => CARRIED_SETTINGS.test(name))),
    env: Object.fromEntries(variables),
  };
}
