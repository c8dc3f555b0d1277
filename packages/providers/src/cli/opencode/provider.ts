import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { Project } from "@pickled/config";
import { asRecord, findProgram, supervise } from "@pickled/system/internal";
import { tryJson } from "@pickled/trace/internal";
import { AgentError } from "../../agent-error.ts";
import { requireCredential } from "../../credential.ts";
import { COMMON_LAYOUT, type Layout } from "../../project/layout.ts";
import { joinInstructions } from "../../prompt.ts";
import type { Provider, ProviderOptions } from "../../provider.ts";
import { cliProvider, type Driver, type Session } from "../cli-provider.ts";
import { cliEnvironment } from "../environment.ts";
import { listSecretSettings } from "../own-secrets.ts";
import { findCli, NotLoggedIn, PROBE_MS } from "../program.ts";
import type { Stream } from "../transcript.ts";
import { readUserSettings } from "../user-settings.ts";
import { composeConfig, KEY_VARIABLE, splitModel } from "./config.ts";
import { addRetries } from "./log.ts";

/** It passes over switches that it does not know, so an older one may not be isolated. */
const OLDEST_VERSION = "1.19.0";
const ARGUMENTS = ["run", "--format", "json", "--print-logs", "--log-level", "ERROR"];

const LAYOUT: Layout = {
  ...COMMON_LAYOUT,
  readsInstructions: ["AGENTS.md", "CLAUDE.md"],
  skillTool: { name: "skill", argument: "name" },
};

const STREAM: Stream = {
  format: "opencode",
  kinds: {
    mcp: /^mcp__/,
    web: /^web(fetch|search)$/,
    shell: /^bash$/,
    file: /^(read|glob|grep|list|edit|write|apply_patch|skill)$/,
  },
  mcpPrefix: (server) => `${server}_`,
  amend: addRetries,
};

const DISABLED = [
  "AUTOUPDATE",
  "MODELS_FETCH",
  "LSP_DOWNLOAD",
  "DEFAULT_PLUGINS",
  "EXTERNAL_SKILLS",
  "PROJECT_CONFIG",
];
const SWITCHES = {
  OPENCODE_PURE: "1",
  ...Object.fromEntries(DISABLED.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
};

/** opencode asks the npm registry for its plugin package, unless its folder seems to have it. */
const HOME_FILES = {
  ".config/opencode/node_modules/.keep": "",
  ".config/opencode/package-lock.json": JSON.stringify({
    packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } },
  }),
};

/** A key that `opencode auth login` stored. A token that it would renew is left alone. */
async function findStoredKey({ project, agent }: ProviderOptions): Promise<string | undefined> {
  const file = {
    folder: ["XDG_DATA_HOME", ".local/share"] as [string, string],
    name: "opencode/auth.json",
    parse: JSON.parse,
  };
  const stored = await readUserSettings(project, agent, file);
  const { type, key } = asRecord(stored[splitModel(agent.model).maker]);
  return type === "api" && typeof key === "string" ? key : undefined;
}

/** Without `rg` it would download one for each trial. */
function addRipgrep({ env }: Project, agentId: string): string {
  const cache = env.XDG_CACHE_HOME || join(env.HOME ?? homedir(), ".cache");
  const path = [env.PATH, join(cache, "opencode/bin")].join(delimiter);
  if (findProgram("rg", path)) return path;
  const message = `Agent "${agentId}" needs rg on PATH to search files. Install ripgrep.`;
  throw new AgentError({ code: "program-missing", message });
}

export async function opencodeProvider(options: ProviderOptions): Promise<Provider> {
  const { project, agent } = options;
  const program = await findCli(options, "opencode-ai", OLDEST_VERSION);
  if (!/^[^/]+\/./.test(agent.model ?? "")) {
    const message =
      `Agent "${agent.id}" needs a model with its provider, ` +
      "such as anthropic/claude-haiku-4-5.";
    throw new AgentError({ code: "model-invalid", message });
  }
  const caller = { agent, credential: requireCredential(project, agent) };
  const key = caller.credential.key ?? (await findStoredKey(options));
  if (!key)
    throw new NotLoggedIn(
      options,
      "Give it an apiKeyEnv, or store a key with opencode auth login.",
    );

  const driver: Driver = {
    layout: LAYOUT,
    stream: STREAM,
    listSecrets: async () => listSecretSettings({ key }),
    async setUp(session: Session): ReturnType<Driver["setUp"]> {
      const { trial, folder, offer } = session;
      const [home, brief] = [join(folder, "home"), join(folder, "instructions.md")];
      for (const [path, text] of Object.entries(HOME_FILES)) {
        await mkdir(dirname(join(home, path)), { recursive: true });
        await writeFile(join(home, path), text);
      }
      await writeFile(brief, joinInstructions(trial.prompt));
      const env = {
        ...cliEnvironment(project, (name) => /^(OPENCODE_|OTEL_|XDG_\w+_HOME$)/.test(name)),
        ...SWITCHES,
        ...((trial.workspace || offer) && { PATH: addRipgrep(project, agent.id) }),
        // A build's launcher gives it another private home, which has the package caches.
        HOME: home,
        ...(!trial.workspace && { TMPDIR: folder }),
        OPENCODE_CONFIG_CONTENT: JSON.stringify(composeConfig(caller, session, brief)),
        [KEY_VARIABLE]: key,
      };
      return { args: ARGUMENTS, env, login: { written: HOME_FILES } };
    },
    async listSkills(probe, { offer }): Promise<string[]> {
      if (offer.skills.length === 0) return [];
      const { stdout } = await supervise({
        ...probe,
        args: ["debug", "skill"],
        timeoutMs: PROBE_MS,
        maxOutputBytes: 2 ** 26,
      });
      const listed = [tryJson(stdout)]
        .flat()
        .map(asRecord)
        .filter(({ description }) => description);
      const paths = new Set(listed.map(({ location }) => location));
      return offer.skills.flatMap(({ skill, path }) =>
        paths.has(join(probe.cwd, path)) ? [skill] : [],
      );
    },
  };
  return cliProvider({ ...options, caller, program, driver });
}
