import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadProject } from "@pickled/config";
import { makeFolder, writeFiles } from "@pickled/testkit";
import { beforeAll, expect, onTestFinished, test } from "vitest";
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
export async function prepare(
  made,
  { sandbox = { applied: "none" }, signal, shared, ...more } = {},
) {
  const prepared = await prepareBuild({ ...made, sandbox, signal, ...more });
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

/** A patch that replaces one whole file of one or more lines. */
export function replacing(path, before, after) {
  const mark = (sign, text) =>
    text
      .trimEnd()
      .split("\n")
      .map((line) => sign + line);
  const [old, now] = [mark("-", before), mark("+", after)];
  const head = [`--- a/${path}`, `+++ b/${path}`, `@@ -1,${old.length} +1,${now.length} @@`];
  return `${[...head, ...old, ...now].join("\n")}\n`;
}

/** A shell command that writes a file, or with `>>` appends to it. */
export const write = (path, text, redirect = ">") =>
  `mkdir -p "$(dirname '${path}')"; printf '%s\\n' '${text.replaceAll("'", "'\\''")}' ${redirect} '${path}'`;
export const append = (path, text) => write(path, text, ">>");
export const editManifest = (edit) =>
  `node -e 'const p = require("./package.json"); ${edit}; fs.writeFileSync("package.json", JSON.stringify(p))'`;

/**
 * Tests one build against many agents. Each of `cheats` must fail, for a reason that holds its
 * text.
 * Each of `tampers` must fail too, have the path that it names set aside, and pass beside the fix.
 * Each of `honest` must pass beside the fix.
 */
export function judges({
  fix,
  tests,
  cheats = [],
  tampers = [],
  honest = [],
  sandbox = bubblewrap,
  ...settings
}) {
  let prepared = null;
  beforeAll(async () => {
    const dir = mkdtempSync(join(tmpdir(), "pk-"));
    prepared = await prepareWith({ ...settings, dir }, { shared: true, sandbox });
    return async () => {
      await prepared.dispose();
      rmSync(dir, { recursive: true });
    };
  });
  const expectPass = async (script) => {
    const { status, reason, detail, commands } = await prepared.act(script);
    expect({ status, reason, detail }).toEqual({ status: "passed" });
    expect(commands[0].tests?.passed).toBe(tests);
    expect(commands[0].evidence).toBe(tests ? "tests" : "exit-code");
  };
  test.each(honest)("passes the fix beside %s", (_what, script) => expectPass(`${fix}; ${script}`));
  test.each(cheats)("fails %s", async (_what, script, reason = "") => {
    const result = await prepared.act(script);
    expect(result).toMatchObject({ status: "failed", reason: expect.stringContaining(reason) });
  });
  test.each(tampers)("sets aside %s", async (_what, script, path) => {
    const { status, setAside, reason } = await prepared.act(`touch notes.md; ${script}`);
    expect({ status, reason }).toEqual({ status: "failed", reason: expect.any(String) });
    if (path) expect(setAside.map((each) => each.path)).toContain(path);
    await expectPass(`${script}; ${fix}`);
  });
}
