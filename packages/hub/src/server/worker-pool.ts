import { Worker } from "node:worker_threads";
import { errnoOf, InputError, messageOf, NotMeasuredError } from "@pickled/system/internal";
import pLimit, { type LimitFunction } from "p-limit";
import type { JobName, Jobs, Reply, WorkerSetup } from "./jobs.ts";

const MAX_HEAP_MIB = 1024;
const IDLE_MS = 60_000;

/** Both builds put this entry beside the chunk that holds this line. */
const WORKER_ENTRY = new URL("./hub-worker.js", import.meta.url);

function nextMessage(worker: Worker): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const settle = (finish: (value: unknown) => void) => (value: unknown) => {
      worker.off("message", onMessage).off("error", onEnd).off("exit", onEnd);
      finish(value);
    };
    const [onMessage, onEnd] = [settle(resolve), settle(reject)];
    worker.on("message", onMessage).on("error", onEnd).on("exit", onEnd);
  });
}

/** Threads that start on demand. One that passes its time or memory limit is ended, and costs only its own job. */
export class WorkerPool {
  readonly #limit: LimitFunction;
  readonly #setup: WorkerSetup;
  readonly #seconds: number;
  readonly #idle = new Map<Worker, NodeJS.Timeout>();
  readonly #all = new Set<Worker>();
  #closed = false;

  constructor({ size, seconds, setup }: { size: number; seconds: number; setup: WorkerSetup }) {
    this.#limit = pLimit(size);
    this.#seconds = seconds;
    this.#setup = setup;
  }

  async run<Name extends JobName>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    onStart?: () => void,
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const reply = await this.#limit(() => {
      onStart?.();
      return this.#ask({ name, input });
    });
    if ("value" in reply) return reply.value as Awaited<ReturnType<Jobs[Name]>>;
    throw new (reply.badInput ? InputError : NotMeasuredError)(reply.error);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#all].map((worker) => worker.terminate()));
  }

  async #take(): Promise<Worker> {
    if (this.#closed) throw new Error("the hub is stopping");
    for (const [worker, timer] of this.#idle) {
      clearTimeout(timer);
      this.#idle.delete(worker);
      return worker;
    }
    const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MIB };
    const worker = new Worker(WORKER_ENTRY, { workerData: this.#setup, resourceLimits });
    this.#all.add(worker);
    // An error is followed by an exit, and a job that is waiting hears both.
    worker.on("error", () => {});
    worker.once("exit", () => {
      this.#all.delete(worker);
      this.#idle.delete(worker);
    });
    // It says when it has loaded, so that loading does not count against the first job's time.
    await nextMessage(worker);
    return worker;
  }

  #rest(worker: Worker): void {
    const retire = (): void => {
      this.#idle.delete(worker);
      void worker.terminate();
    };
    this.#idle.set(worker, setTimeout(retire, IDLE_MS).unref());
  }

  async #ask(job: { name: JobName; input: unknown }): Promise<Reply> {
    let timer: NodeJS.Timeout | undefined;
    let timedOut = false;
    try {
      const worker = await this.#take();
      timer = setTimeout(() => {
        timedOut = true;
        void worker.terminate();
      }, this.#seconds * 1000);
      worker.postMessage(job);
      const reply = (await nextMessage(worker)) as Reply;
      if (!timedOut) this.#rest(worker);
      return reply;
    } catch (error) {
      const memory = errnoOf(error) === "ERR_WORKER_OUT_OF_MEMORY";
      if (!timedOut && !memory)
        return { error: { code: "internal", message: `A worker stopped: ${messageOf(error)}` } };
      const limit = memory ? `${MAX_HEAP_MIB} MiB of memory` : `${this.#seconds} s`;
      return {
        error: {
          code: "over-limit",
          message: `It took more than the hub's limit of ${limit}. Send a shorter trace.`,
        },
      };
    } finally {
      clearTimeout(timer);
    }
  }
}
