import { existsSync } from "node:fs";
import { readdir, readFile, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { getMessage } from "@pickled/system/internal";
import { parseStored, readIfPresent, STORED_VERSION } from "../stored.ts";
import { makePrivateFolder, writeDurably } from "./data-folder.ts";

/** A run that was accepted and has not ended. */
export interface QueuedRun {
  id: string;
  keyId: string;
  harness: string;
  replay: boolean;
  bytes: number;
  acceptedAt: string;
}

const RUN_ID = /^[0-9a-f-]{36}$/;

/** Where a queued run's replay keeps the model's replies. */
export const locateReplies = (requestFile: string): string => `${requestFile}.replies`;

async function removeRequest(path: string): Promise<void> {
  for (const file of [locateReplies(path), path]) await rm(file, { force: true });
}

/**
 * Runs on disk. `queue/<id>.run` holds a line that describes the run, then the request as it came.
 * The result replaces it, as `runs/<key id>/<id>.json`, so no trace is kept and a key can only ever
 * read its own folder.
 */
export class RunStore {
  readonly #data: string;

  constructor(data: string) {
    this.#data = data;
  }

  requestFile(id: string): string {
    return join(this.#data, "queue", `${id}.run`);
  }

  #resultFile(keyId: string, id: string): string {
    return join(this.#data, "runs", keyId, `${id}.json`);
  }

  async accept(run: QueuedRun, body: Uint8Array): Promise<void> {
    const head = Buffer.from(`${JSON.stringify({ version: STORED_VERSION, ...run })}\n`);
    await writeDurably(this.requestFile(run.id), Buffer.concat([head, body]));
  }

  async finish({ keyId, id }: QueuedRun, result: string): Promise<void> {
    makePrivateFolder(join(this.#data, "runs", keyId));
    await writeDurably(this.#resultFile(keyId, id), result);
    await removeRequest(this.requestFile(id));
  }

  /** The JSON text of a run that has ended, where this key made it. */
  async result(keyId: string, id: string): Promise<string | undefined> {
    return RUN_ID.test(id) ? readIfPresent(this.#resultFile(keyId, id)) : undefined;
  }

  /** The ids of a key's ended runs, the last to end first. */
  async listEnded(keyId: string): Promise<{ id: string; endedAt: Date }[]> {
    const folder = join(this.#data, "runs", keyId);
    const names = existsSync(folder) ? await readdir(folder) : [];
    const ids = names.map((name) => basename(name, ".json")).filter((id) => RUN_ID.test(id));
    const found = await Promise.all(
      ids.map(async (id) => {
        const stats = await stat(this.#resultFile(keyId, id)).catch(() => undefined);
        return stats ? [{ id, endedAt: stats.mtime }] : [];
      }),
    );
    return found.flat().sort((left, right) => +right.endedAt - +left.endedAt);
  }

  /**
   * The runs that an earlier hub left unfinished, oldest first. One that cannot be read is reported
   * and left.
   */
  async recover(warn: (message: string) => void): Promise<QueuedRun[]> {
    const folder = join(this.#data, "queue");
    makePrivateFolder(folder);
    const runs: QueuedRun[] = [];
    for (const name of await readdir(folder)) {
      const path = join(folder, name);
      try {
        // Half of an atomic write, which never got its 202.
        if (/\.run\.\d+$/.test(name)) await rm(path);
        if (!name.endsWith(".run")) continue;
        const { run } = await readRequestFile(path);
        if (await stat(this.#resultFile(run.keyId, run.id)).catch(() => undefined))
          await removeRequest(path);
        else runs.push(run);
      } catch (error) {
        warn(`A queued run was not resumed: ${getMessage(error)}`);
      }
    }
    return runs.sort((left, right) => left.acceptedAt.localeCompare(right.acceptedAt));
  }
}

export async function readRequestFile(path: string): Promise<{ run: QueuedRun; body: Uint8Array }> {
  const bytes = await readFile(path);
  const end = bytes.indexOf("\n");
  const run = parseStored(bytes.toString("utf8", 0, end), path) as unknown as QueuedRun;
  return { run, body: bytes.subarray(end + 1) };
}
