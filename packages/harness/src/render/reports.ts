import {
  cutToFit,
  renderJunitSuites,
  renderMarkdownSections,
  renderTerminalSections,
} from "@pickled/system/internal";
import type { HarnessResult } from "../types.ts";
import { toJunitSuite } from "./junit.ts";
import { describeBatch, describeResult } from "./sections.ts";

export interface RenderReportsOptions {
  results: HarnessResult[];
  /** Defaults to `terminal`. */
  format?: "terminal" | "markdown" | "junit";
  color?: boolean;
}

/** GitHub takes a job summary of 1 MiB at most. */
const MAX_MARKDOWN_BYTES = 900_000;

/** One trace's report, or several with a summary. The text ends with a line break. */
export function renderHarnessReports({ results, format, color }: RenderReportsOptions): string {
  if (format === "junit") return renderJunitSuites("pickled harness", results.map(toJunitSuite));
  const summary = results.length > 1 ? [describeBatch(results)] : [];
  const sections = [...results.map(describeResult), ...summary];
  return format === "markdown"
    ? cutToFit(renderMarkdownSections(sections, "Pickled harness"), MAX_MARKDOWN_BYTES)
    : renderTerminalSections(sections, color);
}
