import { fileURLToPath } from "node:url";
import { getErrno, getMessage, InputError, NotMeasuredError } from "@pickled/system/internal";
import workerpool from "workerpool";
import type { JobName, Jobs, Reply, WorkerSetup } from "./jobs.ts";

const MAX_HEAP_MIB = 1024;

/** Both builds put this entry beside the chunk that holds this line. */
const WORKER_ENTRY = new URL("./hub-worker.js", import.meta.url);

/** Threads that start on demand. One that passes its time or memory limit costs only its job. */
export class WorkerPool {
  readonly #pool: workerpool.Pool;
  readonly #seconds: number;
  #closed = false;

  constructor({ size, seconds, setup }: { size: number; seconds: number; setup: WorkerSetup }) {
    const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MIB };
    this.#seconds = seconds;
    this.#pool = workerpool.pool(fileURLToPath(WORKER_ENTRY), {
      maxWorkers: size,
      workerType: "thread",
      workerThreadOpts: { workerData: setup, resourceLimits },
    });
  }

  async run<Name extends JobName>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    onStart?: () => void,
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    if (this.#closed) throw new Error("the hub is stopping");
    // The thread says when it begins, so that its loading does not count against the job's time.
    const on = (): void => {
      onStart?.();
      task.timeout(this.#seconds * 1000);
    };
    const task = this.#pool.exec("answer", [name, input], { on });
    const reply: Reply = await task.catch((error: Error) => this.#explain(error));
    if ("value" in reply) return reply.value as Awaited<ReturnType<Jobs[Name]>>;
    throw new (reply.badInput ? InputError : NotMeasuredError)(reply.error);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#pool.terminate(true);
  }

  #explain(error: Error): Reply {
    const isMemory = getErrno(error.cause) === "ERR_WORKER_OUT_OF_MEMORY";
    if (!isMemory && error.name !== "TimeoutError")
      return { error: { code: "internal", message: `A worker stopped: ${getMessage(error)}` } };
    const limit = isMemory ? `${MAX_HEAP_MIB} MiB of memory` : `${this.#seconds} s`;
    const message = `It took more than the hub's limit of ${limit}. Send a shorter trace.`;
    return { error: { code: "over-limit", message } };
  }
}
