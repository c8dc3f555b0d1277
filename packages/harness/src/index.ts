export {
  MAX_TRACE_BYTES,
  MAX_TRACE_DEPTH,
  type ParsedTrace,
  parseTrace,
  toTrace,
} from "@pickled/trace";
export { findHarness, loadCatalog, parseHarness } from "./definition/catalog.ts";
export { type GradeTracesOptions, gradeTraces, type TraceOutcome } from "./grading/batch.ts";
export type { Attestation, Graded, Grader, GraderOptions, Grading } from "./grading/grader.ts";
export { createLocalGrader } from "./grading/local-grader.ts";
export type { BatchSummary, CheckRate, Example } from "./grading/tally.ts";
export { renderCatalog, renderHarness } from "./render/catalog.ts";
export { type RenderReportsOptions, renderHarnessReports } from "./render/reports.ts";
export type { ReplayLimits } from "./replay/budget.ts";
export type { ReplayChoice } from "./replay/plan.ts";
export { DEFAULT_REPLAY_AGENT, type ReplayOptions, replayTrace } from "./replay/replay.ts";
export { needsProject, type RunHarnessOptions, runHarness } from "./run.ts";
export { checkRequiredShape } from "./shape.ts";
export type * from "./types.ts";
