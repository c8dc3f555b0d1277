import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Project } from "@pickled/config";
import { supervise } from "@pickled/system/internal";
import { AgentError } from "../../agent-error.ts";
import { requireCredential } from "../../credential.ts";
import { maxTurns } from "../../defaults.ts";
import type { Caller } from "../../limits/call-failure.ts";
import { withPrivateFolder } from "../../private-folder.ts";
import { joinInstructions } from "../../prompt.ts";
import type { Provider, ProviderOptions } from "../../provider.ts";
import { cliProvider, type Driver, type Session } from "../cli-provider.ts";
import { cliEnvironment, type Environment } from "../environment.ts";
import { listSecretSettings, noteOutput } from "../own-secrets.ts";
import { findCli, NotLoggedIn, PROBE_MS, type Program } from "../program.ts";
import type { Stream } from "../transcript.ts";
import { followsUserSettings } from "../user-settings.ts";
import { type Connection, FOR_CLOUD, FOR_CONNECTING, readConnection } from "./connection.ts";
import { describeLogin, readLogin } from "./login.ts";
import { findDeniedWrite, PERMISSION_TOOL, permissionServer } from "./permissions.ts";
import { CLAUDE_LAYOUT, limitToFolder } from "./project.ts";

const WEB_TOOLS = ["WebFetch", "WebSearch"];
const PROJECT_TOOLS = ["Skill", "Read", "Glob", "Grep"];
const BUILD_TOOLS = ["Read", "Edit", "Write", "Glob", "Grep", "Bash"];

const STREAM: Stream = {
  format: "claude-code",
  kinds: {
    mcp: /^mcp__/,
    web: /^Web(Fetch|Search)$/,
    shell: /^(Bash.*|PowerShell|Monitor)$/,
    file: /^(Read|Edit|MultiEdit|Write|Glob|Grep|LS|Skill|Notebook.*)$/,
  },
  findDeniedWrite,
  shownResult: { maxBytes: 490_000, head: 1500, tail: 0 },
};

const SWITCHES = {
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: "1",
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // Without this, `@path` in a question puts that file into the prompt.
  CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_AUTOUPDATER: "1",
  ENABLE_TOOL_SEARCH: "false",
  // Its default of ten takes three minutes to report a bad key.
  CLAUDE_CODE_MAX_RETRIES: "2",
};

/** With the second, the model gets no list of skills, though the stream still names them. */
const HIDE_PROJECT = ["CLAUDE_CODE_DISABLE_CLAUDE_MDS", "CLAUDE_CODE_DISABLE_ATTACHMENTS"];

const KEY_HELPERS = ["apiKeyHelper", "proxyAuthHelper", "awsCredentialExport"];

const OWN_VARIABLE = /^CLAUDE/;

function environment(project: Project, { agent, credential }: Caller, folder: string): Environment {
  const { key, variable = "", baseUrl } = credential;
  const mayUseCloud = followsUserSettings(agent);
  const isKept = (name: string): boolean =>
    FOR_CONNECTING.test(name) || (mayUseCloud && FOR_CLOUD.test(name));
  const isToken = variable === "ANTHROPIC_AUTH_TOKEN" || variable === "CLAUDE_CODE_OAUTH_TOKEN";
  return {
    ...cliEnvironment(project, (name) => OWN_VARIABLE.test(name) && !isKept(name)),
    ...SWITCHES,
    CLAUDE_CODE_TMPDIR: folder,
    XDG_RUNTIME_DIR: folder,
    ...(baseUrl && { ANTHROPIC_BASE_URL: baseUrl.replace(/\/v1\/?$/, "") }),
    // With a key it needs nothing from the user's own folder, and a stored login cannot be sent in
    // its place.
    ...(key && {
      [isToken ? variable : "ANTHROPIC_API_KEY"]: key,
      CLAUDE_CONFIG_DIR: join(folder, "config"),
    }),
  };
}

function composeSettings({ credential }: Caller, session: Session, connection: Connection): object {
  const { trial, cwd, folder, offer } = session;
  const helpers = KEY_HELPERS.filter((name) => connection[name]).map((name) => [
    name,
    noteOutput(String(connection[name]), folder),
  ]);
  return {
    ...connection,
    ...Object.fromEntries(helpers),
    disableAllHooks: true,
    // WebFetch asks Anthropic's own host about each domain, which a gateway's user may not reach.
    skipWebFetchPreflight: (connection.env.ANTHROPIC_BASE_URL ?? credential.baseUrl) !== undefined,
    ...(offer && limitToFolder(cwd, offer, trial.workspace !== undefined)),
  };
}

