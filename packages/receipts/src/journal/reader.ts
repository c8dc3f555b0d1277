import { createReadStream } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { InputError } from "@pickled/system";
import { describeFileError, getErrno, isLocked, tryJson } from "@pickled/system/internal";
import { isRunId, runFiles, runsFolder } from "./folders.ts";
import { JOURNAL_VERSION, type RunHeader, type RunOutline, type TrialRecord } from "./format.ts";

/** What cannot be read may hold answers. To take it for empty would pay for them again. */
function allowOnlyAbsence(path: string, error: unknown): undefined {
  if (getErrno(error) === "ENOENT" || getErrno(error) === "ENOTDIR") return undefined;
  const message =
    `Cannot read the journal at ${path}: ${describeFileError(error)}. Make it readable, ` +
    "or remove it.";
  throw new InputError({ code: "journal-unreadable", message });
}

async function readJson<Value>(path: string): Promise<Value | undefined> {
  const text = await readFile(path, "utf8").catch((error) => allowOnlyAbsence(path, error));
  return (tryJson(text ?? "") ?? undefined) as Value | undefined;
}

/** Newer versions of `readline` also end a line at U+2028, which JSON leaves in an answer. */
async function* readLines(path: string): AsyncGenerator<string> {
  let rest = "";
  try {
    for await (const chunk of createReadStream(path, "utf8") as AsyncIterable<string>) {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } catch (error) {
    allowOnlyAbsence(path, error);
  }
  yield rest;
}

/** The last started or resumed first. The other sides of `--base` come only when asked for. */
export async function listRunHeaders(
  projectDir: string,
  { withBases = false } = {},
): Promise<RunHeader[]> {
  const headers: RunHeader[] = [];
  const folder = runsFolder(projectDir);
  const names = (await readdir(folder).catch((error) => allowOnlyAbsence(folder, error))) ?? [];
  for (const id of names.filter(isRunId)) {
    // A run that was killed before its header was written holds nothing.
    const header = await readJson<RunHeader>(runFiles(projectDir, id).header);
    if (header === undefined) continue;
    if (header.journalVersion > JOURNAL_VERSION) {
      const message =
        `Run ${id} in ${folder} has journal version ${header.journalVersion}, ` +
        `and this Pickled reads up to ${JOURNAL_VERSION}. Upgrade Pickled.`;
      throw new InputError({ code: "journal-too-new", message });
    }
    if (header.openedAt && header.selection && (withBases || !header.base))
      headers.push({ ...header, id });
  }
  return headers.sort((left, right) => (left.openedAt < right.openedAt ? 1 : -1));
}

/** Nothing where the run ended before its first trial could start. */
export function readOutline(projectDir: string, id: string): Promise<RunOutline | undefined> {
  return readJson<RunOutline>(runFiles(projectDir, id).outline);
}

/** In the order written. A torn line is passed over, so its trial counts as missing. */
export async function* readRecords(projectDir: string, id: string): AsyncGenerator<TrialRecord> {
  for await (const line of readLines(runFiles(projectDir, id).trials)) {
    const record = tryJson(line) as TrialRecord | undefined;
    if (record?.answerId && record.result?.status) yield record;
  }
}

export function isRunActive(projectDir: string, id: string): boolean {
  return isLocked(runFiles(projectDir, id).folder);
}

export function removeRun(projectDir: string, id: string): Promise<void> {
  return rm(runFiles(projectDir, id).folder, { recursive: true, force: true });
}
