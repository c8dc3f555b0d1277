import { basename } from "node:path";
import { privatePaths } from "@pickled/config/internal";
import { hashFile, readEntry, type Tree } from "./files/tree.ts";
import type { BuildInputs } from "./inputs.ts";

/** The copies of the answer key that set-up brought into the workspace, as packing the whole project does. */
export function findLeaks({ project, fixture, hidden }: BuildInputs, snapshot: Tree): string[] {
  const originals = new Map<string, string>();
  for (const path of privatePaths(project)) {
    if (readEntry(path)?.kind === "file") originals.set(hashFile(path), basename(path));
  }
  // A hidden file may equal a public one, so its copy counts only in a folder of the same name.
  for (const [path, { hash }] of hidden?.tree ?? []) {
    if (hash && hidden) originals.set(hash, `${basename(hidden.root)}/${path}`);
  }
  const copies = [...snapshot].filter(([path, { hash, size }]) => {
    const name = hash && size > 0 && originals.get(hash);
    return name && `/${path}`.endsWith(`/${name}`) && !fixture.tree.has(path);
  });
  return copies.map(([path]) => path);
}
