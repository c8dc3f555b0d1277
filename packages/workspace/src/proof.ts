import { BuildFault } from "./build-fault.ts";
import { describeChanges } from "./diff.ts";
import { applyPatch } from "./git.ts";
import { findUnrunnable } from "./guard/unrunnable.ts";
import type { BuildInputs } from "./inputs.ts";
import { outputTail } from "./isolation/launch.ts";
import type { Workspace } from "./set-up.ts";
import type { CommandResult, Proof } from "./types.ts";
import { describeFailure, inspect, type Verification, verify } from "./verify.ts";
import type { WorkspacePool } from "./workspace-pool.ts";

export interface ProofOutcome extends Pick<Proof, "status" | "reason"> {
  /** Protected paths that the verifier itself writes to, such as a script that it makes executable. */
  rewritten: Set<string>;
}

function requireBaseline(inputs: BuildInputs, command: CommandResult): void {
  const fault = (message: string): BuildFault => new BuildFault(message, outputTail(command));
  const failure = `The ${describeFailure(inputs, command)} on the untouched fixture`;
  if (command.timedOut)
    throw fault(`${failure}, which proves nothing. Make it end sooner, or raise verifier.timeout.`);
  if (command.group === "passToPass" && !command.passed)
    throw fault(`${failure}. Fix it, or move it to failToPass.`);
  if (command.group === "failToPass" && command.passed) {
    const fix = "Make it fail until the goal is met, or move it to passToPass.";
    throw fault(
      `The failToPass command "${command.name}" already passes on the untouched fixture. ${fix}`,
    );
  }
}

async function verifyReference(
  inputs: BuildInputs,
  workspace: Workspace,
  patch: Buffer,
): Promise<Verification> {
  const label = inputs.build.referenceSolution?.patch ?? "";
  await applyPatch({ ...inputs, slot: workspace.slot }, patch, label);
  const inspection = await inspect(workspace);
  const [violation] = workspace.guard.check(workspace.slot.workspace, inspection.changes);
  if (violation) {
    const fix = "Take that out of the patch, or list the file in verifier.allow.";
    throw new BuildFault(
      `The reference patch ${label} trips the guard: it ${violation.act}. ${fix}`,
    );
  }
  if (describeChanges(workspace, inspection.changes).changedFiles.length === 0) {
    throw new BuildFault(
      `The reference patch ${label} changes nothing. Make it again with \`git diff --relative\`.`,
    );
  }
  return verify(inputs, workspace, inspection);
}

/** Shows that the verifier tells done from not done. Throws `BuildFault` where it does not. */
export async function prove(inputs: BuildInputs, pool: WorkspacePool): Promise<ProofOutcome> {
  const untouched = await pool.take();
  const baseline = await verify(inputs, untouched, {
    tree: new Map(untouched.snapshot),
    changes: [],
  });
  const unrunnable = new Map<string, BuildFault>();
  for (const command of baseline.commands) {
    requireBaseline(inputs, command);
    const problem = command.passed ? undefined : findUnrunnable(inputs.build, untouched, command);
    if (problem === undefined) continue;
    const fix =
      "Fix that or, if the agent is to create it, name it in the goal or in verifier.allow.";
    const message = `The failToPass command "${command.name}" proves nothing: ${problem}. ${fix}`;
    unrunnable.set(command.run, new BuildFault(message, outputTail(command)));
  }
  pool.giveBack(untouched);
  const rewritten = new Set(baseline.disturbed.map(({ path }) => path));
  if (!inputs.patch) {
    for (const fault of unrunnable.values()) throw fault;
    const reason =
      "The verifier fails on the untouched fixture, but no referenceSolution shows that it can pass.";
    return { status: "unproven", reason, rewritten };
  }

  // A reference that clears a command has shown that whatever was missing is the agent's to create.
  const solved = await pool.take();
  const reference = await verifyReference(inputs, solved, inputs.patch);
  pool.giveBack(solved);
  const failed = reference.commands.find(({ passed }) => !passed);
  if (failed) {
    const message = `The ${describeFailure(inputs, failed)} with the reference applied. Fix the patch or the command.`;
    throw unrunnable.get(failed.run) ?? new BuildFault(message, outputTail(failed));
  }
  for (const { path } of reference.disturbed) rewritten.add(path);
  const reason = "The verifier fails on the untouched fixture and passes with the reference.";
  return { status: "proven", reason, rewritten };
}
