import type { Receipt, TaskKind } from "@pickled/receipts";
import {
  isRunActive,
  listRunHeaders,
  RecordIndex,
  type RunHeader,
  readOutline,
  readRecords,
  receiptOfJournal,
  removeRun,
} from "@pickled/receipts/journal";
import { InputError } from "@pickled/system";
import { isOfConfig, selectionFlags } from "./find-resumable.ts";

async function receiptOfRun(
  projectDir: string,
  { id, durationMs, ended }: RunHeader,
): Promise<Receipt | undefined> {
  const outline = await readOutline(projectDir, id);
  if (outline === undefined) return undefined;
  const records = new RecordIndex();
  for await (const record of readRecords(projectDir, id)) records.add(record);
  return receiptOfJournal({ outline, records, durationMs, stopped: ended?.status === "partial" });
}

export interface ReadRunOptions {
  projectDir: string;
  /** A run's id, or `latest`. */
  id: string;
  /** Keeps `latest` to the runs of the config file of this name. */
  config?: string;
  /** Which runs `latest` may stand for. */
  accept?: (receipt: Receipt) => boolean;
}

/** A recorded run's verbose receipt. */
export async function readRun({
  projectDir,
  id,
  config,
  accept = () => true,
}: ReadRunOptions): Promise<Receipt> {
  for (const header of await listRunHeaders(projectDir)) {
    if (id === "latest" ? !isOfConfig(header, config) : id !== header.id) continue;
    const receipt = await receiptOfRun(projectDir, header);
    if (receipt && (id !== "latest" || accept(receipt))) return receipt;
  }
  const message =
    id === "latest"
      ? `No run${config ? ` of ${config}` : ""} with results is recorded in ${projectDir}. Run "pickled check" first, or name the project's folder.`
      : `No run ${id} with results is recorded in ${projectDir}. "pickled runs" lists the runs.`;
  throw new InputError({ code: "run-not-found", message });
}

export interface RunListing {
  id: string;
  kind: TaskKind;
  startedAt: string;
  status: "running" | "partial" | "complete";
  measuredTrials: number;
  erroredTrials: number;
  plannedTrials?: number;
  /** Left out where no cell was measured. */
  score?: number;
  costUsd?: number;
  /** What `--resume` needs beside it to find this run. */
  flags: string[];
}

export async function listRuns(projectDir: string): Promise<RunListing[]> {
  const listings: RunListing[] = [];
  for (const header of await listRunHeaders(projectDir)) {
    const receipt = await receiptOfRun(projectDir, header);
    const results = [
      ...(receipt?.questions ?? []).flatMap(({ cells }) => cells.flatMap(({ trials }) => trials)),
      ...(receipt?.builds ?? []).flatMap(({ cells }) => cells.flatMap(({ attempts }) => attempts)),
    ];
    const erroredTrials = results.filter(({ status }) => status === "error").length;
    const ending = receipt?.status === "complete" ? "complete" : "partial";
    listings.push({
      id: header.id,
      kind: header.kind,
      startedAt: header.startedAt,
      status: isRunActive(projectDir, header.id) ? "running" : ending,
      measuredTrials: results.length - erroredTrials,
      erroredTrials,
      plannedTrials: receipt?.plan.shard?.executions ?? receipt?.plan.selectedExecutions,
      score: results.length > erroredTrials ? receipt?.summary.score : undefined,
      costUsd: receipt?.usage?.costUsd,
      flags: selectionFlags(header.selection),
    });
  }
  return listings;
}

/** Removes all but the newest `keep` runs, never one that is still going. Returns the ids removed. */
export async function pruneRuns(projectDir: string, keep: number): Promise<string[]> {
  const older = (await listRunHeaders(projectDir)).slice(keep).map(({ id }) => id);
  const removable = older.filter((id) => !isRunActive(projectDir, id));
  for (const id of removable) await removeRun(projectDir, id);
  return removable;
}
