import { parentPort, workerData } from "node:worker_threads";
import { InputError, messageOf, PickledError } from "@pickled/system/internal";
import { createJobs, type JobName, type Reply } from "./server/jobs.ts";

const jobs = createJobs(workerData);

async function answer({ name, input }: { name: JobName; input: never }): Promise<Reply> {
  try {
    return { value: await jobs[name](input) };
  } catch (error) {
    const code = error instanceof PickledError ? error.code : "internal";
    return { error: { code, message: messageOf(error) }, badInput: error instanceof InputError };
  }
}

parentPort?.on("message", async (job) => parentPort?.postMessage(await answer(job)));
parentPort?.postMessage("ready");
