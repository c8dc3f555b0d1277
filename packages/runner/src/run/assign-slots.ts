import {
  fillFromOtherRuns,
  fillFromOwnRecords,
  type Slot,
  usableUnder,
} from "../history/earlier-answers.ts";
import type { RunCell } from "./cells.ts";
import { createJob, type TrialJob } from "./jobs.ts";
import type { Recorder } from "./recorder.ts";
import type { OpenRun } from "./run-state.ts";
import type { Failure, TrialRunner } from "./trial-runner.ts";

interface AssignOptions {
  run: OpenRun;
  cells: RunCell[];
  trials: TrialRunner;
  recorder: Recorder;
  agentFailures: Map<string, Failure>;
}

/** Settles every trial that costs nothing, from an earlier answer or as an error, and returns the rest as jobs. */
export async function assignSlots({
  run,
  cells,
  trials,
  recorder,
  agentFailures,
}: AssignOptions): Promise<TrialJob[]> {
  const { options, journal, records, emit } = run;
  const runId = journal.header.id;
  const slots = cells.flatMap((cell) =>
    Array.from({ length: cell.trials }, (_, index): Slot => ({ cell, index })),
  );
  const usable = usableUnder(options);
  fillFromOwnRecords(slots, records, usable);
  const ownSlots = new Set(slots.filter(({ earlier }) => earlier));
  if (options.reuse) {
    const sharded = options.selection?.shard !== undefined;
    await fillFromOtherRuns({ slots, projectDir: options.project.dir, runId, sharded, usable });
  }

  const jobs: TrialJob[] = [];
  const carried = { resumed: 0, reused: 0 };
  const announced = new Set<string>();
  for (const slot of slots) {
    const { cell, earlier } = slot;
    const veto = trials.veto(cell) ?? (cell.given ? undefined : cell.source?.failure);
    const failure = veto ?? (earlier ? undefined : agentFailures.get(cell.agent.id));
    if (failure) {
      recorder.record(slot, trials.errored(failure));
      if (!announced.has(failure.message))
        emit({ type: "blocked", message: failure.message, detail: failure.detail });
      announced.add(failure.message);
    } else if (earlier) {
      recorder.record(slot, trials.carry(cell, earlier.result), earlier);
      carried[ownSlots.has(slot) ? "resumed" : "reused"]++;
    } else if (cell.given) {
      jobs.push(createJob(run, slot, cell.given));
    }
  }
  emit({ type: "started", runId, kind: options.kind, toRun: jobs.length, ...carried });
  return jobs;
}
