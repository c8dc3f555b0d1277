import { workerData } from "node:worker_threads";
import { getMessage, InputError, PickledError } from "@pickled/system/internal";
import workerpool from "workerpool";
import { createJobs, type JobName, type Reply } from "./server/jobs.ts";

const jobs = createJobs(workerData);

async function answer(name: JobName, input: never): Promise<Reply> {
  workerpool.workerEmit("started");
  try {
    return { value: await jobs[name](input) };
  } catch (error) {
    const code = error instanceof PickledError ? error.code : "internal";
    return { error: { code, message: getMessage(error) }, badInput: error instanceof InputError };
  }
}

workerpool.worker({ answer });
