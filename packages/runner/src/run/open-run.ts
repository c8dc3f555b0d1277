import { setMaxListeners } from "node:events";
import { basename } from "node:path";
import {
  awaitTurnToOpen,
  type JournalWriter,
  openJournal,
  type RunHeader,
  readOutline,
  readRecordIndex,
} from "@pickled/receipts/journal";
import { InputError } from "@pickled/system";
import {
  describeUnfinished,
  findResumable,
  normalizeSelection,
} from "../history/find-resumable.ts";
import { hashAgentInputs } from "../plan/agent-inputs.ts";
import { requirePrices } from "../plan/costs.ts";
import { makePlan } from "../plan/make-plan.ts";
import { listAgents } from "../plan/outline.ts";
import { takeShard } from "../plan/shards.ts";
import { createProjectRedactor, createSafeEmitter } from "../redactor.ts";
import type { RunOptions } from "../types.ts";
import { Budget } from "./budget.ts";
import { chargeKnownSpend } from "./earlier-spend.ts";
import type { OpenRun } from "./run-state.ts";

/** This shard's share of `--max-cost`. */
export function createBudget({
  maxCostUsd,
  selection,
}: Pick<RunOptions, "maxCostUsd" | "selection">): Budget | undefined {
  return maxCostUsd === undefined
    ? undefined
    : new Budget(maxCostUsd / (selection?.shard?.count ?? 1));
}

export async function openRun(
  options: RunOptions,
  budget = createBudget(options),
): Promise<OpenRun> {
  const { project, kind } = options;
  if (project.config[kind].length === 0) {
    const other = kind === "questions" ? "build" : "check";
    const message = `${project.file} declares no ${kind}. Add one under "${kind}:", or run "pickled ${other}".`;
    throw new InputError({ code: "no-tasks", message });
  }
  const redactor = createProjectRedactor(project);
  const emit = createSafeEmitter(redactor, options.onEvent);
  const config = basename(project.file);
  const wanted = { kind, config, selection: normalizeSelection(options.selection ?? {}) };
  const findResumed = async (): Promise<RunHeader | undefined> =>
    options.resume ? findResumable(project, wanted) : undefined;
  const earlier = await findResumed();
  const { shard, trials = earlier?.trials } = options.selection ?? {};
  const plan = await takeShard({
    project,
    plan: makePlan({ ...options, selection: { ...options.selection, trials } }),
    shard,
    outline: shard && earlier && (await readOutline(project.dir, earlier.id)),
  });
  const cap = budget && { budget, prices: await requirePrices(project, listAgents(plan.selected)) };
  const inputsHashes = new Map<string, string | undefined>();
  for (const agent of listAgents(plan.cells))
    inputsHashes.set(agent.id, await hashAgentInputs(project, agent));
  const mode = options.sandbox ?? "auto";
  const sandbox =
    kind === "builds"
      ? await (await import("@pickled/workspace")).resolveSandbox({ mode, env: project.env })
      : undefined;
  if (!options.resume && !options.reuse) {
    // A fresh run needs nothing of the earlier ones, so it starts even where they cannot be read.
    const message = await describeUnfinished(project, wanted).catch(() => undefined);
    if (message) emit({ type: "warning", message });
  }

  const endTurn = await awaitTurnToOpen(project.dir);
  let resumed: RunHeader | undefined;
  let journal: JournalWriter;
  try {
    resumed = await findResumed();
    journal = await openJournal({ projectDir: project.dir, ...wanted, trials, resumed });
  } finally {
    endTurn();
  }
  if (options.resume && !resumed) {
    const message = `No earlier run of the ${kind} in ${config} has these filters, seed and shard, so a new one starts.`;
    emit({ type: "notice", message });
  }
  const records = await readRecordIndex(project.dir, journal.header.id).catch(async (error) => {
    await journal
      .close({ durationMs: journal.header.durationMs, ended: resumed?.ended })
      .catch(() => {});
    throw error;
  });
  const signal = AbortSignal.any([options.signal ?? [], options.stopSignal ?? []].flat());
  setMaxListeners(0, signal);
  const run = {
    options,
    plan,
    journal,
    records,
    cap,
    sandbox,
    inputsHashes,
    redactor,
    emit,
    signal,
  };
  chargeKnownSpend(run);
  return run;
}
