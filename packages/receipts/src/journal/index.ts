// For sibling packages only: the files' format is promised, these names are not.
export { isRunId, runFiles } from "./folders.ts";
export * from "./format.ts";
export * from "./reader.ts";
export * from "./tally.ts";
export * from "./to-receipt.ts";
export * from "./writer.ts";
