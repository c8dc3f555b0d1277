export { toTraceFromEvidence } from "./evidence.ts";
export * from "./index.ts";
export {
  asRecord,
  flatText,
  isRecord,
  type JsonObject,
  type Leaf,
  listLeaves,
  tryJson,
  unpackJson,
} from "./json.ts";
export { readResult } from "./messages/content.ts";
export { Queues } from "./queues.ts";
export { viewCall } from "./shell.ts";
export { readLive, readStream, type StreamFormat } from "./streams/read-stream.ts";
export { readFailure, type StreamSummary } from "./streams/summary.ts";
