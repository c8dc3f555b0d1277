import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeFileError } from "@pickled/system/internal";
import { AgentError } from "./agent-error.ts";
import { atExit } from "./at-exit.ts";

function makeFolder(): string {
  try {
    // The process id lets a later run tell that a killed one left this behind.
    return realpathSync(mkdtempSync(join(tmpdir(), `pickled-${process.pid}-agent-`)));
  } catch (error) {
    const message = `Cannot make a temporary folder: ${describeFileError(error)}. Point TMPDIR at a writable folder.`;
    throw new AgentError({ code: "temp-unwritable", message, cause: error });
  }
}

/** Lends `work` an empty folder that only this user can read, and removes it on every way out. */
export async function withPrivateFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeFolder();
  const remove = atExit(() => {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
    } catch {
      // A folder that will not go must not cost a paid answer.
    }
  });
  try {
    return await work(folder);
  } finally {
    remove();
  }
}
