import { randomBytes } from "node:crypto";
import { readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError, isRunning } from "@pickled/system/internal";
import { makePrivateFolder } from "./data-folder.ts";

const HEARTBEAT_MS = 3000;
const STALE_MS = 20_000;
const heldHere = new Set<string>();

async function holderOf(folder: string, claim: string): Promise<string | undefined> {
  const [, pid, host] = /^\w+\.(\d+)\.(.*)$/.exec(claim) ?? [];
  const beat = await stat(join(folder, claim)).catch(() => undefined);
  if (host === undefined || !beat || Date.now() - beat.mtimeMs > STALE_MS) return undefined;
  if (host !== encodeURIComponent(hostname()))
    return `process ${pid} on ${host}, seen in the last ${STALE_MS / 1000} s`;
  // A restarted container gives the new hub the old one's process id.
  const alive = Number(pid) === process.pid ? heldHere.has(claim) : isRunning(Number(pid));
  return alive ? `process ${pid}` : undefined;
}

/**
 * Claims a data folder, and returns the release. Each hub writes its own claim before it looks for others', so two
 * cannot both win. A killed hub's claim is void at once on the same machine, and when its heartbeat stops elsewhere.
 */
export async function lockFolder(data: string): Promise<() => Promise<void>> {
  const folder = join(data, "locks");
  const own = `${randomBytes(6).toString("hex")}.${process.pid}.${encodeURIComponent(hostname())}`;
  await makePrivateFolder(folder);
  await writeFile(join(folder, own), "");
  heldHere.add(own);
  const heartbeat = setInterval(
    () => utimes(join(folder, own), new Date(), new Date()).catch(() => {}),
    HEARTBEAT_MS,
  );
  const release = async (): Promise<void> => {
    clearInterval(heartbeat);
    heldHere.delete(own);
    await rm(join(folder, own), { force: true });
  };
  heartbeat.unref();

  for (const claim of (await readdir(folder)).filter((name) => name !== own)) {
    const holder = await holderOf(folder, claim);
    if (holder !== undefined) {
      await release();
      const message = `Another hub (${holder}) already serves ${data}. Stop it, or choose another --data folder.`;
      throw new InputError({ code: "data-in-use", message });
    }
    await rm(join(folder, claim), { force: true });
  }
  return release;
}
