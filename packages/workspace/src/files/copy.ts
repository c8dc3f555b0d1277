import * as fs from "node:fs";
import { dirname } from "node:path";
import { type Entry, eachPaced, hashFile, readEntry, type Tree } from "./tree.ts";

interface CopyOptions {
  from: string;
  to: string;
  entries: Iterable<[string, Entry]>;
  /**
   * The folder name that anchored entries hold, and the one of the same length that their copies
   * get.
   */
  moved?: [string, string];
  /** Gives the bytes of a file that is not in `from`. */
  unpack?: (path: string) => Buffer | undefined;
  signal?: AbortSignal;
}

const MAX_MOVED_BYTES = 256 * 2 ** 20;

/** Copies a file or a link. With `moved`, one name in it becomes the other. */
export function copyEntry(
  source: string,
  destination: string,
  entry: Entry,
  moved?: [string, string],
): void {
  if (entry.target !== undefined) {
    fs.symlinkSync(moved ? entry.target.replaceAll(...moved) : entry.target, destination);
    return;
  }
  if (moved && moved[0] !== moved[1] && entry.size <= MAX_MOVED_BYTES) {
    const bytes = fs.readFileSync(source);
    for (let at = bytes.indexOf(moved[0]); at >= 0; at = bytes.indexOf(moved[0], at + 1))
      bytes.write(moved[1], at);
    fs.writeFileSync(destination, bytes, { flag: "wx" });
    fs.chmodSync(destination, entry.mode);
  } else
    fs.copyFileSync(
      source,
      destination,
      fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL,
    );
  // Build tools such as make compare these times.
  fs.utimesSync(destination, entry.mtimeMs / 1000, entry.mtimeMs / 1000);
}

/**
 * Copies entries with their modes, times and link targets, and returns them as they now are. Never
 * hard-links.
 */
export async function copyEntries({
  from,
  to,
  entries,
  moved,
  unpack,
  signal,
}: CopyOptions): Promise<Tree> {
  const copied: Tree = new Map();
  const folders: [string, Entry][] = [];
  const copyOne = ([path, entry]: [string, Entry]): void => {
    const destination = `${to}/${path}`;
    if (entry.kind === "special") return;
    const bytes = unpack?.(path);
    if (bytes) {
      fs.writeFileSync(destination, bytes, { flag: "wx", mode: entry.mode });
      fs.utimesSync(destination, entry.mtimeMs / 1000, entry.mtimeMs / 1000);
    } else if (entry.kind === "folder") fs.mkdirSync(destination, { recursive: true });
    else copyEntry(`${from}/${path}`, destination, entry, entry.isAnchored ? moved : undefined);
    const copy = { ...(readEntry(destination) ?? entry), hash: entry.hash, text: entry.text };
    if (entry.kind === "file" && copy.mode !== entry.mode) {
      fs.chmodSync(destination, entry.mode);
      Object.assign(copy, readEntry(destination), { hash: entry.hash });
    }
    if (entry.isAnchored && entry.hash) copy.hash = hashFile(destination);
    copied.set(path, copy);
    if (entry.kind === "folder") folders.push([path, entry]);
  };
  await eachPaced(entries, copyOne, signal);
  // A read-only folder gets its mode only once it is full.
  for (const [path, entry] of folders.reverse()) {
    if (copied.get(path)?.mode === entry.mode) continue;
    fs.chmodSync(`${to}/${path}`, entry.mode);
    copied.set(path, readEntry(`${to}/${path}`) ?? entry);
  }
  return copied;
}

/** Copies entries over whatever is there. A link in the way is removed, never written through. */
export async function layOver({
  from,
  to,
  entries,
}: CopyOptions & { entries: Tree }): Promise<Tree> {
  for (const [path, entry] of entries) {
    const destination = `${to}/${path}`;
    const existing = readEntry(destination);
    if (existing?.kind === "folder" && entry.kind === "folder")
      fs.chmodSync(destination, existing.mode | 0o700);
    else if (existing) removePath(destination);
    if (entry.kind === "folder") fs.mkdirSync(destination, { recursive: true });
  }
  return copyEntries({
    from,
    to,
    entries: [...entries].filter(([, entry]) => entry.kind !== "folder"),
  });
}

/** Gives each hard-linked file, such as pnpm and uv install, its own bytes. */
export async function breakHardLinks(root: string, tree: Tree): Promise<void> {
  await eachPaced(tree, ([path, entry]) => {
    if (!entry.hardLinked) return;
    const file = `${root}/${path}`;
    fs.copyFileSync(file, `${file}.pickled-copy`, fs.constants.COPYFILE_FICLONE);
    fs.utimesSync(`${file}.pickled-copy`, entry.mtimeMs / 1000, entry.mtimeMs / 1000);
    fs.renameSync(`${file}.pickled-copy`, file);
    tree.set(path, readEntry(file) ?? entry);
  });
}

function unlockFolders(path: string): void {
  if (readEntry(path)?.kind !== "folder") return;
  fs.chmodSync(path, 0o700);
  for (const name of fs.readdirSync(path)) unlockFolders(`${path}/${name}`);
}

/** Removes a file or a folder, read-only or not. */
export function removePath(path: string): void {
  try {
    fs.rmSync(path, { recursive: true, force: true });
  } catch {
    fs.chmodSync(dirname(path), fs.statSync(dirname(path)).mode | 0o700);
    unlockFolders(path);
    fs.rmSync(path, { recursive: true, force: true, maxRetries: 2 });
  }
}
