import { appendFileSync, closeSync, fstatSync, fsyncSync, openSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, NotMeasuredError } from "@pickled/system";
import { describeFileError, takeLock, writeFileAtomic } from "@pickled/system/internal";
import { createJournalFolder, createRunFolder, PRIVATE_FILE, runFiles } from "./folders.ts";
import { JOURNAL_VERSION, type RunHeader, type RunOutline, type TrialRecord } from "./format.ts";
import { reserveSpace } from "./reserve.ts";

/** One sitting of a run. A failed write is a `NotMeasuredError`. */
export interface JournalWriter {
  header: RunHeader;
  writeOutline(outline: RunOutline): Promise<void>;
  /** Returns once the system has the line, so that it survives SIGKILL. */
  append(record: TrialRecord): void;
  close(ending: Pick<RunHeader, "durationMs" | "ended">): Promise<void>;
}

export interface OpenJournalOptions
  extends Pick<RunHeader, "kind" | "config" | "selection" | "trials" | "base"> {
  projectDir: string;
  /** The run to go on with. */
  resumed?: RunHeader;
}

/** Syncing each line would bound a run by the disk, so a power cut can cost this much. */
const SYNC_EVERY_MS = 1000;

const TURN_WAIT_MS = 30_000;

function explainUnwritable(projectDir: string, error: unknown): Error {
  if (error instanceof InputError && error.code === "run-in-progress") return error;
  const why = describeFileError((error as Error).cause ?? error);
  const message =
    `Cannot write the journal in ${join(projectDir, ".pickled")}: ${why}. ` +
    "No trial starts without it: free some space, or make that folder writable.";
  return new NotMeasuredError({ code: "journal-unwritable", message });
}

/**
 * Waits until no other run of this project is being opened, so that of two first resumes the second
 * finds the first. Returns the release.
 */
export async function awaitTurnToOpen(projectDir: string): Promise<() => void> {
  const refuse = (holder: string): Error =>
    new InputError({
      code: "run-in-progress",
      message: `Another run is starting, in ${holder}. Wait for it or stop it, then try again.`,
    });
  for (const deadline = Date.now() + TURN_WAIT_MS; ; await sleep(10 + Math.random() * 90)) {
    try {
      createJournalFolder(projectDir);
      return takeLock({ folder: join(projectDir, ".pickled"), refuse });
    } catch (error) {
      if (!(error instanceof InputError) || Date.now() > deadline)
        throw explainUnwritable(projectDir, error);
    }
  }
}

export async function openJournal({
  projectDir,
  resumed,
  ...run
}: OpenJournalOptions): Promise<JournalWriter> {
  const writeJson = (path: string, value: unknown): Promise<void> =>
    writeFileAtomic({ path, content: JSON.stringify(value), mode: PRIVATE_FILE }).catch((error) => {
      throw explainUnwritable(projectDir, error);
    });
  function guarded<Value>(work: () => Value): Value {
    try {
      return work();
    } catch (error) {
      throw explainUnwritable(projectDir, error);
    }
  }

  const openedAt = new Date().toISOString();
  const id = resumed?.id ?? guarded(() => createRunFolder(projectDir, openedAt));
  const files = runFiles(projectDir, id);
  const refuse = (holder: string): Error =>
    new InputError({
      code: "run-in-progress",
      message: `Run ${id} is still going, in ${holder}. Wait for it or stop it, then resume.`,
    });
  const releaseLock = guarded(() => takeLock({ folder: files.folder, refuse }));
  const header: RunHeader = {
    journalVersion: JOURNAL_VERSION,
    id,
    ...run,
    startedAt: resumed?.startedAt ?? openedAt,
    openedAt,
    durationMs: resumed?.durationMs ?? 0,
  };
  await writeJson(files.header, header);
  const descriptor = guarded(() => openSync(files.trials, "a", PRIVATE_FILE));
  // Ends a line that a kill left torn, so that it cannot swallow the next one.
  if (resumed) guarded(() => appendFileSync(descriptor, "\n"));
  let syncedAt = performance.now();
  let hasFailed = false;
  const releaseSpace = reserveSpace(files.folder);

  /** A line that fails is saved in the reserve, and its error still stops the run. */
  function appendLine(line: string): void {
    try {
      appendFileSync(descriptor, hasFailed ? `\n${line}` : line);
    } catch (error) {
      hasFailed = true;
      releaseSpace();
      appendFileSync(descriptor, `\n${line}`);
      throw error;
    }
  }

  return {
    header,
    writeOutline: (outline) => writeJson(files.outline, outline),
    append: (record) =>
      guarded(() => {
        appendLine(`${JSON.stringify(record)}\n`);
        if (fstatSync(descriptor).nlink === 0) throw new Error("it was removed during the run");
        if (performance.now() - syncedAt < SYNC_EVERY_MS) return;
        fsyncSync(descriptor);
        syncedAt = performance.now();
      }),
    async close(ending) {
      try {
        guarded(releaseSpace);
        guarded(() => fsyncSync(descriptor));
        await writeJson(files.header, { ...header, ...ending });
      } finally {
        closeSync(descriptor);
        guarded(releaseLock);
      }
    },
  };
}
