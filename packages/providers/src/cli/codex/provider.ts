import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { asRecord } from "@pickled/system/internal";
import type { Provider, ProviderOptions } from "../../provider.ts";
import { cliProvider, type Driver, type Session } from "../cli-provider.ts";
import { cliEnvironment } from "../environment.ts";
import { listSecretSettings, readStoredLogin } from "../own-secrets.ts";
import { findCli, NotLoggedIn } from "../program.ts";
import type { Stream } from "../transcript.ts";
import { codexConfig, KEY_VARIABLE } from "./config.ts";
import { findRoute } from "./gateway.ts";
import { findLogin, keepRefreshedLogin, linkLogin } from "./login.ts";
import { CODEX_LAYOUT, listPromptedSkills, requireShell } from "./project.ts";
import { findOtherSkills } from "./skills.ts";
import { addStoppedCalls } from "./stopped-calls.ts";

/** The oldest that is known to accept our `config.toml`. */
const OLDEST_VERSION = "0.153.0";

const ARGUMENTS = ["exec", "--json", "--skip-git-repo-check", "--ignore-rules", "-"];

const locateHome = ({ folder }: Pick<Session, "folder">): string => join(folder, "codex");

const STREAM: Stream = {
  format: "codex-exec",
  kinds: {
    // The tools for resources are Codex's own, and the relay serves none.
    mcp: /^mcp__(?!.*__(list_mcp_resource(s|_templates)|read_mcp_resource)$)/,
    web: /^web_search$/,
    shell: /^shell$/,
    file: /^apply_patch$/,
  },
  amend: (record, _, folder) => addStoppedCalls(record, locateHome({ folder })),
  // A search that failed gives the same event as one that worked.
  hidesOutcome: /^web_search$/,
  // It cuts the middle out at 10,000 tokens, of four bytes each.
  shownResult: { maxBytes: 38_000, head: 14_000, tail: 14_000 },
};

export async function codexProvider(options: ProviderOptions): Promise<Provider> {
  const { project, agent } = options;
  const program = await findCli(options, "@openai/codex", OLDEST_VERSION);
  const route = await findRoute(project, agent);
  const { credential } = route;
  const caller = { agent, credential };
  const login = credential.kind === "login" ? await findLogin(project) : undefined;
  if (credential.kind === "login" && !login) {
    throw new NotLoggedIn(
      options,
      "Run codex login, or set OPENAI_API_KEY in the environment or in .env.",
    );
  }

  const driver: Driver = {
    layout: CODEX_LAYOUT,
    async listSkills(probe, { trial, offer }) {
      if (!trial.workspace) await requireShell(probe);
      return listPromptedSkills(probe, offer);
    },
    async setUp(session: Session): ReturnType<Driver["setUp"]> {
      const home = locateHome(session);
      await mkdir(home);
      await writeFile(
        join(home, "config.toml"),
        codexConfig({ ...caller, ...route }, session, await findOtherSkills(project, session)),
      );
      if (login) await linkLogin(login, home);
      const env = {
        ...cliEnvironment(
          project,
          (name) => name.startsWith("CODEX_") && name !== "CODEX_CA_CERTIFICATE",
        ),
        ...(credential.key && { [KEY_VARIABLE]: credential.key }),
        CODEX_HOME: home,
      };
      return { args: ARGUMENTS, env, writable: login ? [login] : [] };
    },
    async tearDown(session) {
      const warning = login && (await keepRefreshedLogin(login, locateHome(session)));
      if (warning) options.onWarning?.(warning);
    },
    stream: STREAM,
    async listSecrets() {
      const { env_http_headers: variables, ...settings } = route.chosen?.settings ?? {};
      const headers = Object.values(asRecord(variables)).map((name) => [
        name,
        project.env[String(name)],
      ]);
      return listSecretSettings({
        ...settings,
        url: credential.baseUrl,
        token: credential.key,
        headers: Object.fromEntries(headers),
        login: login && (await readStoredLogin(login)),
      });
    },
  };
  return cliProvider({ ...options, caller, program, driver });
}
