export { TraceBuffer } from "./buffer.ts";
