import type { Receipt } from "@pickled/receipts";
import type { PlanOptions, RunOptions, RunResult } from "./types.ts";

export {
  type ExampleResult,
  type TestOptions,
  type TestReport,
  type TestWarning,
  testProject,
} from "./test-project.ts";
export type * from "./types.ts";

// The two below load their code on first use, so that `testProject` alone starts quickly.

/** What a run would do and what its input would cost, as a planned receipt. No network, no key. */
export async function planTasks(options: PlanOptions): Promise<Receipt> {
  return (await import("./plan/planned-receipt.ts")).plannedReceipt(options);
}

/**
 * Runs a project's questions or builds, journals each trial under `.pickled/`, and scores them. A trial that cannot
 * be measured is an error in the receipt. Rejects with an `InputError`, before anything is spent, for a refused run.
 */
export async function runTasks(options: RunOptions): Promise<RunResult> {
  const { executeRun, openRun } = await import("./internal.ts");
  return executeRun(await openRun(options));
}
