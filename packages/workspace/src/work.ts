import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isWithin, writeFileAtomic } from "@pickled/system/internal";
import { copyEntries, removePath } from "./files/copy.ts";
import { isCache } from "./files/paths.ts";
import {
  type Change,
  differs,
  type Entry,
  eachPaced,
  findTouched,
  readEntry,
  readSmallText,
} from "./files/tree.ts";
import type { Workspace } from "./set-up.ts";
import type { AgentOutcome } from "./types.ts";

/** What an agent or a reference changed, kept apart from the workspace in which it was done. */
export interface Work {
  /** The folder that holds the new content. */
  root: string;
  changes: Change[];
  /** The name of the slot that it was done in, which its files may hold. */
  madeIn: string;
  outcome: AgentOutcome;
  /** Whether the agent removed or replaced the workspace itself. */
  isLost: boolean;
}

/** The text that a change leaves, if it leaves one. */
export const readNewText = ({ root }: Work, { path, after }: Change): string | undefined =>
  readSmallText(join(root, path), after);

interface SavedWork extends Omit<Work, "root" | "changes"> {
  workVersion: 1;
  changes: [string, Entry | null][];
}

/**
 * Folders that a compiler tags as its cache, such as Cargo's `target`. A venv may bear the tag too.
 */
function listCaches(paths: string[]): string[] {
  const tagged = paths.filter((path) => path.endsWith("/CACHEDIR.TAG")).map(dirname);
  return tagged.filter((folder) => !paths.includes(`${folder}/pyvenv.cfg`));
}

/**
 * Copies the changes into `folder`. Once this returns, `loadWork` finds them there after any crash.
 */
export async function saveWork(
  workspace: Workspace,
  folder: string,
  outcome: AgentOutcome,
): Promise<Work> {
  const { slot, snapshot } = workspace;
  const isLost = readEntry(slot.workspace)?.kind !== "folder";
  const touched = isLost ? [] : await findTouched(slot.workspace, snapshot);
  workspace.touched = touched;
  const caches = listCaches([...snapshot.keys(), ...touched.map(({ path }) => path)]);
  const changes: Change[] = [];
  await eachPaced(touched, (change) => {
    const { path, after } = change;
    if (isCache(path) || after?.kind === "special" || caches.some((each) => isWithin(path, each)))
      return;
    if (differs(slot.workspace, change)) changes.push(change);
  });

  const root = join(folder, "files");
  removePath(folder);
  const entries = changes.flatMap(({ path, after }): [string, Entry][] =>
    after && after.kind !== "folder" && (after.kind === "link" || after.mode & 0o400)
      ? [[path, after]]
      : [],
  );
  for (const parent of new Set([".", ...entries.map(([path]) => dirname(path))]))
    mkdirSync(join(root, parent), { recursive: true, mode: 0o700 });
  await copyEntries({ from: slot.workspace, to: root, entries });
  const work = { madeIn: basename(slot.folder), outcome, isLost };
  const saved: SavedWork = {
    workVersion: 1,
    ...work,
    changes: changes.map(({ path, after }) => [path, after ?? null]),
  };
  await writeFileAtomic({
    path: join(folder, "work.json"),
    content: JSON.stringify(saved),
    mode: 0o600,
  });
  return { ...work, root, changes };
}

/** The work that was saved in `folder`, as changes to this workspace. */
export function loadWork({ snapshot }: Workspace, folder: string): Work | undefined {
  const file = join(folder, "work.json");
  if (!existsSync(file)) return undefined;
  const { changes, madeIn, outcome, isLost }: SavedWork = JSON.parse(readFileSync(file, "utf8"));
  return {
    root: join(folder, "files"),
    changes: changes.map(([path, after]) => ({
      path,
      before: snapshot.get(path),
      after: after ?? undefined,
    })),
    madeIn,
    outcome,
    isLost,
  };
}
