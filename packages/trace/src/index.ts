export { type ReadTracesOptions, readTraces } from "./files/read-traces.ts";
export { MAX_TRACE_BYTES, MAX_TRACE_DEPTH } from "./json.ts";
export { parseTrace, toTrace } from "./parse.ts";
export type * from "./types.ts";
