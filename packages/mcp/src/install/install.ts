import { resolve } from "node:path";
import { findKey, HubClient, hubUrl } from "@pickled/hub/internal";
import { InputError } from "@pickled/system";
import { registerWithClaude, registerWithCodex } from "./agent-cli.ts";
import { registerWithCursor } from "./cursor.ts";
import type { Host, McpClient, McpScope, Registration } from "./registration.ts";

/** Which client to register the server with, and how that client starts it. */
export interface InstallOptions extends Host {
  client: McpClient;
  scope: McpScope;
  name: string;
  /** An absolute path, so that it starts from any folder and with any `PATH`. */
  program: string;
  args: string[];
}

/** What an installation did. */
export interface Installation {
  /** The file that was edited, where Pickled edited one itself. */
  file?: string;
  /** The hub that the server will use, and the name of the key that it accepted. */
  hub?: { url: string; keyName: string };
  warnings: string[];
}

const SCOPES: Record<McpClient, McpScope[]> = {
  claude: ["user", "project", "local"],
  codex: ["user"],
  cursor: ["user", "project"],
};

function checkRequest({ client, scope, name }: InstallOptions): void {
  if (!/^\w[\w-]{0,63}$/.test(name)) {
    const message =
      `A server's name is 1 to 64 letters, digits, "_" and "-", and cannot start with "-". ` +
      "Choose another --name.";
    throw new InputError({ code: "bad-server-name", message });
  }
  if (!SCOPES[client].includes(scope)) {
    const scopes = SCOPES[client].join(" or ");
    const message = `The ${client} client has no ${scope} scope. Use --scope ${scopes}.`;
    throw new InputError({ code: "bad-scope", message });
  }
}

/**
 * Clients start a server with few of the shell's variables, so it is told where the hub and the key
 * file are.
 */
function hubVariables(url: string, { env, cwd, scope }: InstallOptions): Record<string, string> {
  const variables: Record<string, string> = { PICKLED_BASE_URL: url };
  if (env.PICKLED_HUB_PUBLIC_KEY)
    variables.PICKLED_HUB_PUBLIC_KEY = resolve(cwd, env.PICKLED_HUB_PUBLIC_KEY);
  if (env.XDG_CONFIG_HOME && scope !== "project") variables.XDG_CONFIG_HOME = env.XDG_CONFIG_HOME;
  return variables;
}

/**
 * Registers the server with an agent, or replaces its registration. With a hub set, the key is
 * checked first.
 */
export async function installServer(options: InstallOptions): Promise<Installation> {
  checkRequest(options);
  const { client, scope, name, program, args, env, signal } = options;
  const installation: Installation = { warnings: [] };
  const url = hubUrl(env);
  if (url !== undefined) {
    const hub = new HubClient({ url, env, timeoutSeconds: 30 });
    installation.hub = { url, keyName: await hub.keyName({ signal }) };
    if ((await findKey(env))?.source === "PICKLED_API_KEY") {
      installation.warnings.push(
        "PICKLED_API_KEY is not written into the registration, and the client may not pass " +
          "it on. Store it with: pickled config set-key",
      );
    }
  }
  if (scope === "project") {
    installation.warnings.push(
      "The project's file now holds this machine's paths. Each teammate installs for theirs.",
    );
  }

  const variables = url === undefined ? {} : hubVariables(url, options);
  const registration: Registration = { name, scope, program, args, variables };
  if (client === "cursor") installation.file = await registerWithCursor(registration, options);
  else await (client === "claude" ? registerWithClaude : registerWithCodex)(registration, options);
  return installation;
}
