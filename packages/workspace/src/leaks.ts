import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { privatePaths } from "@pickled/config/internal";
import { isInstalled } from "./files/paths.ts";
import { hashFile, readEntry, type Tree } from "./files/tree.ts";
import type { BuildInputs } from "./inputs.ts";

const MAX_ARCHIVE_BYTES = 512 * 2 ** 20;

function unpack(file: string): Buffer {
  try {
    const bytes = readFileSync(file);
    return file.endsWith(".tar")
      ? bytes
      : gunzipSync(bytes, { maxOutputLength: MAX_ARCHIVE_BYTES });
  } catch {
    return Buffer.alloc(0);
  }
}

/** The files and tarballs in which set-up brought the answer key along, as `git clone` would. */
export function findLeaks(
  { project, fixture, hidden }: BuildInputs,
  root: string,
  snapshot: Tree,
): string[] {
  const originals = privatePaths(project).map((file) => ({ file, name: basename(file) }));
  // A hidden file may equal a public one, so its copy counts only in a folder of the same name.
  for (const path of hidden?.tree.keys() ?? [])
    originals.push({
      file: `${hidden?.root}/${path}`,
      name: `${basename(hidden?.root ?? "")}/${path}`,
    });
  const secrets = originals.filter(
    ({ file }) => readEntry(file)?.kind === "file" && readEntry(file)?.size,
  );
  const names = new Map(secrets.map(({ file, name }) => [hashFile(file), name]));
  const isLeak = (path: string, hash = ""): boolean => {
    if (names.has(hash)) return `/${path}`.endsWith(`/${names.get(hash)}`);
    if (!/\.(tgz|tar(\.gz)?|crate)$/.test(path) || isInstalled(path)) return false;
    const bytes = unpack(`${root}/${path}`);
    return secrets.some(
      ({ file, name }) => bytes.includes(`${name}\0`) && bytes.includes(readFileSync(file)),
    );
  };
  return [...snapshot].flatMap(([path, { hash }]) =>
    !fixture.tree.has(path) && isLeak(path, hash) ? path : [],
  );
}
