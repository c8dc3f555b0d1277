import { utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { VerifierCommand } from "@pickled/config";
import { BuildFault } from "./build-fault.ts";
import { layOver, removePath } from "./files/copy.ts";
import { isCache, isInstalled, isWithin, realPath } from "./files/paths.ts";
import {
  type Change,
  differs,
  eachPaced,
  hashFile,
  readEntry,
  scanTree,
  type Tree,
  touchedBetween,
} from "./files/tree.ts";
import type { Violation } from "./guard/guard.ts";
import { isCode } from "./guard/names.ts";
import type { BuildInputs } from "./inputs.ts";
import { runLine } from "./isolation/launch.ts";
import { describeEnding, type Workspace } from "./set-up.ts";
import type { CommandResult } from "./types.ts";

/** A workspace as it is now, and how it differs from its snapshot. */
export interface Inspection {
  tree: Tree;
  changes: Change[];
}

export async function inspect({ slot, snapshot }: Workspace): Promise<Inspection> {
  const tree = await scanTree(slot.workspace);
  const changes: Change[] = [];
  await eachPaced(touchedBetween(snapshot, tree), (change) => {
    if (differs(slot.workspace, change)) changes.push(change);
  });
  return { tree, changes };
}

/** A compiled test, in a cache or newer than its source, would run in place of that source. */
function dropBuildOutput({ slot, guard }: Workspace, { tree, changes }: Inspection): void {
  for (const { path, before, after } of changes) {
    if (!after) continue;
    const file = `${slot.workspace}/${path}`;
    if (isCache(path)) removePath(file);
    else if (before?.text !== undefined && isCode(path) && guard.isCompiledTest(path)) {
      removePath(file);
      writeFileSync(file, before.text, { mode: before.mode });
      utimesSync(file, before.mtimeMs / 1000, before.mtimeMs / 1000);
      tree.set(path, { ...before, ...readEntry(file), hash: before.hash });
    }
  }
}

/** Removes the agent's version of what a line is about to create. Earlier lines may need it. */
function dropProducts(
  { slot, guard }: Workspace,
  { tree, changes }: Inspection,
  run: string,
): void {
  for (const { path, after } of changes) {
    if (!after || guard.makerOf(path) !== run || (after.kind === "folder" && !isInstalled(path)))
      continue;
    // An earlier line ran the agent's code, which may have put a link on the way.
    const file = `${slot.workspace}/${path}`;
    if (isWithin(realPath(dirname(file)), realPath(slot.workspace))) removePath(file);
    tree.delete(path);
  }
}

async function layHiddenFiles({ hidden }: BuildInputs, root: string, tree: Tree): Promise<void> {
  if (!hidden) return;
  for (const [path, entry] of await layOver({
    from: hidden.root,
    to: root,
    entries: hidden.tree,
  })) {
    if (entry.kind === "file" && hashFile(`${root}/${path}`) !== entry.hash) {
      throw new BuildFault(
        `The hidden file ${path} was changed during the run. Check it, and run again.`,
      );
    }
    tree.set(path, entry);
  }
}

export interface Verification {
  commands: CommandResult[];
  /** The protected files that were written to while the commands ran. */
  disturbed: Violation[];
}

/** Lays the hidden files over the workspace and runs every verifier command. */
export async function verify(
  inputs: BuildInputs,
  workspace: Workspace,
  { tree, changes }: Inspection,
): Promise<Verification> {
  const { build, env, signal } = inputs;
  const { slot, guard } = workspace;
  dropBuildOutput(workspace, { tree, changes });
  await layHiddenFiles(inputs, slot.workspace, tree);

  const commands: CommandResult[] = [];
  for (const group of ["failToPass", "passToPass"] as const) {
    for (const { name, run, timeout } of build.verifier[group]) {
      dropProducts(workspace, { tree, changes }, run);
      const result = await runLine({ line: run, timeout, slot, env, signal });
      const { exitCode, timedOut, stdout, stderr, startError } = result;
      if (startError && startError !== "ENOENT") {
        throw new BuildFault(
          `The ${group} command "${name}" could not be started (${startError}). Run again.`,
        );
      }
      commands.push({
        group,
        name,
        run,
        exitCode,
        passed: exitCode === 0 && !timedOut,
        timedOut,
        stdout,
        stderr,
      });
    }
  }
  workspace.lastSeen = await scanTree(slot.workspace, { strict: true }).catch(() => undefined);
  const touched = touchedBetween(tree, workspace.lastSeen ?? (await scanTree(slot.workspace)));
  return { commands, disturbed: guard.checkVerification(slot.workspace, touched) };
}

/** `failToPass command "x" exited with code 1`. */
export function describeFailure({ build }: BuildInputs, command: CommandResult): string {
  const isSame = ({ name, run }: VerifierCommand): boolean =>
    name === command.name && run === command.run;
  const timeout = build.verifier[command.group].find(isSame)?.timeout ?? 0;
  return `${command.group} command "${command.name}" ${describeEnding(command, timeout)}`;
}
