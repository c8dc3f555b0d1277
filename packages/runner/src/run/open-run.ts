import { basename } from "node:path";
import { openJournal, RecordIndex, readRecords } from "@pickled/receipts/journal";
import { InputError } from "@pickled/system";
import { findResumable, normalizeSelection } from "../history/find-resumable.ts";
import { requirePrices } from "../plan/costs.ts";
import { makePlan } from "../plan/make-plan.ts";
import { listAgents } from "../plan/outline.ts";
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
  const selection = normalizeSelection(options.selection ?? {});
  const config = basename(project.file);
  const resumed = options.resume
    ? await findResumable(project.dir, { kind, config, selection })
    : undefined;
  const trials = options.selection?.trials ?? resumed?.trials;
  const plan = makePlan({ ...options, selection: { ...options.selection, trials } });
  const cap = budget && {
    budget,
    prices: await requirePrices(options.project, listAgents(plan.selected)),
  };
  const sandbox =
    kind === "builds"
      ? await (await import("@pickled/workspace")).resolveSandbox({
          mode: options.sandbox ?? "auto",
          env: project.env,
        })
      : undefined;

  if (options.resume && !resumed) {
    emit({
      type: "notice",
      message: `No earlier run of the ${kind} in ${config} has these filters, seed and shard, so a new one starts.`,
    });
  }
  const journal = await openJournal({
    projectDir: project.dir,
    kind,
    config,
    selection,
    trials,
    resumed,
  });
  const records = new RecordIndex();
  try {
    if (resumed)
      for await (const record of readRecords(project.dir, resumed.id)) records.add(record);
  } catch (error) {
    await journal
      .close({ durationMs: journal.header.durationMs, ended: resumed?.ended })
      .catch(() => {});
    throw error;
  }
  const signal = options.signal ?? new AbortController().signal;
  const run = { options, plan, journal, records, cap, sandbox, redactor, emit, signal };
  chargeKnownSpend(run);
  return run;
}
