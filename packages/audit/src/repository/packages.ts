import { asRecord, tryJson } from "@pickled/system/internal";
import { getName } from "./path-set.ts";
import type { Repository } from "./repository.ts";

const HOST = /^(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|cc|in|sh|ai|land|app|co)\//;

/** The packages that a repository publishes or depends on, with the subpaths that each exports. */
export type Packages = Map<string, string[]>;

export async function readPackages(repository: Repository): Promise<Packages> {
  const packages: Packages = new Map();
  for (const path of repository.paths.files) {
    if (getName(path) !== "package.json") continue;
    const manifest = asRecord(tryJson((await repository.tryRead(path)) ?? ""));
    const { name, exports, dependencies, devDependencies, peerDependencies } = manifest;
    for (const used of [dependencies, devDependencies, peerDependencies].map(asRecord))
      for (const other of Object.keys(used)) packages.set(other, packages.get(other) ?? []);
    if (typeof name === "string") packages.set(name, Object.keys(asRecord(exports)));
  }
  return packages;
}

/** `exported` is surely an import path, and `package` may be one, or a folder of that name. */
export function classifyImport(
  packages: Packages,
  path: string,
): "exported" | "package" | undefined {
  if (HOST.test(path)) return "exported";
  const [name = "", ...rest] = path.split("/");
  const subpaths = packages.get(name);
  if (!subpaths || rest.join("") === "") return undefined;
  const wanted = `./${rest.join("/")}`;
  // A pattern that covers everything says nothing about a path with a file's ending.
  const covers = (subpath: string): boolean =>
    subpath === wanted ||
    (subpath.includes("*") &&
      wanted.startsWith(subpath.split("*")[0] as string) &&
      !/\.\w+$/.test(wanted));
  return subpaths.some(covers) ? "exported" : "package";
}
