import { existsSync, realpathSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Project } from "@pickled/config";
import { InputError } from "@pickled/system";
import { supervise } from "@pickled/system/internal";

/** A commit's files, in a folder of their own. */
export interface Checkout {
  commit: string;
  /** The working tree's top folder, with links resolved. */
  root: string;
  /** The same folder at the commit. */
  copy: string;
  /** The absolute paths in the working tree whose earlier state the copy shows, be it absence. */
  versioned: Set<string>;
}

const SETTINGS = ["core.splitIndex", "core.sparseCheckout", "core.fsmonitor"];
const SUBMODULE = /^160000 (\w+) \d\t(.+)$/s;

type Git = (cwd: string, args: string[], fault: string, index?: string) => Promise<string>;

function createGit({ env }: Project, signal: AbortSignal | undefined): Git {
  // A hook sets these for its own repository and index.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...ambient } = env;
  return async (cwd, args, fault, index) => {
    const { exitCode, stdout, stderr, startError } = await supervise({
      program: "git",
      args: [...SETTINGS.flatMap((name) => ["-c", `${name}=false`]), ...args],
      cwd,
      env: { ...ambient, GIT_INDEX_FILE: index, GIT_LFS_SKIP_SMUDGE: "1" },
      maxOutputBytes: 2 ** 28,
      signal,
    });
    signal?.throwIfAborted();
    if (exitCode === 0) return stdout;
    const message = startError ? "`base` needs git, which is not on PATH. Install it." : fault;
    throw new InputError({ code: "bad-base", message, detail: stderr.trim() || undefined });
  };
}

/** Writes a commit's files through an index of its own, so that the repository stays as it is. */
async function copyCommit(git: Git, { commit, root, copy, versioned }: Checkout): Promise<void> {
  const fault = `Cannot copy the files of ${commit} to ${copy}. Check that the disk has room.`;
  await mkdir(join(copy, ".git"), { recursive: true });
  const index = join(copy, ".git", "index");
  await git(root, ["read-tree", commit], fault, index);
  await git(root, ["checkout-index", "--all", "--force", `--prefix=${copy}/`], fault, index);
  const today = await git(root, ["ls-files", "-z", "-co", "--exclude-standard"], fault);
  for (const path of today.split("\0")) versioned.add(join(root, path));

  for (const entry of (await git(root, ["ls-files", "-z", "--stage"], fault, index)).split("\0")) {
    const [, pinned, path] = SUBMODULE.exec(entry) ?? [];
    if (!pinned || !path || !existsSync(join(root, path, ".git"))) continue;
    const inner = { commit: pinned, root: join(root, path), copy: join(copy, path), versioned };
    // A shallow submodule may lack the commit. Its files then count as not versioned.
    await copyCommit(git, inner).catch(() => {});
  }
}

/** Lends `work` the files of a git ref. The working tree and the index are never touched. */
export async function withCheckout<Result>(
  { project, ref, signal }: { project: Project; ref: string; signal?: AbortSignal },
  work: (checkout: Checkout) => Promise<Result>,
): Promise<Result> {
  const git = createGit(project, signal);
  const outside = `\`base\` needs a git repository, and git finds none at ${project.dir}.`;
  const top = await git(project.dir, ["rev-parse", "--show-toplevel"], outside);
  const root = realpathSync(top.replace(/\n$/, ""));
  const unknown =
    `\`base\` "${ref}" names no commit here. Check the name, or fetch it: ` +
    "in GitHub Actions, give actions/checkout fetch-depth: 0.";
  const verify = ["rev-parse", "--quiet", "--verify", "--end-of-options", `${ref}^{commit}`];
  const commit = (await git(root, verify, unknown)).trim();
  const copy = realpathSync(await mkdtemp(join(tmpdir(), "pickled-base-")));
  try {
    const checkout = { commit, root, copy, versioned: new Set<string>() };
    await copyCommit(git, checkout);
    signal?.throwIfAborted();
    return await work(checkout);
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}
