import { posix } from "node:path";

export const getName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const getParent = (path: string): string =>
  path.slice(0, Math.max(0, path.lastIndexOf("/")));

/**
 * `path` from the top, with no slash at its end. The top itself is empty. Undefined where it leaves
 * the top.
 */
export function resolveFrom(folder: string, path: string): string | undefined {
  const joined = posix.join(folder, path).replace(/^\/+|\/+$/g, "");
  if (joined === ".." || joined.startsWith("../")) return undefined;
  return joined === "." ? "" : joined;
}

/** `folder` and each one above it, nearest first. */
export function listFoldersUp(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...listFoldersUp(getParent(folder))];
}

function append(lists: Map<string, string[]>, key: string, value: string): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Files and the folders above them, for look-up by whole path or by how a path ends. */
export class PathSet {
  readonly files = new Set<string>();
  readonly folders = new Set<string>([""]);
  private readonly byName = new Map<string, string[]>();
  private readonly byFolder = new Map<string, string[]>();

  constructor(files: Iterable<string>) {
    for (const file of files) {
      this.add(this.files, file);
      for (let folder = getParent(file); !this.folders.has(folder); folder = getParent(folder)) {
        this.add(this.folders, folder);
      }
    }
  }

  private add(set: Set<string>, path: string): void {
    set.add(path);
    append(this.byName, getName(path), path);
    append(this.byFolder, getParent(path), getName(path));
  }

  has(path: string): boolean {
    return this.files.has(path) || this.folders.has(path);
  }

  /** The paths whose last parts are exactly `tail`. */
  endingIn(tail: string): string[] {
    const ending = `/${tail}`;
    return (this.byName.get(getName(tail)) ?? []).filter(
      (path) => path === tail || path.endsWith(ending),
    );
  }

  find(fits: (path: string) => boolean): string | undefined {
    for (const set of [this.files, this.folders])
      for (const path of set) if (fits(path)) return path;
    return undefined;
  }

  namesIn(folder: string): string[] {
    return this.byFolder.get(folder) ?? [];
  }
}
