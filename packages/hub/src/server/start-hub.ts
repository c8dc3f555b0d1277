import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import type { ReplayChoice } from "@pickled/harness";
import { createKeyPair, loadSigningKey, type SigningKey } from "@pickled/receipts/signing";
import {
  getErrno,
  getMessage,
  InputError,
  quantify,
  takeLock,
  writeFileAtomic,
} from "@pickled/system/internal";
import { readIfPresent } from "../stored.ts";
import { createApp } from "./app.ts";
import { makePrivateFolder } from "./data-folder.ts";
import { loadSetup } from "./jobs.ts";
import { type HubLimits, withDefaults } from "./limits.ts";
import { RunQueue } from "./run-queue.ts";
import { RunStore } from "./run-store.ts";

/** Where a hub keeps its state, and how it serves. */
export interface HubOptions {
  /** Holds the signing key, bearer keys and runs, and may hold `harnesses/` and a `pickled.yml`. */
  data: string;
  /** Pickled's version, for manifests. */
  version: string;
  /** Holds the provider's key for replays. */
  env: Record<string, string | undefined>;
  /** Defaults to 127.0.0.1. */
  host?: string;
  /** Defaults to 8787. With 0, the system picks a free one. */
  port?: number;
  /** The project whose harnesses and `pickled.yml` are served. Defaults to `data`. */
  project?: string;
  replayWith?: ReplayChoice;
  limits?: Partial<HubLimits>;
  /** Gets one line for each ended run and each fault. No line holds a key or a trace's text. */
  onLog?: (line: string) => void;
}

/** A hub that is listening. */
export interface RunningHub {
  url: string;
  keyId: string;
  slugs: string[];
  /** Runs that have not ended go on at the next start. */
  close(): Promise<void>;
}

const CLOSE_GRACE_MS = 2000;

async function openSigningKey(data: string): Promise<SigningKey> {
  const path = join(data, "signing.key");
  const publicPath = `${path}.pub`;
  if (!existsSync(path) && existsSync(publicPath)) {
    const message =
      `The hub's signing key ${path} is missing. Restore it from a backup, or delete ` +
      `${publicPath} to make a new pair, which every client must pin again.`;
    throw new InputError({ code: "file-not-found", message });
  }
  if (!existsSync(path)) await createKeyPair({ path });
  const key = await loadSigningKey({ path });
  // A key that was restored or replaced comes alone, and the file that is handed to verifiers must
  // be its half.
  const { pem } = key.publicKey;
  if ((await readIfPresent(publicPath)) !== pem)
    await writeFileAtomic({ path: publicPath, content: pem });
  return key;
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const message =
      getErrno(error) === "EADDRINUSE"
        ? `Port ${port} on ${host} is already in use. ` +
          "Choose another --port, or --port 0 for a free one."
        : `Cannot listen on ${host}, port ${port} (${getErrno(error) ?? getMessage(error)}). ` +
          "Choose another --host or --port.";
    throw new InputError({ code: "cannot-listen", message });
  }
  const bound = server.address() as AddressInfo;
  return `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}`;
}

async function stopListening(server: Server): Promise<void> {
  const cutOff = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
  await new Promise((resolve) => server.close(resolve));
  clearTimeout(cutOff);
}

function lockFolder(data: string): () => void {
  const folder = join(data, "locks");
  makePrivateFolder(folder);
  const fix = "Stop it, or choose another --data folder.";
  const refuse = (holder: string): Error =>
    new InputError({
      code: "data-in-use",
      message: `Another hub (${holder}) already serves ${data}. ${fix}`,
    });
  return takeLock({ folder, refuse });
}

/** Starts a hub, and resumes the runs that an earlier one accepted. */
export async function startHub(options: HubOptions): Promise<RunningHub> {
  const { data, version, host = "127.0.0.1", port = 8787, onLog: log = () => {} } = options;
  const limits = withDefaults(options.limits);
  const unlock = lockFolder(data);
  try {
    const setup = await loadSetup({
      ...options,
      project: options.project ?? data,
      replaySeconds: limits.replaySeconds,
    });
    const key = await openSigningKey(data);
    const store = new RunStore(data);
    const unfinished = await store.recover(log);
    const queue = new RunQueue({ store, setup, key, limits, version, log });
    const [{ catalog }, { publicKey }] = [setup, key];
    const app = createApp({ data, catalog, publicKey, queue, limits, version, log });
    const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
    const url = await listen(server, host, port);

    if (unfinished.length > 0) log(`Resuming ${quantify(unfinished.length, "run")}.`);
    for (const run of unfinished) queue.start(run);
    const close = async (): Promise<void> => {
      await stopListening(server);
      await queue.close();
      unlock();
    };
    return { url, keyId: publicKey.id, slugs: catalog.map(({ slug }) => slug), close };
  } catch (error) {
    unlock();
    throw error;
  }
}
