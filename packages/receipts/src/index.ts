export { type CompareOptions, compareReceipts } from "./compare/compare-receipts.ts";
export { type RenderComparisonOptions, renderComparison } from "./compare/render-comparison.ts";
export type * from "./comparison-types.ts";
export { decideOutcome, gateOf } from "./gate.ts";
export { type LabelledReceipt, mergeReceipts } from "./merge.ts";
export { readReceipt } from "./read/read-receipt.ts";
export { type RenderOptions, type ReportFormat, renderReceipt } from "./render/render-receipt.ts";
export { hasEvidence, safeReceipt } from "./safe.ts";
export type * from "./types.ts";
