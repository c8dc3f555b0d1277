import { pattern } from "../pattern.ts";
import { splitPath } from "./role.ts";

/** A version anywhere in a folder's name: `v2`, `3.x`, `version-v1.x`, `docs-v2`, `acme-1.4`. */
const FOLDER_VERSION = pattern()`(?:^|-)(?:version-v?|v|(?=\d+(?:\.\d|\.?x)))(\d+)(?:\.(\d+)|\.?x)?
  (?:\.[\dx]+)*(?=-|$)`;

/** The files that stand under a version, such as `v2/`, beside a later or an unversioned copy. */
export function findOldVersions(files: readonly string[]): Set<string> {
  const all = new Set(files.map((file) => splitPath(file).join("/")));
  const newest = new Map<string, number>();
  const copied = new Set<string>();
  const versioned = files.flatMap((file) => {
    const names = splitPath(file);
    const at = names.findIndex((name) => FOLDER_VERSION.test(name));
    const found = FOLDER_VERSION.exec(names[at] ?? "");
    // `setup-v2.md` beside `setup.md` may well be the newer page.
    if (!found || (at === names.length - 1 && found[0] !== found.input)) return [];
    const version = Number(found[1]) * 1000 + (Number(found[2]) || 0);
    const rest = found.input.replace(found[0], "").replace(/^-/, "");
    const family = [...names.slice(0, at), rest].join("/");
    newest.set(family, Math.max(version, newest.get(family) ?? 0));
    // Docusaurus keeps the copies of `docs/` in `versioned_docs/`.
    const unversioned = names
      .toSpliced(at, 1, ...(rest ? [rest] : []))
      .map((name) => name.replace(/^versioned-/, ""));
    if (all.has(unversioned.join("/")) && !/^index$/.test(names.at(-1) ?? "")) copied.add(family);
    return [{ file, family, version }];
  });
  return new Set(
    versioned
      .filter(({ family, version }) => copied.has(family) || version < (newest.get(family) ?? 0))
      .map(({ file }) => file),
  );
}

/** The first of a file's folders that names a version, and the path down to it. */
export function findVersionFolder(file: string): string | undefined {
  const folders = splitPath(file).slice(0, -1);
  const at = folders.findIndex((name) => FOLDER_VERSION.test(name));
  return at < 0 ? undefined : folders.slice(0, at + 1).join("/");
}
