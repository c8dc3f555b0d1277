import { asRecord } from "@pickled/system/internal";
import { stringify } from "smol-toml";
import { splitBaseUrl } from "../../api/transport.ts";
import type { Caller } from "../../limits/call-failure.ts";
import { joinInstructions } from "../../prompt.ts";
import type { Session } from "../cli-provider.ts";
import { noteOutput } from "../own-secrets.ts";
import type { Route } from "./gateway.ts";
import { confineShell } from "./project.ts";

/** The one variable through which Codex gets a key. */
export const KEY_VARIABLE = "PICKLED_CODEX_KEY";

const NEVER_ON = [
  ...[
    "plugins",
    "apps",
    "hooks",
    "memories",
    "multi_agent",
    "goals",
    "sleep_tool",
    "image_generation",
  ],
  ...[
    "tool_suggest",
    "skill_mcp_dependency_install",
    "browser_use",
    "computer_use",
    "shell_snapshot",
    "unbounded_connection_retries",
  ],
];

/** A provider's `auth` names a program that prints its token. */
function watchHelper(auth: unknown, folder: string): object | undefined {
  const { command, args = [], ...rest } = asRecord(auth);
  if (command === undefined) return undefined;
  const words = ["-c", noteOutput('"$@"', folder), "sh", command, args].flat();
  return { ...rest, command: "/bin/sh", args: words };
}

/**
 * Only a provider of one's own can be given a limit on retries. With no address it uses OpenAI's.
 */
function modelProvider(
  { credential: { kind, key, baseUrl }, chosen }: Route,
  folder: string,
): object {
  const { baseURL, defaultQuery } = splitBaseUrl(baseUrl);
  return {
    name: baseUrl ? "Pickled" : "OpenAI",
    base_url: baseURL ?? undefined,
    query_params: baseUrl?.includes("?") ? defaultQuery : undefined,
    wire_api: "responses",
    ...chosen?.settings,
    auth: watchHelper(chosen?.settings.auth, folder),
    env_key: key && KEY_VARIABLE,
    requires_openai_auth: kind === "login",
    request_max_retries: 0,
    stream_max_retries: 2,
    supports_standalone_web_search: true,
  };
}

const listOverrides = ({ id, settings }: NonNullable<Route["chosen"]>): object =>
  Object.keys(settings).length > 0 ? { [id]: settings } : {};

/**
 * The `config.toml` of a private `CODEX_HOME`. A source goes here, as standard input takes only 1
 * MiB.
 */
export function codexConfig(caller: Caller & Route, session: Session, skills: string[]): string {
  const { trial, servers, offer, cwd, program } = session;
  const isBuild = trial.workspace !== undefined;
  const off = [
    ...NEVER_ON,
    ...(isBuild ? [] : ["view_image"]),
    ...(isBuild || offer ? [] : ["shell_tool"]),
  ];
  const access = isBuild
    ? { sandbox_mode: "danger-full-access" }
    : offer
      ? confineShell(program, cwd)
      : { sandbox_mode: "read-only" };
  // Without `required` a dead server is dropped in silence, and without the approval its tools are
  // never run.
  const serverSettings = { required: true, default_tools_approval_mode: "approve" };
  // One with no address is built into Codex, as Bedrock and Ollama are.
  const builtIn = caller.credential.baseUrl ? undefined : caller.chosen;
  return stringify({
    model: caller.agent.model,
    model_provider: builtIn?.id ?? "pickled",
    developer_instructions: joinInstructions(trial.prompt),
    approval_policy: "never",
    // `workspace-write` keeps `.git` and `.codex` read-only, and blocks the caches that installing
    // a package needs.
    ...access,
    web_search: trial.hasWebTools ? "live" : "disabled",
    project_doc_max_bytes: offer?.layout.maxInstructionBytes ?? 0,
    // No AGENTS.md or skill comes from the folders above.
    project_root_markers: [],
    allow_login_shell: false,
    check_for_update_on_startup: false,
    cli_auth_credentials_store: "file",
    model_providers: builtIn
      ? listOverrides(builtIn)
      : { pickled: modelProvider(caller, session.folder) },
    // This keeps out a fixture's `.codex/config.toml`, but its AGENTS.md too.
    projects: isBuild && !offer ? { [cwd]: { trust_level: "untrusted" } } : undefined,
    mcp_servers: Object.fromEntries(
      [...servers].map(([name, url]) => [name, { url, ...serverSettings }]),
    ),
    features: Object.fromEntries(off.map((name) => [name, false])),
    shell_environment_policy: {
      exclude: [KEY_VARIABLE, "CODEX_HOME"],
      inherit: isBuild ? undefined : "core",
    },
    skills: {
      include_instructions: offer !== undefined,
      bundled: { enabled: false },
      config: skills.map((path) => ({ path, enabled: false })),
    },
    agents: { enabled: false },
    tools: { experimental_request_user_input: { enabled: false } },
    analytics: { enabled: false },
    feedback: { enabled: false },
    otel: { metrics_exporter: "none" },
  });
}