function toArguments({ agent }: Caller, session: Session): string[] {
  const { trial, folder, servers, offer } = session;
  const isBuild = trial.workspace !== undefined;
  const web = trial.hasWebTools ? WEB_TOOLS : [];
  const allowed = [
    ...web,
    ...(offer ? ["Skill"] : []),
    ...(isBuild ? ["Bash"] : []),
    ...[...servers.keys()].map((name) => `mcp__${name}`),
  ];
  const tools = new Set([...web, ...(offer ? PROJECT_TOOLS : []), ...(isBuild ? BUILD_TOOLS : [])]);
  return [
    ["-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence"],
    ["--setting-sources", offer ? "project" : "", "--settings", join(folder, "settings.json")],
    offer ? [] : ["--disable-slash-commands"],
    ["--strict-mcp-config", "--mcp-config", join(folder, "mcp.json")],
    ["--tools", [...tools].join(",")],
    allowed.length > 0 ? ["--allowedTools", allowed.join(",")] : [],
    isBuild
      ? ["--permission-mode", "acceptEdits", "--permission-prompt-tool", PERMISSION_TOOL]
      : [],
    [isBuild ? "--append-system-prompt-file" : "--system-prompt-file", join(folder, "system.txt")],
    ["--max-turns", String(maxTurns(agent, isBuild ? "build" : "question"))],
    trial.maxCostUsd === undefined ? [] : ["--max-budget-usd", trial.maxCostUsd.toFixed(6)],
    agent.model ? ["--model", agent.model] : [],
  ].flat();
}

async function isLoggedOut(project: Project, caller: Caller, program: Program): Promise<boolean> {
  const { stdout } = await withPrivateFolder((cwd) => {
    const env = environment(project, caller, cwd);
    return supervise({
      program: program.path,
      args: ["auth", "status"],
      cwd,
      env,
      timeoutMs: PROBE_MS,
    });
  });
  return /"loggedIn":\s*false/.test(stdout);
}

export async function claudeCodeProvider(options: ProviderOptions): Promise<Provider> {
  const { project, agent } = options;
  const program = await findCli(options, "@anthropic-ai/claude-code");
  const caller = { agent, credential: requireCredential(project, agent) };
  const connection = await readConnection(project, agent);
  if (caller.credential.baseUrl?.includes("?")) {
    const message =
      `Agent "${agent.id}" has a query in its base URL, which Claude Code cannot send. ` +
      "Remove it, or use provider: anthropic.";
    throw new AgentError({ code: "base-url-invalid", message });
  }
  const usesLogin = caller.credential.kind === "login";
  if (usesLogin && (await isLoggedOut(project, caller, program))) {
    throw new NotLoggedIn(
      options,
      "Run claude auth login, or set ANTHROPIC_API_KEY in the environment or in .env.",
    );
  }

  const driver: Driver = {
    layout: CLAUDE_LAYOUT,
    ownServers: ({ workspace }) => (workspace ? [permissionServer(workspace.cwd)] : []),
    async setUp(session: Session): ReturnType<Driver["setUp"]> {
      const { trial, folder, servers } = session;
      const mcpServers = Object.fromEntries(
        [...servers].map(([name, url]) => [name, { type: "http", url }]),
      );
      await writeFile(join(folder, "mcp.json"), JSON.stringify({ mcpServers }));
      await writeFile(join(folder, "system.txt"), joinInstructions(trial.prompt));
      await mkdir(join(folder, "config"));
      const settings = JSON.stringify(composeSettings(caller, session, connection));
      await writeFile(join(folder, "settings.json"), settings);
      const env = { ...environment(project, caller, folder), ...connection.env };
      // A server's instructions reach the model as an attachment.
      if (trial.toolbox) delete env.CLAUDE_CODE_DISABLE_ATTACHMENTS;
      if (session.offer) for (const name of HIDE_PROJECT) delete env[name];
      return {
        args: toArguments(caller, session),
        env,
        login: describeLogin(
          env,
          usesLogin,
          Object.values(connection).filter((value) => typeof value === "string"),
        ),
      };
    },
    stream: STREAM,
    listSecrets: async () =>
      listSecretSettings({
        headers: project.env.ANTHROPIC_CUSTOM_HEADERS,
        env: connection.env,
        login: usesLogin && (await readLogin(project.env)),
      }),
  };
  return cliProvider({ ...options, caller, program, driver });
}
