import { statSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { getCells, getRuns } from "../cells.ts";
import type { Receipt } from "../types.ts";
import { PRIVATE_FILE, runFiles } from "./folders.ts";
import type { RunHeader } from "./format.ts";
import { readRunReceipt } from "./to-receipt.ts";

/** A run's figures. They are kept in `tally.json`, so that a list of runs reads no trials. */
export interface RunTally {
  isComplete: boolean;
  measuredTrials: number;
  erroredTrials: number;
  plannedTrials?: number;
  /** Left out where no cell was measured. */
  score?: number;
  costUsd?: number;
}

/** Trials are only ever appended, and the outline changes only when the run is opened. */
function stampRun(projectDir: string, { id, ended }: RunHeader): string {
  const { outline, trials } = runFiles(projectDir, id);
  const sizes = [outline, trials].map((path) => statSync(path, { throwIfNoEntry: false })?.size);
  return JSON.stringify([ended?.status, ...sizes]);
}

function tallyReceipt(receipt: Receipt | undefined): RunTally {
  const results = receipt ? getCells(receipt).flatMap(getRuns) : [];
  const erroredTrials = results.filter(({ status }) => status === "error").length;
  return {
    isComplete: receipt?.status === "complete",
    measuredTrials: results.length - erroredTrials,
    erroredTrials,
    plannedTrials: receipt?.plan.shard?.executions ?? receipt?.plan.selectedExecutions,
    score: results.length > erroredTrials ? receipt?.summary.score : undefined,
    costUsd: receipt?.usage?.costUsd,
  };
}

/** Counts a run from its receipt, or else from its trials. The saved copy is only a cache. */
export async function saveTally(
  projectDir: string,
  header: RunHeader,
  receipt?: Receipt,
): Promise<RunTally> {
  const stamp = stampRun(projectDir, header);
  const tally = tallyReceipt(receipt ?? (await readRunReceipt(projectDir, header)));
  const content = JSON.stringify({ stamp, tally });
  await writeFile(runFiles(projectDir, header.id).tally, content, { mode: PRIVATE_FILE }).catch(
    () => {},
  );
  return tally;
}

export async function readTally(projectDir: string, header: RunHeader): Promise<RunTally> {
  const saved = await readFile(runFiles(projectDir, header.id).tally, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  return saved?.stamp === stampRun(projectDir, header)
    ? saved.tally
    : saveTally(projectDir, header);
}
