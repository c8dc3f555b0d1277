import { readdirSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { processStamp } from "./process-tree.ts";

const HEARTBEAT_MS = 3000;
const STALE_MS = 20_000;
const CLAIM = /^lock-(\d+)\.(\d*)\.\w+\.(.*)$/;

/** A killed process's claim is void at once on its machine, and elsewhere when its beat stops. */
function describeHolder(folder: string, claim: string): string | undefined {
  const [, pid, stamp, host] = CLAIM.exec(claim) ?? [];
  if (host === encodeURIComponent(hostname()))
    return processStamp(Number(pid)) === stamp ? `process ${pid}` : undefined;
  const beat = statSync(join(folder, claim), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - beat > STALE_MS) return undefined;
  return `process ${pid} on ${host}, seen in the last ${STALE_MS / 1000} s`;
}

const listClaims = (folder: string): string[] =>
  readdirSync(folder).filter((name) => CLAIM.test(name));

export function isLocked(folder: string): boolean {
  return listClaims(folder).some((claim) => describeHolder(folder, claim) !== undefined);
}

export interface LockOptions {
  /** It must exist. The claim is an empty file in it. */
  folder: string;
  /** The error to throw when the lock is held. `holder` reads like "process 12". */
  refuse(holder: string): Error;
}

/** Takes a folder for the caller, and returns the release. */
export function takeLock({ folder, refuse }: LockOptions): () => void {
  const id = crypto.randomUUID().slice(0, 8);
  const host = encodeURIComponent(hostname());
  const own = `lock-${process.pid}.${processStamp(process.pid)}.${id}.${host}`;
  const path = join(folder, own);
  // Announce first and look second: of two that start together, at least one sees the other.
  writeFileSync(path, "", { mode: 0o600 });
  const heartbeat = setInterval(() => utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS);
  heartbeat.unref();
  const release = (): void => {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  };
  for (const claim of listClaims(folder).filter((name) => name !== own)) {
    const holder = describeHolder(folder, claim);
    if (holder !== undefined) {
      release();
      throw refuse(holder);
    }
    rmSync(join(folder, claim), { force: true });
  }
  return release;
}
