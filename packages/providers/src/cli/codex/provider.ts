import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { requireCredential } from "../../credential.ts";
import type { Provider, ProviderOptions } from "../../provider.ts";
import { cliProvider, type Driver, type Session } from "../cli-provider.ts";
import { cliEnvironment } from "../environment.ts";
import { findCli, NotLoggedIn } from "../program.ts";
import type { Stream } from "../transcript.ts";
import { codexConfig, KEY_VARIABLE } from "./config.ts";
import { findLogin, keepRefreshedLogin, linkLogin } from "./login.ts";
import { CODEX_LAYOUT, listPromptedSkills, requireShell } from "./project.ts";
import { findOtherSkills } from "./skills.ts";

const ARGUMENTS = ["exec", "--json", "--ephemeral", "--skip-git-repo-check", "--ignore-rules", "-"];

const STREAM: Stream = {
  format: "codex-exec",
  kinds: {
    // The tools for resources are Codex's own, and the relay serves none.
    mcp: /^mcp__(?!.*__(list_mcp_resource(s|_templates)|read_mcp_resource)$)/,
    web: /^web_search$/,
    shell: /^shell$/,
    file: /^apply_patch$/,
  },
  // A search that failed gives the same event as one that worked.
  hidesOutcome: /^web_search$/,
};

const locateHome = ({ folder }: Session): string => join(folder, "codex");

export async function codexProvider(options: ProviderOptions): Promise<Provider> {
  const { project, agent, throttles } = options;
  const program = await findCli(options, "@openai/codex");
  const credential = requireCredential(project, agent);
  const caller = { agent, credential };
  const login = credential.key ? undefined : await findLogin(project);
  if (!credential.key && !login) {
    throw new NotLoggedIn(
      options,
      program,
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
        codexConfig(caller, session, await findOtherSkills(project, session)),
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
    tearDown:
      login === undefined ? undefined : (session) => keepRefreshedLogin(login, locateHome(session)),
    stream: STREAM,
  };
  return cliProvider({ caller, program, driver, throttles });
}
