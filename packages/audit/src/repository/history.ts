import { type ProcessResult, supervise } from "@pickled/system/internal";
import { PathSet } from "./path-set.ts";

const MAX_COMMITS = 10_000;
const MAX_RENAME_STEPS = 5;
const TIMEOUT_SECONDS = 60;

/** What git remembers of paths that are gone. */
export interface History {
  former: PathSet;
  /** Why less is known than a full clone would tell. */
  gap?: string;
  /** The existing path that git says a former file or folder became. */
  renamedTo(path: string): Promise<string | undefined>;
  /** What `file` held when a former file or folder was last there. Empty if git cannot tell. */
  readWhilePresent(path: string, file: string): Promise<string>;
}

export interface HistoryOptions {
  top: string;
  present: PathSet;
  env: Record<string, string | undefined>;
  signal?: AbortSignal;
}

async function git(
  { top, env, signal }: HistoryOptions,
  ...args: string[]
): Promise<ProcessResult> {
  const result = await supervise({
    program: "git",
    args,
    cwd: top,
    // Inside a git hook, variables such as GIT_DIR would name another repository. A partial clone
    // must not fetch.
    env: { PATH: env.PATH, HOME: env.HOME, SystemRoot: env.SystemRoot, GIT_NO_LAZY_FETCH: "1" },
    timeoutMs: TIMEOUT_SECONDS * 1000,
    maxOutputBytes: 2 ** 28,
    signal,
  });
  signal?.throwIfAborted();
  return result;
}

/**
 * The commit that removed each path which is not there today, the newest first. It is empty where
 * no plain commit did, as where a merge dropped it, or the removal is not yet committed.
 */
function findRemovals(log: string, present: PathSet): Map<string, string> {
  const commits = new Map<string, string>();
  let commit = "";
  for (const [, hash, status, name = ""] of log.matchAll(/\/(\w+)\0|([A-Z])\0([^\0]+)\0/g)) {
    const path = name.normalize();
    if (hash) commit = hash;
    else if (!present.has(path) && !commits.has(path))
      commits.set(path, status === "D" ? commit : "");
  }
  return commits;
}

function describeGap(log: ProcessResult, shallow: ProcessResult): string | undefined {
  if (log.startError) return "git is not installed";
  if (log.timedOut) return `git log took over ${TIMEOUT_SECONDS} s`;
  if (log.exitCode !== 0) return "there is no git history to read";
  return shallow.stdout.trim() === "true"
    ? "this is a shallow clone (`git fetch --unshallow` deepens it)"
    : undefined;
}

export async function readHistory(options: HistoryOptions): Promise<History> {
  const listing = "--root --no-renames --no-show-signature --name-status -z --format=/%H".split(
    " ",
  );
  const [log, shallow] = await Promise.all([
    git(options, "log", `--max-count=${MAX_COMMITS}`, "--relative", ...listing),
    git(options, "rev-parse", "--is-shallow-repository"),
  ]);
  const commits = findRemovals(log.stdout, options.present);
  const renamesByCommit = new Map<string, Map<string, string>>();

  async function renamesIn(commit: string): Promise<Map<string, string>> {
    const known = renamesByCommit.get(commit);
    if (known) return known;
    const flags = "-r -M --relative --no-rename-empty --diff-filter=R --name-status -z".split(" ");
    const { stdout } = await git(options, "diff-tree", "--no-commit-id", ...flags, commit);
    const pairs = stdout.normalize().matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g);
    const renames = new Map(Array.from(pairs, ([, from = "", to = ""]) => [from, to]));
    renamesByCommit.set(commit, renames);
    return renames;
  }

  async function fileRenamedTo(file: string): Promise<string | undefined> {
    let path: string | undefined = file;
    for (let step = 0; step < MAX_RENAME_STEPS && path !== undefined && commits.get(path); step++) {
      path = (await renamesIn(commits.get(path) as string)).get(path);
    }
    return path !== undefined && options.present.has(path) ? path : undefined;
  }

  const findFile = (path: string): string | undefined =>
    commits.has(path) ? path : [...commits.keys()].find((file) => file.startsWith(`${path}/`));

  async function renamedTo(path: string): Promise<string | undefined> {
    const inside = findFile(path);
    if (inside === undefined) return undefined;
    const tail = inside.slice(path.length);
    const moved = await fileRenamedTo(inside);
    return moved?.endsWith(tail) ? moved.slice(0, moved.length - tail.length) : undefined;
  }

  const texts = new Map<string, string | undefined>();

  async function readAt(revision: string, file: string): Promise<string | undefined> {
    const name = `${revision}:./${file}`;
    if (!texts.has(name)) {
      const { exitCode, stdout } = await git(options, "cat-file", "blob", name);
      texts.set(name, exitCode === 0 ? stdout : undefined);
    }
    return texts.get(name);
  }

  async function readWhilePresent(path: string, file: string): Promise<string> {
    const inside = findFile(path) ?? "";
    const removal = commits.get(inside);
    // A file that came with the removal itself was most likely written before it.
    if (removal) return (await readAt(`${removal}^`, file)) ?? (await readAt(removal, file)) ?? "";
    const isInHead = (await git(options, "cat-file", "-e", `HEAD:./${inside}`)).exitCode === 0;
    return (isInHead && (await readAt("HEAD", file))) || "";
  }

  const former = new PathSet(commits.keys());
  return { former, gap: describeGap(log, shallow), renamedTo, readWhilePresent };
}
