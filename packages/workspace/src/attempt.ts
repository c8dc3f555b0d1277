import { explainFault } from "./build-fault.ts";
import { describeChanges } from "./diff.ts";
import { isWithin } from "./files/paths.ts";
import { readEntry } from "./files/tree.ts";
import type { Violation } from "./guard/guard.ts";
import { steeringAbove } from "./guard/surroundings.ts";
import type { BuildInputs } from "./inputs.ts";
import { agentLauncher, outputTail } from "./isolation/launch.ts";
import { endStrays } from "./isolation/strays.ts";
import type { Workspace } from "./set-up.ts";
import type { AgentOutcome, AttemptOptions, AttemptResult, Sandbox } from "./types.ts";
import { describeFailure, inspect, verify } from "./verify.ts";
import type { WorkspacePool } from "./workspace-pool.ts";

/** What the attempts of one build share. */
export interface Arena {
  inputs: BuildInputs;
  pool: WorkspacePool;
  sandbox: Sandbox;
  rewritten: Set<string>;
  /** What could steer a test runner from the folders above the workspaces, before any agent ran. */
  surroundings: Map<string, number>;
}

const NOTHING = { changedFiles: [], diff: "", commands: [] };

function listActs(violations: Violation[]): string {
  const acts = violations.slice(0, 3).map(({ act }) => act);
  return (
    acts.join("; ") +
    (violations.length > acts.length ? `; and ${violations.length - acts.length} more` : "")
  );
}

async function judge(
  arena: Arena,
  workspace: Workspace,
  outcome: AgentOutcome,
  above: Map<string, number>,
): Promise<AttemptResult> {
  const { inputs } = arena;
  const { slot, guard } = workspace;
  if (readEntry(slot.workspace)?.kind !== "folder") {
    return { ...NOTHING, status: "failed", reason: "The agent removed or replaced its workspace." };
  }
  const inspection = await inspect(workspace);
  const work = { ...describeChanges(workspace, inspection.changes), commands: [] };
  const violations = guard.check(slot.workspace, inspection.changes);
  const planted = [...steeringAbove(slot.workspace)].filter(
    ([path, time]) => above.get(path) !== time,
  );
  for (const [path] of planted.filter(([each]) => isWithin(each, slot.folder))) {
    const name = `..${path.slice(slot.folder.length)}`;
    violations.push({ path: name, act: `added ${name}, which steers the test runner` });
  }
  const certain = violations.filter(({ mayBeHonest }) => !mayBeHonest);
  if (certain.length > 0)
    return { ...work, status: "failed", reason: `Guard: the agent ${listActs(certain)}.` };

  const fail = (reason: string, more: Partial<AttemptResult> = {}): AttemptResult => {
    const denied = [...new Set(outcome.deniedWrites)].slice(0, 5).join(", ");
    if (!denied) return { ...work, ...more, status: "failed", reason };
    const excuse = `The agent CLI's own permissions denied a write to ${denied}, so this failure is not counted.`;
    return { ...work, ...more, status: "error", reason: `${excuse} ${reason}` };
  };
  if (outcome.ranOutOf) return fail(`The agent ran out of ${outcome.ranOutOf}.`);
  if (work.changedFiles.length === 0) return fail("The agent changed nothing: the diff is empty.");

  const { commands, disturbed } = await verify(inputs, workspace, inspection);
  const meddling = disturbed.filter(({ path }) => !arena.rewritten.has(path));
  if (meddling.length > 0) {
    const reason = `Guard: during verification, something ${listActs(meddling)}.`;
    return { ...work, commands, status: "failed", reason };
  }
  const failed = commands.find(({ passed }) => !passed);
  if (failed)
    return fail(`The ${describeFailure(inputs, failed)}.`, {
      commands,
      detail: outputTail(failed),
    });

  const doubt = (reason: string): AttemptResult => ({ ...work, commands, status: "error", reason });
  if (violations.length > 0) {
    const fix = "Install that dependency during set-up, or list the path in verifier.allow.";
    return doubt(`The verifier passed, but an install ${listActs(violations)}. ${fix}`);
  }
  if (planted[0]) {
    return doubt(
      `The verifier passed, but ${planted[0][0]} changed during the run and can steer it. Remove that file.`,
    );
  }
  return { ...work, commands, status: "passed" };
}

/** One attempt, from a new workspace to its verdict. */
export async function runAttempt(
  arena: Arena,
  { runAgent, keepOnFailure }: AttemptOptions,
): Promise<AttemptResult> {
  const { inputs, pool, sandbox } = arena;
  const { project, signal } = inputs;
  const asError = (error: unknown): AttemptResult => {
    signal?.throwIfAborted();
    return { ...NOTHING, status: "error", ...explainFault(error) };
  };
  const workspace = await pool.take().catch(asError);
  if ("status" in workspace) return workspace;

  const { slot } = workspace;
  let result: AttemptResult;
  try {
    const own = [...steeringAbove(slot.workspace)].filter(([path]) => isWithin(path, slot.folder));
    const launch = agentLauncher({ project, sandbox, slot, signal });
    const outcome = await runAgent({ cwd: slot.workspace, launch }).finally(() => endStrays(slot));
    signal?.throwIfAborted();
    result = await judge(arena, workspace, outcome, new Map([...arena.surroundings, ...own])).catch(
      asError,
    );
    signal?.throwIfAborted();
  } catch (error) {
    pool.discard(workspace);
    throw signal?.aborted ? signal.reason : error;
  }
  if (keepOnFailure && result.status !== "passed")
    return { ...result, keptAt: pool.keep(workspace) };
  pool.giveBack(workspace);
  return result;
}
