import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { loadProject } from "@pickled/config";
import { makeFolder, writeFiles } from "@pickled/testkit";
import { onTestFinished } from "vitest";
import { prepareBuild, resolveSandbox } from "../src/index.ts";

export const bubblewrap = await resolveSandbox({ mode: "auto", env: process.env });
export const hasBubblewrap = bubblewrap.applied === "bubblewrap";
export const works = (line) => spawnSync("sh", ["-c", line]).status === 0;

export const under = (folder, files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]),
  );

export const creating = (path, line) =>
  `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${line}\n`;

/** A project with one build, whose fixture is the folder `app`. */
export async function makeBuild({
  fixture = {},
  files = {},
  dir = makeFolder(),
  env,
  ...settings
} = {}) {
  const { run = "test -f done.txt", goal = "Do the work.", workspace, verifier, patch } = settings;
  const build = {
    id: "work",
    goal,
    agents: ["script"],
    contexts: ["blind"],
    workspace: { path: "app", ...workspace },
    verifier: { failToPass: [{ run }], ...verifier },
    referenceSolution: patch && { patch: "solution.patch" },
  };
  const config = {
    schemaVersion: 2,
    product: { name: "acme", description: "A queue" },
    agents: { script: { provider: "command", command: ["sh"] } },
    contexts: { blind: { mode: "memory" } },
    builds: [build],
  };
  writeFiles(dir, {
    "pickled.yml": JSON.stringify(config),
    ...under("app", { "README.md": "# App\n", ...fixture }),
    ...(patch && { "solution.patch": patch }),
    ...files,
  });
  const project = await loadProject({
    path: dir,
    env: { ...process.env, npm_config_update_notifier: "false", ...env },
  });
  return { project, build: project.config.builds[0], app: join(dir, "app"), dir };
}

/** Prepares the build. `act` makes one attempt, whose agent is a shell script that must succeed. */
export async function prepare(made, { sandbox = { applied: "none" }, signal, shared } = {}) {
  const prepared = await prepareBuild({ ...made, sandbox, signal });
  if (!shared) onTestFinished(() => prepared.dispose());
  const act = async (script, { outcome = {}, ...options } = {}) => {
    let ran = null;
    const runAgent = async ({ cwd, launch }) => {
      ran = {
        cwd,
        ...(await launch({
          program: "/bin/sh",
          args: ["-ec", script],
          cwd,
          env: made.project.env,
        })),
      };
      if (ran.exitCode !== 0) throw new Error(`The agent's script failed: ${ran.stderr}`);
      return outcome;
    };
    return {
      ...(await prepared.attempt({ runAgent, ...options })),
      said: ran?.stdout.trim(),
      cwd: ran?.cwd,
    };
  };
  return { ...prepared, act };
}

export const prepareWith = async (settings, options) => prepare(await makeBuild(settings), options);
export const attempt = async (settings, script, options) =>
  (await prepareWith(settings)).act(script, options);
