import { mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { removePath } from "./files/copy.ts";
import { isWithin, listNames } from "./files/paths.ts";
import { readEntry, readSmallText } from "./files/tree.ts";
import type { BuildInputs } from "./inputs.ts";
import { runMarked } from "./isolation/launch.ts";
import { findPackage, readPackageName } from "./protection/packages.ts";
import type { Protection } from "./protection/protection.ts";
import { parseManifest } from "./protection/starting-files.ts";
import type { Workspace } from "./set-up.ts";
import type { Work } from "./work.ts";

const MAX_UPGRADES = 100;
const DECLARATION =
  /(^|\/)(package\.json|.*[-.]lock(\.\w+)?|pyproject\.toml|setup\.(py|cfg)|requirements.*)$/;
const PYTHON_RELEASE =
  /^(.*)\/lib\/[^/]+\/site-packages\/([A-Za-z\d][\w.]*)-(\d[\w.!+]*)\.dist-info$/;

interface UpgradeOptions {
  inputs: BuildInputs;
  protection: Protection;
  workspace: Workspace;
  work: Work;
}

function readVersion(folder: string): unknown {
  const file = join(folder, "package.json");
  return parseManifest(readSmallText(file, readEntry(file))).version;
}

/**
 * Where the agent installed another version of a package, takes that version from the registry: the
 * agent's own copy may be edited. It runs before any of the work is in the workspace. Returns the
 * paths of the packages that it installed, and of the links that are to lead to them.
 */
export async function fetchUpgrades({
  inputs,
  protection,
  workspace,
  work,
}: UpgradeOptions): Promise<string[]> {
  const { slot, snapshot } = workspace;
  if (!work.changes.some(({ path }) => DECLARATION.test(path) && !findPackage(path))) return [];
  const run = async (program: string, ...args: string[]): Promise<string | undefined> => {
    const { env, signal, build } = inputs;
    const spec = { program, args, cwd: slot.workspace, env, signal };
    const result = await runMarked({ ...spec, timeoutMs: build.workspace.timeout * 1000 }, slot);
    return result.exitCode === 0 ? result.stdout.trim() : undefined;
  };

  async function fetchForNode(at: string, folder: string): Promise<boolean> {
    const version = String(readVersion(join(work.root, folder)));
    const isNew = !snapshot.has(at) || version !== readVersion(join(slot.workspace, at));
    const spec = `${readPackageName(at)}@${version}`;
    if (
      !isNew ||
      !/^(@\w[\w.-]*\/)?\w[\w.-]*@\d+\.\d+\.\d+(-[\w.-]+)?$/.test(spec) ||
      /\.t(ar|gz)/.test(version)
    )
      return false;
    const flags = ["--silent", "--prefer-offline", "--fetch-retries=1", "--ignore-scripts"];
    const tarball = await run("npm", "pack", ...flags, "--pack-destination", slot.folder, spec);
    if (tarball === undefined) return false;
    const to = join(slot.workspace, folder);
    for (const name of listNames(to)) if (name !== "node_modules") removePath(join(to, name));
    mkdirSync(to, { recursive: true });
    return (
      (await run("tar", "-xzf", join(slot.folder, tarball), "--strip-components=1", "-C", to)) !==
      undefined
    );
  }

  async function fetchForPython([, venv = "", name = "", version]: string[]): Promise<boolean> {
    if (/^(pytest|pluggy)$/i.test(name)) return false;
    const python = join(slot.workspace, venv, "bin/python");
    const args = ["install", "--no-deps", "--only-binary=:all:", `${name}==${version}`];
    const output =
      (await run(python, "-m", "pip", ...args)) ??
      (await run("uv", "pip", ...args, "--python", python));
    return output !== undefined;
  }

  const fetched: string[] = [];
  let tries = 0;
  for (const { path, before, after } of work.changes) {
    const at = basename(path) === "package.json" ? dirname(path) : path;
    const release = before ? null : PYTHON_RELEASE.exec(path);
    const isLink = before?.kind === "link" && after?.kind === "link";
    const isCandidate = after && findPackage(at) === at && (release || isLink || at !== path);
    if (!isCandidate || !protection.rule(path, () => "")) continue;
    const folder = isLink ? join(dirname(path), after.target ?? "") : at;
    const owner = findPackage(dirname(dirname(at))) ?? "";
    const isRunner = [...protection.packages.runners].some(
      (each) =>
        each === at ||
        each === owner ||
        (isLink && each === join(dirname(path), before.target ?? "")),
    );
    const isInside =
      findPackage(folder) === folder && isWithin(join(slot.workspace, folder), slot.workspace);
    if (isRunner || !isInside || tries++ >= MAX_UPGRADES) continue;
    if (await (release ? fetchForPython(release) : fetchForNode(at, folder)))
      fetched.push(at, folder);
  }
  return fetched;
}
