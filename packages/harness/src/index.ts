export type { ParsedTrace } from "./trace/detect.ts";
export { MAX_TRACE_BYTES, MAX_TRACE_DEPTH } from "./trace/json.ts";
export { parseTrace, toTrace } from "./trace/parse.ts";
export type * from "./types.ts";
