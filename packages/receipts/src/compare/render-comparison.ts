import {
  COMMENT_MAX_BYTES,
  cutToFit,
  printableJson,
  renderMarkdownSections,
  renderTerminalSections,
} from "@pickled/system/internal";
import type { Comparison } from "../comparison-types.ts";
import { comparisonSections } from "../report/changes.ts";

/** What to render, and how. */
export interface RenderComparisonOptions {
  comparison: Comparison;
  /** Defaults to `terminal`. */
  format?: "terminal" | "markdown" | "json";
  /** For `terminal`. */
  color?: boolean;
}

/** A comparison as text that ends in a line feed. */
export function renderComparison({
  comparison,
  format = "terminal",
  color = false,
}: RenderComparisonOptions): string {
  if (format === "json") return printableJson(comparison);
  if (format === "markdown")
    return cutToFit(renderMarkdownSections(comparisonSections(comparison, 50)), COMMENT_MAX_BYTES);
  const sections = comparisonSections(comparison, Infinity);
  // A terminal is read from its last line, so the result goes there.
  return renderTerminalSections([...sections.slice(1), ...sections.slice(0, 1)], color);
}
