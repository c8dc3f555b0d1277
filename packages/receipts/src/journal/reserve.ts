import { randomBytes } from "node:crypto";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FILE } from "./folders.ts";

const RESERVE_BYTES = 2 ** 20;

/** Holds disk space for the answers that are in flight when the disk fills. Returns the release. */
export function reserveSpace(runFolder: string): () => void {
  const path = join(runFolder, "reserve");
  const release = (): void => rmSync(path, { force: true });
  try {
    const { bavail, bsize } = statfsSync(runFolder);
    const bytes = Math.min(RESERVE_BYTES, Math.floor((bavail * bsize) / 2));
    // Zeros would take no room on a file system that compresses.
    writeFileSync(path, randomBytes(bytes), { mode: PRIVATE_FILE });
  } catch {
    release();
  }
  return release;
}
