import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Project } from "@pickled/config";
import { privatePaths } from "@pickled/config/internal";
import { findRepositoryRoot } from "@pickled/system/internal";
import { listParents, realPath } from "../files/paths.ts";

/** The paths that one of git's small pointer files names. */
function pointedAt(file: string, base = dirname(file)): string[] {
  if (!existsSync(file) || !statSync(file).isFile()) return [];
  const lines = readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);
  return lines.map((line) => resolve(base, line.replace(/^gitdir: /, "")));
}

/** Every place that holds the history of a repository at or above these folders. */
function gitFolders(folders: string[]): string[] {
  const above = new Set(folders.flatMap((folder) => [folder, ...listParents(folder)]));
  const own = [...above].map((folder) => join(folder, ".git")).filter(existsSync);
  const linked = own.flatMap((path) => pointedAt(path));
  const common = linked.flatMap((folder) => pointedAt(join(folder, "commondir")));
  const all = [...own, ...linked, ...common];
  const borrowed = all.flatMap((git) =>
    pointedAt(join(git, "objects/info/alternates"), join(git, "objects")),
  );
  return [...all, ...borrowed];
}

function findCheckouts(git: string): string[] {
  const worktrees = join(git, "worktrees");
  const names = existsSync(worktrees) ? readdirSync(worktrees) : [];
  const pointers = names.flatMap((name) => pointedAt(join(worktrees, name, "gitdir")));
  return [git, ...pointers].filter((path) => basename(path) === ".git").map(dirname);
}

/** The answer key as it is on disk now: private files, git history, and their twins in other worktrees. */
export function answerKeyPaths(project: Project): string[] {
  const dir = realPath(project.dir);
  const own = privatePaths(project).map(realPath);
  const fixtures = project.config.builds.map((build) =>
    realPath(resolve(dir, build.workspace.path)),
  );
  const history = gitFolders([dir, ...fixtures, ...own.map(dirname)]);
  const root = findRepositoryRoot(dir) ?? dir;
  const twins = history
    .flatMap(findCheckouts)
    .flatMap((other) => own.map((path) => join(other, relative(root, path))));
  return [...new Set([...own, ...history, ...twins].filter(existsSync).map(realPath))];
}
