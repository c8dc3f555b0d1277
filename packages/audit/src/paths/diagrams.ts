import type { CodeBlock } from "../markdown/parse.ts";
import { getName, getParent, resolveFrom } from "../repository/path-set.ts";
import type { Repository } from "../repository/repository.ts";

const BRANCHES = /^[\s│├└─┬┃┣┗━|`+\\-]*/;
const PLAIN_NAME = /^[\p{L}\p{M}\p{N}_.@+/-]+$/u;
const MIN_ENTRIES = 3;
/** The share of a diagram that must exist for it to be a picture of this repository. */
const MIN_SHARE = 0.6;

export interface DiagramEntry {
  ref: string;
  line: number;
  path: string;
  /** Its comment, and what introduces the diagram. */
  context: string;
}

/**
 * Each entry with the folders that it is drawn under. Below a placeholder, nothing is a real path.
 */
function readEntries({ line, lines, lead }: CodeBlock): DiagramEntry[] {
  const entries: DiagramEntry[] = [];
  const open: { column: number; path: string | undefined }[] = [];
  for (const [index, text] of lines.entries()) {
    const column = BRANCHES.exec(text)?.[0].length ?? 0;
    const [, ref = "", rest = ""] = /^(\S*)(.*)$/s.exec(text.slice(column)) ?? [];
    if (ref === "" || ref.startsWith("#")) continue;
    while ((open.at(-1)?.column ?? -1) >= column) open.pop();
    const parent = open.length === 0 ? "" : open.at(-1)?.path;
    // One space and then a word makes a sentence, or a name with a space in it.
    const isName = PLAIN_NAME.test(ref) && !ref.includes("...") && !/^ [\p{L}\p{N}]/u.test(rest);
    const path = parent !== undefined && isName ? resolveFrom(parent, ref.normalize()) : undefined;
    const isPlaceholderRoot = index === 0 && path === undefined;
    open.push({ column, path: isPlaceholderRoot ? "" : path });
    if (path) entries.push({ ref, line: line + index, path, context: `${lead} ${rest}` });
  }
  return entries;
}

/**
 * The ways to lay a diagram over the repository: from a base, or with its first line as a folder's
 * or the top's name.
 */
function listPlacings(
  repository: Repository,
  entries: DiagramEntry[],
  bases: string[],
): DiagramEntry[][] {
  const root = entries[0]?.path ?? "";
  const under = (base: string, list: DiagramEntry[]): DiagramEntry[] =>
    list.map((entry) => ({ ...entry, path: resolveFrom(base, entry.path) ?? "" }));
  const belowRoot = entries
    .slice(1)
    .map((entry) => ({ ...entry, path: entry.path.slice(root.length + 1) }));
  const hasOneRoot = entries.slice(1).every(({ path }) => path.startsWith(`${root}/`));
  const roots = hasOneRoot ? [...bases, ...repository.paths.endingIn(root)] : [];
  return [
    ...bases.map((base) => under(base, entries)),
    ...roots.map((base) => under(base, belowRoot)),
  ];
}

/** The missing entries of a folder diagram that is otherwise true of the repository. */
export function findMissingEntries(
  repository: Repository,
  block: CodeBlock,
  bases: string[],
): DiagramEntry[] {
  const entries = readEntries(block);
  const isDiagram =
    entries.some(({ ref }) => ref.endsWith("/")) || block.lines.some((text) => text.includes("──"));
  if (entries.length < MIN_ENTRIES || !isDiagram) return [];
  const { paths } = repository;
  const countPresent = (placing: DiagramEntry[]): number =>
    placing.filter(({ path }) => paths.has(path)).length;
  const [best = []] = listPlacings(repository, entries, bases).sort(
    (a, b) => countPresent(b) - countPresent(a),
  );
  const judged = best.filter(({ path }) => paths.folders.has(getParent(path)));
  if (countPresent(best) < Math.max(2, MIN_SHARE * judged.length)) return [];
  // Diagrams often leave out a level, so an entry counts as there if it is anywhere below its
  // parent.
  const isDeeper = (path: string): boolean =>
    paths.endingIn(getName(path)).some((other) => getParent(getParent(other)) === getParent(path));
  return judged.filter(
    ({ path }) => !repository.exists(path) && !repository.mayBeAbsent(path) && !isDeeper(path),
  );
}
