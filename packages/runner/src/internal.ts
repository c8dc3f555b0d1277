export * from "./check-setup.ts";
export * from "./history/recorded-runs.ts";
export * from "./history/rescore.ts";
export { executeRun } from "./run/execute-run.ts";
export { openRun } from "./run/open-run.ts";
export * from "./run/run-kinds.ts";
export * from "./verify-builds.ts";
