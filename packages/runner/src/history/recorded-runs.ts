import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { type Receipt, readReceipt, type TaskKind } from "@pickled/receipts";
import {
  isRunActive,
  isRunId,
  listRunHeaders,
  type RunTally,
  readRunReceipt,
  readTally,
  removeRun,
} from "@pickled/receipts/journal";
import { InputError } from "@pickled/system";
import { badOption, checkWholeNumber } from "../options.ts";
import { checkRunOutput } from "../output/receipt-file.ts";
import { isOfConfig, listSelectionFlags } from "./find-resumable.ts";
import { readComparison } from "./kept-comparison.ts";

/** The journal can be read even where the config no longer loads. */
export function locateJournal(path: string): { projectDir: string; config?: string } {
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
  /** Where its report is to go. A file that the project's runs read is refused. */
  output?: string;
  /** Which runs `latest` may stand for. */
  accept?: (receipt: Receipt) => boolean;
}

export async function findReceipt(options: FindReceiptOptions): Promise<Receipt> {
  const { name: id, output, accept = () => true } = options;
  if (output !== undefined) await checkRunOutput(output, {}, options.path);
  if (existsSync(id) || (id !== "latest" && !isRunId(id))) return readReceipt({ path: id });
  const { projectDir, config } = locateJournal(options.path);
  for (const header of await listRunHeaders(projectDir, { withBases: id !== "latest" })) {
    if (id === "latest" ? !isOfConfig(header, config) : id !== header.id) continue;
    const receipt = await readRunReceipt(projectDir, header);
    if (receipt && (id !== "latest" || accept(receipt)))
      return { ...receipt, ...(await readComparison(projectDir, header)) };
  }
  const message =
    id === "latest"
      ? `No run${config ? ` of ${config}` : ""} with results is recorded in ${projectDir}. ` +
        'Run "pickled check" first, or name the project\'s folder.'
      : `No run ${id} with results is recorded in ${projectDir}. "pickled runs" lists the runs.`;
  throw new InputError({ code: "run-not-found", message });
}

/** One line of `pickled runs`. */
export interface RunListing extends Omit<RunTally, "isComplete"> {
  id: string;
  kind: TaskKind;
  startedAt: string;
  status: "running" | "partial" | "complete";
  /** The commit whose sources it used, where it is the other side of `--base`. */
  base?: string;
  /** What `--resume` needs beside it to find this run. */
  flags: string[];
}

export async function listRuns({ path }: { path: string }): Promise<RunListing[]> {
  const { projectDir } = locateJournal(path);
  const listings: RunListing[] = [];
  for (const header of await listRunHeaders(projectDir, { withBases: true })) {
    const { id, kind, startedAt, selection, base } = header;
    const { isComplete, ...figures } = await readTally(projectDir, header);
    const status = isRunActive(projectDir, id) ? "running" : isComplete ? "complete" : "partial";
    listings.push({
      id,
      kind,
      startedAt,
      status,
      ...figures,
      base,
      flags: listSelectionFlags(selection),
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
  const headers = await listRunHeaders(projectDir, { withBases: true });
  // The other side of `--base` starts after its run, and stays or goes with it.
  const oldestKept = headers
    .filter(({ base }) => base === undefined)
    .slice(0, keep)
    .at(-1);
  const older = headers.slice(oldestKept ? headers.indexOf(oldestKept) + 1 : 0).map(({ id }) => id);
  const removable = older.filter((id) => !isRunActive(projectDir, id));
  for (const id of removable) await removeRun(projectDir, id);
  return removable;
}
