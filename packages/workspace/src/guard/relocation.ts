import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { listParents, realPath } from "../files/paths.ts";
import { hashFile, readEntry, readSmallText } from "../files/tree.ts";
import type { StartingFiles } from "./starting-files.ts";

/** For each package folder, the folder in which it finds each of its dependencies. */
export type PackageGraph = Map<string, Map<string, string>>;

function ownFiles(folder: string, below = ""): string[] {
  return readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) => {
    const path = join(below, entry.name);
    return path === "node_modules" ? [] : entry.isDirectory() ? ownFiles(folder, path) : [path];
  });
}

function resolveNow(root: string, name: string, from: string): string | undefined {
  const found = [from, ...listParents(from)]
    .flatMap((folder) =>
      [".js", ".json", ".node", ""].map((ending) =>
        join(root, folder, "node_modules", name + ending),
      ),
    )
    .find((path) => readEntry(path));
  return found && relative(realPath(root), realPath(found));
}

/** Where the links to a package now lead. pnpm names a package's folder after its peers, so a new peer moves it. */
function placesOf(root: string, files: StartingFiles, folder: string): string[] {
  const isLink = (path: string): boolean =>
    files.entry(path)?.kind === "link" && !path.includes("/.pnpm/");
  const links = files.paths().filter((path) => isLink(path) && files.follow(path) === folder);
  if (links.length === 0) return [folder];
  return links.map((link) => relative(realPath(root), realPath(join(root, link))));
}

/** Whether a pnpm shim differs only in that it follows its runner to another folder. */
export function followsRunner(
  root: string,
  files: StartingFiles,
  shim: string,
  runners: string[],
): boolean {
  const home = (folder: string): string => /\.pnpm\/[^/]+\//.exec(folder)?.[0] ?? "";
  let expected = files.text(shim);
  for (const runner of runners.filter(home)) {
    expected = expected?.replaceAll(home(runner), home(placesOf(root, files, runner)[0] ?? ""));
  }
  return (
    expected !== undefined &&
    expected === readSmallText(join(root, shim), readEntry(join(root, shim)))
  );
}

/** Whether the runners still load the same bytes, wherever an install has moved their dependencies. */
export function loadsSameBytes(
  root: string,
  files: StartingFiles,
  graph: PackageGraph,
  runners: string[],
): boolean {
  const counts = new Map<string, number>();
  for (const path of files.paths()) {
    if (files.entry(path)?.kind === "folder") continue;
    const folder = listParents(path).find((parent) => graph.has(parent));
    if (folder && !path.startsWith(`${folder}/node_modules/`))
      counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  const isSame = (old: string, now: string): boolean => {
    const names = ownFiles(join(root, now));
    const isKept = (name: string): boolean =>
      files.entry(join(old, name))?.hash === hashFile(join(root, now, name));
    return names.length === counts.get(old) && names.every(isKept);
  };
  try {
    const starts = runners.flatMap((old) =>
      placesOf(root, files, old).map((now) => ({ old, now })),
    );
    const pairs = new Map(starts.map((pair) => [`${pair.old}\0${pair.now}`, pair]));
    for (const { old, now } of pairs.values()) {
      if (!isSame(old, now)) return false;
      for (const [name, before] of graph.get(old) ?? []) {
        const after = resolveNow(root, name, now);
        if (after === undefined) return false;
        pairs.set(`${before}\0${after}`, { old: before, now: after });
      }
    }
    return true;
  } catch {
    // What was a package is now a file, or a link that leads nowhere.
    return false;
  }
}
