import { createHash } from "node:crypto";
import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
} from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isToolData } from "./paths.ts";

export interface Entry {
  kind: "file" | "folder" | "link" | "special";
  mode: number;
  size: number;
  mtimeMs: number;
  /** The kernel moves this on every write, and a program cannot set it back. */
  ctimeMs: number;
  inode: number;
  hardLinked: boolean;
  target?: string;
  hash?: string;
  /** Whether it holds the path at which it was made. */
  isAnchored?: boolean;
  /** The content of a small text file. */
  text?: string;
}

/** Entries by their `/`-separated path. A folder comes before what it holds. */
export type Tree = Map<string, Entry>;

export interface Change {
  path: string;
  before?: Entry;
  after?: Entry;
}

const MAX_TEXT_BYTES = 2 ** 20;
const MAX_HELD_BYTES = 64 * 2 ** 20;
const OVERLAP_BYTES = 4096;
const chunk = Buffer.allocUnsafe(2 ** 20);

/** Synchronous calls are several times cheaper for small files, so long loops use them and pause now and then. */
export async function eachPaced<T>(
  items: Iterable<T>,
  visit: (item: T) => void,
  signal?: AbortSignal,
): Promise<void> {
  let pausedAt = performance.now();
  for (const item of items) {
    visit(item);
    if (performance.now() - pausedAt < 25) continue;
    await nextTurn();
    signal?.throwIfAborted();
    pausedAt = performance.now();
  }
}

export function readEntry(file: string): Entry | undefined {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const kind = stats.isFile()
    ? "file"
    : stats.isDirectory()
      ? "folder"
      : stats.isSymbolicLink()
        ? "link"
        : "special";
  const { size, mtimeMs, ctimeMs, ino: inode } = stats;
  const target = kind === "link" ? readlinkSync(file) : undefined;
  const hardLinked = kind === "file" && stats.nlink > 1;
  return {
    kind,
    mode: stats.mode & 0o777,
    size,
    mtimeMs,
    ctimeMs,
    inode,
    hardLinked,
    target,
    hash: undefined,
  };
}

interface ScanOptions {
  skip?: (path: string, entry: Entry) => boolean;
  /** Throws for what cannot be listed. Otherwise it counts as gone, which is how a damaged workspace should read. */
  strict?: boolean;
}

/** Everything below `root`, without following links and without reading any file. */
export async function scanTree(root: string, { skip, strict }: ScanOptions = {}): Promise<Tree> {
  const tree: Tree = new Map();
  const folders = [""];
  await eachPaced(folders, (folder) => {
    try {
      for (const name of readdirSync(`${root}/${folder}`)) {
        const path = folder + name;
        const entry = readEntry(`${root}/${path}`);
        if (!entry || skip?.(path, entry)) continue;
        tree.set(path, entry);
        if (entry.kind === "folder") folders.push(`${path}/`);
      }
    } catch (error) {
      if (strict) throw error;
    }
  });
  return tree;
}

/** A file's SHA-256. `inspect` sees all of its bytes, in pieces that overlap. */
export function hashFile(file: string, inspect?: (bytes: Buffer) => void): string {
  const hash = createHash("sha256");
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    for (let kept = 0; ; kept = OVERLAP_BYTES) {
      const end = kept + readSync(descriptor, chunk, kept, chunk.length - kept, null);
      hash.update(chunk.subarray(kept, end));
      inspect?.(chunk.subarray(0, end));
      if (end < chunk.length) return hash.digest("hex");
      chunk.copyWithin(0, end - OVERLAP_BYTES);
    }
  } catch {
    return "unreadable";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A small text file's content. Nothing for any other entry. */
export function readSmallText(file: string, entry: Entry | undefined): string | undefined {
  if (entry?.kind !== "file" || entry.size > MAX_TEXT_BYTES) return undefined;
  try {
    const bytes = readFileSync(file);
    return bytes.includes(0) ? undefined : bytes.toString();
  } catch {
    return undefined;
  }
}

/** Adds hashes and texts to a tree. They live in memory, where no agent can change them. */
export async function recordContents(
  root: string,
  tree: Tree,
  inspect?: (path: string, bytes: Buffer) => void,
): Promise<void> {
  let held = 0;
  await eachPaced(tree, ([path, entry]) => {
    if (entry.kind !== "file") return;
    entry.hash = hashFile(`${root}/${path}`, (bytes) => inspect?.(path, bytes));
    if (held > MAX_HELD_BYTES || isToolData(path)) return;
    entry.text = readSmallText(`${root}/${path}`, entry);
    held += entry.text?.length ?? 0;
  });
}

function isUntouched(before: Entry, after: Entry): boolean {
  if (before.kind !== after.kind || before.mode !== after.mode) return false;
  if (before.kind === "folder") return true;
  const sameTimes = before.ctimeMs === after.ctimeMs && before.mtimeMs === after.mtimeMs;
  return sameTimes && before.inode === after.inode && before.size === after.size;
}

/** The paths that were written to at all, even if they were put back. Untouched entries inherit their contents. */
export function touchedBetween(before: Tree, after: Tree): Change[] {
  const touched: Change[] = [];
  for (const [path, entry] of after) {
    const old = before.get(path);
    if (old && isUntouched(old, entry)) after.set(path, old);
    else touched.push({ path, before: old, after: entry });
  }
  for (const [path, old] of before) if (!after.has(path)) touched.push({ path, before: old });
  return touched;
}

export const isExecutable = (entry: Entry): boolean =>
  entry.kind === "file" && (entry.mode & 0o100) !== 0;

/** Whether a touched path differs in kind, content, link target or executable bit. */
export function differs(root: string, { path, before, after }: Change): boolean {
  if (!before || !after || before.kind !== after.kind) return true;
  if (after.kind !== "file") return before.target !== after.target;
  if (before.size !== after.size || isExecutable(before) !== isExecutable(after)) return true;
  after.hash ??= hashFile(`${root}/${path}`);
  return before.hash !== after.hash;
}
