export { findHarness, loadCatalog, parseHarness } from "./definition/catalog.ts";
export { renderCatalog, renderHarness } from "./render/catalog.ts";
export { type RenderReportsOptions, renderHarnessReports } from "./render/reports.ts";
export { needsProject, type RunHarnessOptions, runHarness } from "./run.ts";
export { checkRequiredShape } from "./shape.ts";
export type { ParsedTrace } from "./trace/detect.ts";
export { MAX_TRACE_BYTES, MAX_TRACE_DEPTH } from "./trace/json.ts";
export { parseTrace, toTrace } from "./trace/parse.ts";
export type * from "./types.ts";
