export * from "./assemble.ts";
export { compareWithBase } from "./compare/compare-with-base.ts";
export { diffVerdicts } from "./compare/diff-verdicts.ts";
export * from "./index.ts";
export { redactRecord } from "./redact-record.ts";
export { quoteMatch } from "./report/phrases.ts";
export { formatCost, formatDuration, resultLabel } from "./report/words.ts";
