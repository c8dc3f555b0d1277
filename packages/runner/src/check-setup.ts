import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { AgentSpec, McpServerSpec, Project } from "@pickled/config";
import { createAgents } from "@pickled/providers";
import { describeCredential, listMcpTools } from "@pickled/providers/internal";
import { nameReleases } from "@pickled/scoring/internal";
import { PickledError } from "@pickled/system";
import { countOf, formatBytes, supervise } from "@pickled/system/internal";
import { loadApi } from "./project-api.ts";
import { createProjectRedactor } from "./redactor.ts";
import { prepareAgents } from "./run/prepare-agents.ts";
import { handsOverSource, loadSources } from "./sources.ts";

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

const severity = (needed: boolean): SetupCheck["status"] => (needed ? "failed" : "warning");

const listTasks = ({ config }: Project): { agents: string[]; contexts: string[] }[] => [
  ...config.questions,
  ...config.builds,
];

const usesContext = (project: Project, id: string): boolean =>
  listTasks(project).some(({ contexts }) => contexts.includes(id));

async function checkOneAgent(project: Project, agent: AgentSpec): Promise<SetupCheck> {
  const { versions, failures } = await prepareAgents([agent], createAgents({ project }).get);
  const problem = failures.get(agent.id)?.message;
  const subject = { area: "agent", name: agent.id } as const;
  if (problem === undefined) {
    const name = [agent.provider, versions.get(agent.id)].filter(Boolean).join(" ");
    return {
      ...subject,
      status: "ok",
      message: `${name}; ${describeCredential({ project, agent })}`,
    };
  }
  const used = listTasks(project).some(({ agents }) => agents.includes(agent.id));
  return {
    ...subject,
    status: severity(used),
    message:
      problem.replace(`Agent "${agent.id}" `, "") + (used ? "" : " No task uses this agent."),
  };
}

async function checkSources(project: Project, signal: AbortSignal): Promise<SetupCheck[]> {
  const needed = Object.values(project.config.contexts).filter(
    (context) => handsOverSource(context) && usesContext(project, context.id),
  );
  const contexts = Object.keys(project.config.sources).map((source) => ({ source }));
  return [...(await loadSources({ project, contexts, signal }))].map(
    ([name, { spec, text, failure }]): SetupCheck => {
      if (text === undefined) {
        const status = severity(needed.some(({ source }) => source === name));
        return {
          area: "source",
          name,
          status,
          message: failure?.message ?? "",
          detail: failure?.detail,
        };
      }
      const files = spec.kind === "codebase" ? ` in ${countOf(text.documents.length, "file")}` : "";
      return {
        area: "source",
        name,
        status: "ok",
        message: `${text.location}, ${formatBytes(text.bytes)}${files}`,
      };
    },
  );
}

async function checkServer(
  project: Project,
  context: string,
  [name, server]: [string, McpServerSpec],
  signal: AbortSignal,
): Promise<SetupCheck> {
  const subject = { area: "mcp", name: `${context}/${name}` } as const;
  const status = severity(usesContext(project, context));
  try {
    const tools = await listMcpTools({ project, name, server, signal });
    if (tools.length === 0)
      return {
        ...subject,
        status,
        message: "It lists no tool. Give it one, or name another server.",
      };
    return {
      ...subject,
      status: "ok",
      message: `${countOf(tools.length, "tool")}: ${tools.map((tool) => tool.name).join(", ")}`,
    };
  } catch (error) {
    if (!(error instanceof PickledError)) throw error;
    return { ...subject, status, message: error.message, detail: error.detail };
  }
}

async function checkApi(project: Project): Promise<SetupCheck[]> {
  const subject = { area: "api", name: "api" } as const;
  try {
    const packages = (await loadApi(project))?.summary.packages;
    return packages ? [{ ...subject, status: "ok", message: nameReleases(packages) }] : [];
  } catch (error) {
    if (!(error instanceof PickledError)) throw error;
    return [{ ...subject, status: "failed", message: error.message }];
  }
}

function checkBuilds({ config, dir }: Project): SetupCheck[] {
  return config.builds.map(({ id, workspace, verifier, referenceSolution }) => {
    const paths = [workspace.path, verifier.hidden, referenceSolution?.patch];
    const missing = paths.filter((path) => path !== undefined && !existsSync(resolve(dir, path)));
    return missing.length === 0
      ? {
          area: "build",
          name: id,
          status: "ok",
          message: 'its files are there; "pickled build --verify-only" proves it',
        }
      : {
          area: "build",
          name: id,
          status: "failed",
          message: `Not found: ${missing.join(", ")}. Paths are relative to the config file.`,
        };
  });
}

async function checkGit({ config, dir, env }: Project): Promise<SetupCheck> {
  const { exitCode, stdout } = await supervise({
    program: "git",
    args: ["--version"],
    cwd: dir,
    env,
    timeoutMs: 10_000,
  });
  if (exitCode === 0) return { area: "git", name: "git", status: "ok", message: stdout.trim() };
  const message =
    "git is not on PATH, and builds need it. Install it with your system's package manager.";
  return { area: "git", name: "git", status: severity(config.builds.length > 0), message };
}

async function checkSandbox({ env }: Project): Promise<SetupCheck> {
  const { resolveSandbox } = await import("@pickled/workspace");
  const { applied, reason } = await resolveSandbox({ mode: "auto", env });
  const status = applied === "none" ? "warning" : "ok";
  return {
    area: "sandbox",
    name: "sandbox",
    status,
    message: reason ?? `${applied} works, and confines building agents`,
  };
}

/** What `checkSetup` takes. */
export interface SetupOptions {
  project: Project;
  signal?: AbortSignal;
}

export async function checkSetup(options: SetupOptions): Promise<SetupReport> {
  const { project, signal = new AbortController().signal } = options;
  const { agents, contexts } = project.config;
  const groups = await Promise.all([
    ...Object.values(agents).map((agent) => checkOneAgent(project, agent)),
    checkSources(project, signal),
    ...Object.values(contexts).flatMap((context) =>
      Object.entries(context.servers ?? {}).map((entry) =>
        checkServer(project, context.id, entry, signal),
      ),
    ),
    checkApi(project),
    checkBuilds(project),
    checkGit(project),
    checkSandbox(project),
  ]);
  const checks = createProjectRedactor(project).value(groups.flat());
  return { ready: checks.every(({ status }) => status !== "failed"), checks };
}
