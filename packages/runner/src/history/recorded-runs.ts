import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { type Receipt, readReceipt, type TaskKind } from "@pickled/receipts";
import {
  buildReceipt,
  isRunActive,
  isRunId,
  listRunHeaders,
  RecordIndex,
  type RunHeader,
  readOutline,
  readRecords,
  removeRun,
} from "@pickled/receipts/journal";
import { InputError } from "@pickled/system";
import { badOption, checkWholeNumber } from "../options.ts";
import { isOfConfig, listSelectionFlags } from "./find-resumable.ts";

async function readRunReceipt(
  projectDir: string,
  { id, durationMs, ended }: RunHeader,
): Promise<Receipt | undefined> {
  const outline = await readOutline(projectDir, id);
  if (outline === undefined) return undefined;
  const records = new RecordIndex();
  for await (const record of readRecords(projectDir, id)) records.add(record);
  return buildReceipt({ outline, records, durationMs, stopped: ended?.status === "partial" });
}

/** The journal can be read even where the config no longer loads. */
function locateJournal(path: string): { projectDir: string; config?: string } {
  if (!existsSync(path))
    throw badOption(`${path} does not exist. Name the project's folder or its config file.`);
  return statSync(path).isFile()
    ? { projectDir: resolve(dirname(path)), config: basename(path) }
    : { projectDir: resolve(path) };
}

/** What `findReceipt` takes. */
export interface FindReceiptOptions {
  /** A receipt's path, a run's id, or `latest`. */
  name: string;
  /** The project's folder or, to keep `latest` to that file's runs, its config file. */
  path: string;
  /** Which runs `latest` may stand for. */
  accept?: (receipt: Receipt) => boolean;
}

export async function findReceipt(options: FindReceiptOptions): Promise<Receipt> {
  const { name: id, accept = () => true } = options;
  if (existsSync(id) || (id !== "latest" && !isRunId(id))) return readReceipt({ path: id });
  const { projectDir, config } = locateJournal(options.path);
  for (const header of await listRunHeaders(projectDir)) {
    if (id === "latest" ? !isOfConfig(header, config) : id !== header.id) continue;
    const receipt = await readRunReceipt(projectDir, header);
    if (receipt && (id !== "latest" || accept(receipt))) return receipt;
  }
  const message =
    id === "latest"
      ? `No run${config ? ` of ${config}` : ""} with results is recorded in ${projectDir}. Run "pickled check" first, or name the project's folder.`
      : `No run ${id} with results is recorded in ${projectDir}. "pickled runs" lists the runs.`;
  throw new InputError({ code: "run-not-found", message });
}

/** One line of `pickled runs`. */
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

export async function listRuns({ path }: { path: string }): Promise<RunListing[]> {
  const { projectDir } = locateJournal(path);
  const listings: RunListing[] = [];
  for (const header of await listRunHeaders(projectDir)) {
    const receipt = await readRunReceipt(projectDir, header);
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
      flags: listSelectionFlags(header.selection),
    });
  }
  return listings;
}

export async function pruneRuns({
  path,
  keep = 10,
}: {
  path: string;
  keep?: number;
}): Promise<string[]> {
  checkWholeNumber("keep", keep);
  const { projectDir } = locateJournal(path);
  const older = (await listRunHeaders(projectDir)).slice(keep).map(({ id }) => id);
  const removable = older.filter((id) => !isRunActive(projectDir, id));
  for (const id of removable) await removeRun(projectDir, id);
  return removable;
}
