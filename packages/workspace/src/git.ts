import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeFileError, type ProcessResult, supervise } from "@pickled/system/internal";
import { BuildFault } from "./build-fault.ts";
import { removePath } from "./files/copy.ts";
import type { Environment } from "./isolation/environment.ts";
import { outputTail } from "./isolation/launch.ts";
import type { Slot } from "./isolation/slots.ts";

interface GitPlace {
  slot: Slot;
  env: Environment;
  signal?: AbortSignal;
}

const SETTINGS = `[user]
name = Pickled
email = pickled@localhost
[core]
excludesFile = /dev/null
attributesFile = /dev/null
checkStat = minimal
trustctime = false
safecrlf = false
[gc]
auto = 0
[maintenance]
auto = false
`;

async function git({ slot, env, signal }: GitPlace, ...args: string[]): Promise<ProcessResult> {
  const result = await supervise({
    program: "git",
    args,
    cwd: slot.workspace,
    env,
    signal,
    timeoutMs: 600_000,
  });
  signal?.throwIfAborted();
  if (result.startError)
    throw new BuildFault("Builds need git, which could not be started. Install git.");
  return result;
}

async function mustGit(place: GitPlace, ...args: string[]): Promise<void> {
  const result = await git(place, ...args);
  if (result.exitCode === 0) return;
  const message = `The workspace could not be made a repository: git ${args[0]} failed. Check the fixture's files.`;
  throw new BuildFault(message, outputTail(result));
}

/** Makes the workspace a new repository with no commit, whatever it was before. */
export async function startRepository(place: GitPlace): Promise<void> {
  const folder = join(place.slot.workspace, ".git");
  removePath(folder);
  await mustGit(place, "init", "--quiet", "--template=", "--initial-branch=main");
  appendFileSync(join(folder, "config"), SETTINGS);
  for (const name of ["info", "hooks"]) mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(
    join(folder, "info/exclude"),
    "node_modules/\n.venv/\nsite-packages/\n__pycache__/\n.pytest_cache/\n",
  );
}

export async function commitAll(place: GitPlace): Promise<void> {
  // A nested repository with no commit cannot be added, and need not be.
  await git(place, "add", "--all", "--ignore-errors");
  await mustGit(place, "commit", "--quiet", "--allow-empty", "--message", "Start");
}

export function readPatch(file: string, label: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const why = describeFileError(error);
    throw new BuildFault(
      `The reference patch ${label} cannot be read: ${why}. Check referenceSolution.patch.`,
    );
  }
}

export async function applyPatch(place: GitPlace, patch: Buffer, label: string): Promise<void> {
  const file = join(place.slot.folder, "reference.patch");
  // Latin-1 keeps every byte. The second form is for a patch that an editor or a checkout has saved
  // again.
  const exact = patch.toString("latin1").replace(/^\xef\xbb\xbf/, "");
  const resaved = exact.replaceAll("\r\n", "\n").replace(/\n?$/, "\n");
  const isResaved = /^(diff|\+\+\+) .*\r$/m.test(exact);
  writeFileSync(file, isResaved || !exact.endsWith("\n") ? resaved : exact, "latin1");
  const result = await git(
    place,
    "apply",
    "--whitespace=nowarn",
    ...(isResaved ? ["--ignore-whitespace"] : []),
    file,
  );
  removePath(file);
  if (result.exitCode === 0) return;
  const fix = "Make it again with `git diff --relative` inside the fixture.";
  throw new BuildFault(`The reference patch ${label} does not apply. ${fix}`, outputTail(result));
}
