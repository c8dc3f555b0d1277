import { setTimeout as sleep } from "node:timers/promises";
import type { ReplayOptions } from "@pickled/harness";
import { appendWhole, hashValue, tryJson } from "@pickled/system/internal";
import { readIfPresent } from "../stored.ts";

type WrapChat = NonNullable<ReplayOptions["wrapChat"]>;
type Reply = Awaited<ReturnType<ReturnType<WrapChat>["send"]>>;

/** Shared by a hub's threads: whether it is stopping, and how many requests are in flight. */
export type Traffic = Int32Array;
const [IS_STOPPING, IN_FLIGHT] = [0, 1];

/** Under the ten seconds that Docker gives a container to stop. */
const DRAIN_MS = 7000;

export const createTraffic = (): Traffic => new Int32Array(new SharedArrayBuffer(8));

/** Lets no more requests start, and gives those in flight a moment to be answered and kept. */
export async function drainTraffic(traffic: Traffic): Promise<void> {
  Atomics.store(traffic, IS_STOPPING, 1);
  const deadline = performance.now() + DRAIN_MS;
  while (Atomics.load(traffic, IN_FLIGHT) > 0 && performance.now() < deadline) await sleep(20);
}

interface LogOptions {
  /** Holds a reply on each line. */
  path: string;
  agent: ReplayOptions["agent"];
  traffic: Traffic;
}

/** Keeps each reply of a replay, so that after a restart it goes on without paying again. */
export async function openReplayLog({ path, agent, traffic }: LogOptions): Promise<WrapChat> {
  const lines = ((await readIfPresent(path)) ?? "").split("\n").map((line) => tryJson(line));
  const kept = new Map(lines.filter((line): line is [string, Reply] => Array.isArray(line)));
  return (chat) => ({
    async send({ signal, ...turn }) {
      const key = hashValue([agent, turn]);
      const earlier = kept.get(key);
      if (earlier) return earlier;
      Atomics.add(traffic, IN_FLIGHT, 1);
      try {
        if (Atomics.load(traffic, IS_STOPPING)) throw new Error("the hub is stopping");
        const reply = await chat.send({ ...turn, signal });
        // The line break comes first, to end a line that a kill tore. A full disk costs no reply.
        const content = `\n${JSON.stringify([key, reply])}`;
        await appendWhole({ path, content, mode: 0o600 }).catch(() => {});
        return reply;
      } finally {
        Atomics.sub(traffic, IN_FLIGHT, 1);
      }
    },
  });
}
