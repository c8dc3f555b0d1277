import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "@pickled/system";
import { processStamp } from "@pickled/system/internal";
import { PRIVATE_FILE } from "./folders.ts";

const stampOf = (pid: number): string => `${hostname()} ${processStamp(pid) ?? "ended"}`;
const lockFile = (runFolder: string, pid: number): string => join(runFolder, `lock-${pid}`);

/** The processes at work on a run. A lock that a killed run left, or that came from another machine, counts for none. */
export function lockHolders(runFolder: string): number[] {
  const pids = readdirSync(runFolder).flatMap(
    (name) => /^lock-(\d+)$/.exec(name)?.slice(1).map(Number) ?? [],
  );
  return pids.filter((pid) => {
    try {
      return readFileSync(lockFile(runFolder, pid), "utf8") === stampOf(pid);
    } catch {
      return false;
    }
  });
}

/** Takes a run for this process, so that two resumes never pay for the same trial. Returns the release. */
export function takeLock(runFolder: string, runId: string): () => void {
  const release = (): void => rmSync(lockFile(runFolder, process.pid), { force: true });
  // Announce first and look second: of two that start together, at least one sees the other.
  writeFileSync(lockFile(runFolder, process.pid), stampOf(process.pid), { mode: PRIVATE_FILE });
  const other = lockHolders(runFolder).find((pid) => pid !== process.pid);
  if (other === undefined) return release;
  release();
  const message = `Run ${runId} is still going, in process ${other}. Wait for it or stop it, then resume.`;
  throw new InputError({ code: "run-in-progress", message });
}
