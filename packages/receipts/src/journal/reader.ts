import { createReadStream, existsSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { InputError } from "@pickled/system";
import { isRunId, runFiles, runsFolder } from "./folders.ts";
import { JOURNAL_VERSION, type RunHeader, type RunOutline, type TrialRecord } from "./format.ts";
import { lockHolders } from "./lock.ts";

function parseOrNothing<Value>(json: string): Value | undefined {
  try {
    return JSON.parse(json) ?? undefined;
  } catch {
    return undefined;
  }
}

const readJson = async <Value>(path: string): Promise<Value | undefined> =>
  parseOrNothing<Value>(await readFile(path, "utf8").catch(() => ""));

/** The project's runs, the most recently started or resumed first. */
export async function listRunHeaders(projectDir: string): Promise<RunHeader[]> {
  const headers: RunHeader[] = [];
  for (const id of (await readdir(runsFolder(projectDir)).catch(() => [])).filter(isRunId)) {
    // A run that was killed before its header was written holds nothing.
    const header = await readJson<RunHeader>(runFiles(projectDir, id).header);
    if (header === undefined) continue;
    if (header.journalVersion > JOURNAL_VERSION) {
      const message = `Run ${id} in ${runsFolder(projectDir)} has journal version ${header.journalVersion}, and this Pickled reads up to ${JOURNAL_VERSION}. Upgrade Pickled.`;
      throw new InputError({ code: "journal-too-new", message });
    }
    if (header.openedAt && header.selection) headers.push({ ...header, id });
  }
  return headers.sort((left, right) => (left.openedAt < right.openedAt ? 1 : -1));
}

/** Nothing where the run ended before its first trial could start. */
export function readOutline(projectDir: string, id: string): Promise<RunOutline | undefined> {
  return readJson<RunOutline>(runFiles(projectDir, id).outline);
}

/** A run's records in the order written. A torn line is passed over, so its trial counts as missing. */
export async function* readRecords(projectDir: string, id: string): AsyncGenerator<TrialRecord> {
  const { trials } = runFiles(projectDir, id);
  if (!existsSync(trials)) return;
  for await (const line of createInterface({ input: createReadStream(trials), crlfDelay: Infinity })) {
    const record = parseOrNothing<TrialRecord>(line);
    if (record?.answerId && record.result?.status) yield record;
  }
}

export function isRunActive(projectDir: string, id: string): boolean {
  return lockHolders(runFiles(projectDir, id).folder).length > 0;
}

export function removeRun(projectDir: string, id: string): Promise<void> {
  return rm(runFiles(projectDir, id).folder, { recursive: true, force: true });
}
