import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  type AgentSpec,
  type BuildSpec,
  type Project,
  type ReadSourceOptions,
  readSource,
} from "@pickled/config";
import { createAgents } from "@pickled/providers";
import { describeCredential, listMcpTools } from "@pickled/providers/internal";
import { nameReleases } from "@pickled/scoring/internal";
import { PickledError } from "@pickled/system";
import { formatBytes, quantify, supervise } from "@pickled/system/internal";
import { listAgentInputs } from "./plan/agent-inputs.ts";
import { loadApi } from "./project-api.ts";
import { createProjectRedactor } from "./redactor.ts";
import { handsOverSource } from "./sources.ts";

/** One thing that `checkSetup` tried. */
export interface SetupCheck {
  area: "agent" | "source" | "api" | "mcp" | "build" | "git" | "sandbox";
  name: string;
  /** A fault in something that no task needs is only a warning. */
  status: "ok" | "warning" | "failed";
  /** For a fault, with its fix. */
  message: string;
  detail?: string;
}

/** The outcome of `pickled doctor`. */
export interface SetupReport {
  ready: boolean;
  checks: SetupCheck[];
}

/** What `checkSetup` takes. */
export interface SetupOptions {
  project: Project;
  signal?: AbortSignal;
}

function fail(message: string): never {
  throw new PickledError({ code: "not-ready", message });
}

/** `describe` says what it found, or throws the fault. */
async function probe(
  area: SetupCheck["area"],
  name: string,
  isNeeded: boolean,
  describe: () => Promise<string> | string,
): Promise<SetupCheck> {
  try {
    return { area, name, status: "ok", message: await describe() };
  } catch (error) {
    if (!(error instanceof PickledError)) throw error;
    const unused = area === "agent" && !isNeeded ? " No task uses this agent." : "";
    const message = error.message.replace(`Agent "${name}" `, "") + unused;
    return { area, name, status: isNeeded ? "failed" : "warning", message, detail: error.detail };
  }
}

async function describeAgent(project: Project, agent: AgentSpec): Promise<string> {
  const { version } = await createAgents({ project }).get(agent.id).prepare();
  await listAgentInputs(project, agent);
  const name = [agent.provider, version].filter(Boolean).join(" ");
  return `${name}; ${describeCredential({ project, agent })}`;
}

async function describeSource(options: ReadSourceOptions): Promise<string> {
  const { kind, location, bytes, documents } = await readSource(options);
  const isSeveral = kind === "codebase" || documents.length > 1;
  const files = isSeveral ? ` in ${quantify(documents.length, "file")}` : "";
  return `${location}, ${formatBytes(bytes)}${files}`;
}

async function describeServer(options: Parameters<typeof listMcpTools>[0]): Promise<string> {
  const tools = await listMcpTools(options);
  if (tools.length === 0) fail("It lists no tool. Give it one, or name another server.");
  return `${quantify(tools.length, "tool")}: ${tools.map(({ name }) => name).join(", ")}`;
}

async function describeApi(project: Project): Promise<string> {
  return nameReleases((await loadApi(project))?.summary.packages ?? []);
}

function describeBuild(
  { dir }: Project,
  { workspace, verifier, referenceSolution }: BuildSpec,
): string {
  const paths = [workspace.path, verifier.hidden, referenceSolution?.patch];
  const missing = paths.filter((path) => path !== undefined && !existsSync(resolve(dir, path)));
  if (missing.length > 0)
    fail(`Not found: ${missing.join(", ")}. Paths are relative to the config file.`);
  return 'its files are there; "pickled build --verify-only" proves it';
}

async function describeGit({ dir: cwd, env }: Project): Promise<string> {
  const git = await supervise({ program: "git", args: ["--version"], cwd, env, timeoutMs: 10_000 });
  if (git.exitCode === 0) return git.stdout.trim();
  fail("git is not on PATH, and builds need it. Install it with your system's package manager.");
}

async function describeSandbox({ env }: Project): Promise<string> {
  const { resolveSandbox } = await import("@pickled/workspace");
  const { applied, reason } = await resolveSandbox({ mode: "auto", env });
  const found = reason ?? `${applied} works, and confines building agents`;
  return applied === "none" ? fail(found) : found;
}

export async function checkSetup(options: SetupOptions): Promise<SetupReport> {
  const { project, signal = new AbortController().signal } = options;
  const { agents, sources, contexts, questions, builds, api } = project.config;
  const isUsed = (key: "agents" | "contexts", id: string): boolean =>
    [...questions, ...builds].some((task) => task[key].includes(id));
  const handedOver = Object.values(contexts)
    .filter((context) => handsOverSource(context) && isUsed("contexts", context.id))
    .map(({ source }) => source);
  const found = await Promise.all([
    ...Object.values(agents).map((agent) =>
      probe("agent", agent.id, isUsed("agents", agent.id), () => describeAgent(project, agent)),
    ),
    ...Object.keys(sources).map((id) =>
      probe("source", id, handedOver.includes(id), () => describeSource({ project, id, signal })),
    ),
    ...Object.values(contexts).flatMap(({ id, servers = {} }) =>
      Object.entries(servers).map(([name, server]) =>
        probe("mcp", `${id}/${name}`, isUsed("contexts", id), () =>
          describeServer({ project, name, server, signal }),
        ),
      ),
    ),
    ...(api ? [probe("api", "api", true, () => describeApi(project))] : []),
    ...builds.map((build) => probe("build", build.id, true, () => describeBuild(project, build))),
    probe("git", "git", builds.length > 0, () => describeGit(project)),
    probe("sandbox", "sandbox", false, () => describeSandbox(project)),
  ]);
  const checks = createProjectRedactor(project).value(found);
  return { ready: checks.every(({ status }) => status !== "failed"), checks };
}
