import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

/** A stamp is a path's change time, inode and size. While they stay, nothing wrote to it. */
export const STAMP_LENGTH = 3;

/** Below this many paths for each thread, handing them over costs more than it saves. */
const MIN_SHARE = 2000;
const MAX_THREADS = 4;
const WORKER = `
const fs = require("node:fs");
const { parentPort } = require("node:worker_threads");
parentPort.on("message", ({ root, joined }) => {
  const paths = joined.split("\\0");
  const stamps = new Float64Array(paths.length * ${STAMP_LENGTH});
  paths.forEach((path, index) => {
    try {
      const { ctimeMs, ino, size } = fs.lstatSync(root + "/" + path);
      stamps.set([ctimeMs, ino, size], index * ${STAMP_LENGTH});
    } catch {}
  });
  parentPort.postMessage(stamps, [stamps.buffer]);
});`;
const idle: Worker[] = [];

async function readShare(root: string, paths: string[]): Promise<Float64Array> {
  try {
    const worker = idle.pop() ?? new Worker(WORKER, { eval: true, execArgv: [] });
    worker.ref();
    worker.postMessage({ root, joined: paths.join("\0") });
    const [stamps] = await once(worker, "message");
    worker.unref();
    idle.push(worker);
    return stamps;
  } catch {
    return new Float64Array(paths.length * STAMP_LENGTH);
  }
}

/**
 * Reads the stamps of a large tree on several threads, as that is most of what an attempt costs.
 * A path that was not read has zeros.
 */
export async function readStamps(root: string, paths: string[]): Promise<Float64Array> {
  const shares = Math.floor(paths.length / MIN_SHARE);
  const threads = Math.min(availableParallelism(), MAX_THREADS, shares);
  const stamps = new Float64Array(paths.length * STAMP_LENGTH);
  const size = Math.ceil(paths.length / threads);
  const starts = Array.from({ length: threads > 1 ? threads : 0 }, (_, index) => index * size);
  await Promise.all(
    starts.map(async (start) =>
      stamps.set(await readShare(root, paths.slice(start, start + size)), start * STAMP_LENGTH),
    ),
  );
  return stamps;
}
