import { posix } from "node:path";
import { closestName } from "@pickled/system/internal";
import { getName, getParent, type PathSet } from "./path-set.ts";
import type { Repository } from "./repository.ts";

/** A name shared by more paths than this, such as `index.ts`, points at none of them. */
const MAX_NAMESAKES = 5;

const toStem = (name: string): string => posix.parse(name).name.toLowerCase().replace(/[-_ ]/g, "");

function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

function findMovedNamesake(paths: PathSet, missing: string): string | undefined {
  const lastTwo = missing.split("/").slice(-2).join("/");
  const namesakes = [lastTwo, getName(missing)]
    .map((tail) => paths.endingIn(tail))
    .find((found) => found.length > 0);
  if (namesakes === undefined || namesakes.length > MAX_NAMESAKES) return undefined;
  return namesakes.sort(
    (a, b) => sharedStart(b, missing) - sharedStart(a, missing) || a.length - b.length,
  )[0];
}

/**
 * The existing path that a missing one most likely means: git's rename, a respelling, a move, or a
 * slip.
 */
export async function findLikelyPath(
  repository: Repository,
  missing: string,
): Promise<string | undefined> {
  const { renamedTo, former } = await repository.history();
  const renamed = await renamedTo(missing);
  if (renamed !== undefined) return renamed;
  const folder = getParent(missing);
  const siblings = repository.paths.namesIn(folder);
  const beside = (name: string | undefined): string | undefined => name && posix.join(folder, name);
  return (
    beside(siblings.find((name) => toStem(name) === toStem(getName(missing)))) ??
    findMovedNamesake(repository.paths, missing) ??
    // A name that once existed is no slip of the hand.
    (former.has(missing) ? undefined : beside(findSlip(getName(missing), siblings)))
  );
}

/** Extensions are left out of the comparison: they would make all short names alike. */
function findSlip(name: string, siblings: string[]): string | undefined {
  const { name: stem, ext } = posix.parse(name);
  const stems = siblings
    .filter((other) => posix.extname(other) === ext)
    .map((other) => posix.parse(other).name);
  const closest = stem.length < 4 ? undefined : closestName(stem, stems);
  return closest && closest + ext;
}
