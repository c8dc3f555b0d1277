import type { Starter } from "@pickled/config/internal/starter";
import type { Receipt, Trend } from "@pickled/receipts";
import type { SetupOptions, SetupReport } from "./check-setup.ts";
import type { CiOptions } from "./ci.ts";
import type { ReadTrendOptions } from "./history/read-trend.ts";
import type { FindReceiptOptions, RunListing } from "./history/recorded-runs.ts";
import type { RescoreOptions } from "./history/rescore.ts";
import type { InitOptions } from "./init-project.ts";
import type { ReceiptFileOptions, SaveReceipt } from "./output/receipt-file.ts";
import type { KindResult } from "./run/run-kinds.ts";
import type { Suggestions, SuggestOptions } from "./suggest/suggest-tasks.ts";
import type { RunOptions, RunResult } from "./types.ts";
import type { BuildProof, VerifyOptions } from "./verify-builds.ts";

export type { SetupCheck } from "./check-setup.ts";
export { renderProofs } from "./render/proofs.ts";
export { renderRunList } from "./render/run-list.ts";
export { renderSetupReport } from "./render/setup-report.ts";
export { renderTestReport, renderTestWarning } from "./render/test-report.ts";
export * from "./test-project.ts";
export type { TestWarning } from "./test-warning.ts";
export type * from "./types.ts";
export type {
  BuildProof,
  CiOptions,
  FindReceiptOptions,
  InitOptions,
  KindResult,
  ReceiptFileOptions,
  RescoreOptions,
  RunListing,
  SaveReceipt,
  SetupOptions,
  SetupReport,
  Starter,
  Suggestions,
  SuggestOptions,
  VerifyOptions,
};

// Each function below loads its code on first use, so that `testProject` alone starts quickly.

/** What a run would do and what its input would cost, as a planned receipt. No network, no key. */
export async function planTasks(options: RunOptions): Promise<Receipt> {
  return (await import("./plan/planned-receipt.ts")).planReceipt(options);
}

/**
 * Runs a project's questions or builds, journals each trial under `.pickled/`, and scores them. A
 * trial that cannot be measured is an error in the receipt. A refused run rejects with an
 * `InputError`, before anything is spent.
 */
export async function runTasks(options: RunOptions): Promise<RunResult> {
  return (await import("./run/run-kinds.ts")).runOneKind(options);
}

/** Runs both kinds under one cost cap, and yields each once its files are written. */
export async function* runCi(options: CiOptions): AsyncGenerator<KindResult> {
  // A project that fails to load is reported below, not as an unhandled rejection meanwhile.
  Promise.resolve(options.project).catch(() => {});
  yield* (await import("./ci.ts")).runCi(options);
}

/** Checks a file and a key before a run, and returns what saves and signs its receipt. */
export async function prepareReceiptFile(options: ReceiptFileOptions): Promise<SaveReceipt> {
  return (await import("./output/receipt-file.ts")).prepareReceiptFile(options);
}

/** Scores recorded answers against the project's facts as they are now. It calls no model. */
export async function rescoreRun(options: RescoreOptions): Promise<Receipt> {
  return (await import("./history/rescore.ts")).rescoreRun(options);
}

/** Sets up and proves each build, with no agent. */
export async function verifyBuilds(options: VerifyOptions): Promise<BuildProof[]> {
  return (await import("./verify-builds.ts")).verifyBuilds(options);
}

/** Whether a config can run here, as `pickled doctor` says it. It calls no model. */
export async function checkSetup(options: SetupOptions): Promise<SetupReport> {
  return (await import("./check-setup.ts")).checkSetup(options);
}

/** The receipt in a file or, where no file has that name, of a recorded run. */
export async function findReceipt(options: FindReceiptOptions): Promise<Receipt> {
  return (await import("./history/recorded-runs.ts")).findReceipt(options);
}

/** The runs recorded in a project's folder, newest first. */
export async function listRuns(options: { path: string }): Promise<RunListing[]> {
  return (await import("./history/recorded-runs.ts")).listRuns(options);
}

/** Removes all but the newest `keep` runs (10), never one still going. Returns the ids removed. */
export async function pruneRuns(options: { path: string; keep?: number }): Promise<string[]> {
  return (await import("./history/recorded-runs.ts")).pruneRuns(options);
}

/** The trend of a project's recorded runs, or of saved receipts. */
export async function readTrend(options: ReadTrendOptions = {}): Promise<Trend> {
  return (await import("./history/read-trend.ts")).readTrend(options);
}

/** Writes a first config for the docs, agent files and packages that a folder holds. */
export async function initProject(options: InitOptions): Promise<Starter> {
  return (await import("./init-project.ts")).initProject(options);
}

/** Drafts questions and misstatements from a project's docs. It calls no model. */
export async function suggestTasks(options: SuggestOptions): Promise<Suggestions> {
  return (await import("./suggest/suggest-tasks.ts")).suggestTasks(options);
}
