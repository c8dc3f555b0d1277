import { existsSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Project } from "@pickled/config";
import {
  findProgram,
  findRepositoryRoot,
  InputError,
  type ProcessSpec,
  supervise,
} from "@pickled/system/internal";
import { isWithin, realPath } from "../files/paths.ts";
import type { Sandbox, SandboxOptions } from "../types.ts";
import { answerKeyPaths } from "./answer-key.ts";
import type { Slot } from "./slots.ts";

const BASE_FLAGS =
  "--ro-bind / / --dev /dev --unshare-pid --proc /proc --die-with-parent --cap-drop ALL".split(" ");
const INSTALL_LINE =
  "Install it with `sudo apt-get install bubblewrap` (or `sudo dnf install bubblewrap`)";
const STATE_VARIABLES =
  /^(HOME|TMPDIR|XDG_(RUNTIME_DIR|(CACHE|CONFIG|DATA|STATE)_HOME)|CLAUDE_(CONFIG_DIR|CODE_TMPDIR)|CODEX_HOME|(CARGO|PNPM)_HOME|GO(PATH|CACHE|MODCACHE)|(PIP|UV)_CACHE_DIR|npm_config_cache)$/i;
const LOGIN_PATHS = [".claude", ".claude.json", ".codex"];
const HOME_SETTINGS = [
  ".npmrc",
  ".yarnrc",
  ".yarnrc.yml",
  ".bunfig.toml",
  ".gitconfig",
  ".profile",
  ".bashrc",
];

async function findObstacle(env: SandboxOptions["env"]): Promise<string | undefined> {
  if (process.platform !== "linux")
    return "bubblewrap runs only on Linux. Run builds in a Linux container or VM";
  const program = findProgram("bwrap", env.PATH);
  if (!program) return `bubblewrap is not installed. ${INSTALL_LINE}`;
  const args = [...BASE_FLAGS, "--", "/bin/sh", "-c", ":"];
  const { exitCode } = await supervise({ program, args, cwd: "/", env: {}, timeoutMs: 30_000 });
  if (exitCode === 0) return undefined;
  return (
    `bubblewrap cannot start a sandbox here. ${INSTALL_LINE}, and allow user namespaces ` +
    "(on Ubuntu: `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`)"
  );
}

/** Tries bubblewrap, and says which sandbox applies. Throws `InputError` where `require` cannot be met. */
export async function resolveSandbox({ mode, env }: SandboxOptions): Promise<Sandbox> {
  if (mode === "off")
    return { applied: "none", reason: "The sandbox was turned off with --sandbox off." };
  const obstacle = await findObstacle(env);
  if (obstacle === undefined) return { applied: "bubblewrap" };
  if (mode === "auto") return { applied: "none", reason: `${obstacle}.` };
  throw new InputError({
    code: "sandbox-unavailable",
    message: `--sandbox require cannot be met: ${obstacle}.`,
  });
}

const existing = (paths: (string | undefined)[]): string[] => [
  ...new Set(
    paths.flatMap((path) => (path && isAbsolute(path) && existsSync(path) ? realPath(path) : [])),
  ),
];

function mountFlags(spec: ProcessSpec, project: Project, slot: Slot): string[] {
  const home = realPath(spec.env.HOME ?? homedir());
  const dir = realPath(project.dir);
  const variables = [...Object.entries(project.env), ...Object.entries(spec.env)];
  const state = variables.filter(([name]) => STATE_VARIABLES.test(name)).map(([, value]) => value);
  const writable = existing([
    "/tmp",
    "/var/tmp",
    tmpdir(),
    home,
    ...LOGIN_PATHS.map((name) => join(home, name)),
    ...state,
  ]);

  const repository = findRepositoryRoot(dir);
  const tools = existing(project.env.PATH?.split(delimiter) ?? []).filter((folder) =>
    isWithin(folder, home),
  );
  const readOnly = existing([
    dir,
    repository && !writable.includes(repository) ? repository : undefined,
    ...project.config.builds.map((build) => resolve(dir, build.workspace.path)),
    // The verifier runs these later, outside the sandbox.
    ...tools.flatMap((folder) => (folder === home ? [] : [folder, join(folder, "../lib")])),
    ...HOME_SETTINGS.map((name) => join(home, name)),
  ]);

  // The deepest mount decides, so a home inside the project is writable and a project inside the home is not.
  const mounts = [
    ...[...writable, ...existing(spec.writable ?? [])].map((path) => ({ flag: "--bind", path })),
    ...readOnly.map((path) => ({ flag: "--ro-bind", path })),
  ].filter(({ path }) => path !== "/");
  mounts.sort((left, right) => left.path.length - right.path.length);

  const secrets = answerKeyPaths(project);
  const outermost = secrets.filter(
    (path) => !secrets.some((other) => other !== path && isWithin(path, other)),
  );
  const hide = (path: string): string[] =>
    statSync(path).isDirectory()
      ? ["--tmpfs", path, "--remount-ro", path]
      : ["--ro-bind", "/dev/null", path];
  return [
    ...mounts.flatMap(({ flag, path }) => [`${flag}-try`, path, path]),
    ...outermost.flatMap(hide),
    ...["--tmpfs", dirname(slot.folder), "--bind", slot.workspace, slot.workspace],
  ];
}

/** The same process inside bubblewrap. It shares the network, and all that it starts ends with it. */
export function sandboxed(spec: ProcessSpec, project: Project, slot: Slot): ProcessSpec {
  const flags = [...BASE_FLAGS, ...mountFlags(spec, project, slot), "--chdir", spec.cwd];
  const program = findProgram("bwrap", project.env.PATH) ?? "bwrap";
  return { ...spec, program, args: [...flags, "--", spec.program, ...spec.args] };
}
