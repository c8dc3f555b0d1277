import type { Agent } from "@pickled/providers";
import { PickledError } from "@pickled/system";
import { countOf } from "@pickled/system/internal";
import type { RunStop } from "../types.ts";
import type { Bill } from "./budget.ts";
import type { TrialJob } from "./jobs.ts";
import type { Recorder } from "./recorder.ts";
import type { OpenRun } from "./run-state.ts";
import { schedule } from "./scheduler.ts";
import type { TrialResult, TrialRunner } from "./trial-runner.ts";

/** A build's verifier uses this machine's cores and ports; a question only waits. */
const DEFAULT_CONCURRENCY = { questions: 8, builds: 2 };

const dollars = (usd: number): string => `$${Number(usd.toPrecision(3))}`;

interface JobOptions {
  run: OpenRun;
  jobs: TrialJob[];
  trials: TrialRunner;
  recorder: Recorder;
  getAgent: (id: string) => Agent;
}

/** Runs the paid trials, and says why if some were left. */
export async function runJobs({
  run,
  jobs,
  trials,
  recorder,
  getAgent,
}: JobOptions): Promise<RunStop | undefined> {
  const { options, cap, emit, signal } = run;
  const dropSignal = options.kind === "questions" ? options.signal : signal;
  let left = jobs.length;
  let inFlight = 0;

  function announceWait(): void {
    if (dropSignal?.aborted || inFlight === 0) return;
    emit({ type: "finishing", trials: inFlight });
  }

  const unmetered = new Set<string>();
  function warnOfUnknownCost(agent: string): void {
    if (unmetered.has(agent)) return;
    unmetered.add(agent);
    const message = `Agent "${agent}" gave an answer of unknown cost. \`maxCostUsd\` counts an estimate for it, so the real spend can pass the cap.`;
    emit({ type: "warning", message });
  }

  async function measure({ slot: { cell }, given }: TrialJob): Promise<TrialResult | undefined> {
    try {
      return await trials.run({ cell, agent: getAgent(cell.agent.id), given });
    } catch (error) {
      // An interrupted trial is neither a verdict nor an error: it is still to be run.
      if (dropSignal?.aborted) return undefined;
      if (error instanceof PickledError) return trials.errored(error);
      const message = "Pickled hit a fault of its own. Please report it.";
      recorder.stop ??= { cause: "fault", message };
      return trials.errored({ message, detail: String(error) });
    }
  }

  async function runOne(job: TrialJob): Promise<Bill> {
    inFlight++;
    const result = await measure(job);
    inFlight--;
    if (result === undefined) return { costUsd: undefined, answered: false };
    left--;
    recorder.record(job.slot, result);
    emit({ type: "trial", task: job.slot.cell.task.id, ...job.slot.cell.outline.coord, result });
    const answered = result.status !== "error";
    if (cap && answered && !job.free && result.costUsd === undefined)
      warnOfUnknownCost(job.slot.cell.agent.id);
    return { costUsd: result.costUsd, answered };
  }

  signal.addEventListener("abort", announceWait);
  await schedule({
    jobs,
    concurrency: options.concurrency ?? DEFAULT_CONCURRENCY[options.kind],
    budget: cap?.budget,
    mayStart: () => !signal.aborted && recorder.stop === undefined,
    run: runOne,
  }).finally(() => signal.removeEventListener("abort", announceWait));

  if (recorder.stop?.cause === "fault") return recorder.stop;
  if (left === 0) {
    if (recorder.stop) emit({ type: "warning", message: recorder.stop.message });
    return undefined;
  }
  const notRun = `${countOf(left, "trial")} not run`;
  if (signal.aborted) return { cause: "interrupted", message: `Interrupted, with ${notRun}.` };
  if (recorder.stop || !cap) return recorder.stop;
  const { spentUsd, capUsd } = cap.budget;
  const message = `Stopped at \`maxCostUsd\`, with ${notRun}: ${dollars(spentUsd)} of ${dollars(capUsd)} is spent, and the next trial would not fit.`;
  return { cause: "max-cost", message };
}
