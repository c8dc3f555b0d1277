import { join } from "node:path";
import { explainFault } from "./build-fault.ts";
import { describeChanges } from "./diff.ts";
import { agentEnvironment } from "./isolation/environment.ts";
import { pnpmStoreSettings } from "./isolation/pnpm-store.ts";
import { runAsAgent } from "./isolation/ports.ts";
import { endStrays } from "./isolation/strays.ts";
import type { Workspace } from "./set-up.ts";
import type { AgentOutcome, AttemptOptions, AttemptResult } from "./types.ts";
import type { Arena, Held, Verdict } from "./verify-variant.ts";
import { verifyWork } from "./verify-work.ts";
import { loadWork, saveWork, type Work } from "./work.ts";

const NOTHING = { changedFiles: [], diff: "", commands: [] };

async function judge(arena: Arena, held: Held, work: Work): Promise<AttemptResult> {
  const { ranOutOf, deniedWrites } = work.outcome;
  const changes = describeChanges(held.workspace, work);
  const fail = (reason: string): Verdict => ({ commands: [], status: "failed", reason });
  let verdict: Verdict;
  if (work.isLost) verdict = fail("The agent removed or replaced its workspace.");
  else if (ranOutOf) verdict = fail(`The agent ran out of ${ranOutOf}.`);
  else if (changes.changedFiles.length === 0)
    verdict = fail("The agent changed nothing: the diff is empty.");
  else verdict = await verifyWork(arena, held, work);

  const denied = [...new Set(deniedWrites)].slice(0, 5).join(", ");
  if (verdict.status !== "failed" || !denied) return { ...changes, ...verdict };
  const excuse = `The agent CLI's own permissions denied a write to ${denied}, so this failure is not counted.`;
  return { ...changes, ...verdict, status: "error", reason: `${excuse} ${verdict.reason}` };
}

function runAgentIn(
  { inputs, confinement }: Arena,
  { slot }: Workspace,
  { runAgent }: AttemptOptions,
): Promise<AgentOutcome> {
  const start = confinement.createLauncher({ slot, role: "agent", hasNetwork: true });
  const store = pnpmStoreSettings(slot.workspace);
  return runAgent({
    cwd: slot.workspace,
    launch: (spec) => {
      const signal = AbortSignal.any(
        [inputs.signal, spec.signal].filter((each) => each !== undefined),
      );
      return start({ ...spec, env: { ...store, ...agentEnvironment(inputs, spec) }, signal });
    },
  }).finally(() => endStrays(slot));
}

/** One attempt, from a new workspace to its verdict. */
export async function runAttempt(arena: Arena, options: AttemptOptions): Promise<AttemptResult> {
  const { inputs, pool } = arena;
  const { signal } = inputs;
  const asError = (error: unknown): AttemptResult => {
    signal?.throwIfAborted();
    return { ...NOTHING, status: "error", ...explainFault(error) };
  };
  const own = await pool.take().catch(asError);
  if ("status" in own) return own;

  const held = { workspace: own };
  const scratch = pool.makeScratch();
  const folder = join(scratch.folder, "work");
  try {
    await options.workStore?.restore(folder);
    const saved = loadWork(own, folder);
    const outcome = saved?.outcome ?? (await runAsAgent(() => runAgentIn(arena, own, options)));
    const finish = async (): Promise<AttemptResult> => {
      const work = saved ?? (await saveWork(own, folder, outcome));
      if (!saved) await options.workStore?.save(folder);
      signal?.throwIfAborted();
      if (options.keepOnFailure && !saved) held.workspace = await pool.take();
      return judge(arena, held, work);
    };
    const result = { ...(await finish().catch(asError)), record: outcome.record };
    signal?.throwIfAborted();
    const kept = saved ? held.workspace : own;
    const keptAt =
      options.keepOnFailure && result.status !== "passed" ? pool.keep(kept) : undefined;
    for (const each of new Set([own, held.workspace])) pool.giveBack(each);
    return keptAt ? { ...result, keptAt } : result;
  } catch (error) {
    for (const each of [own, held.workspace]) pool.discard(each.slot);
    throw signal?.aborted ? signal.reason : error;
  } finally {
    pool.discard(scratch);
  }
}
