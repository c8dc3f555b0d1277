import type { HarnessResult } from "../types.ts";
import { renderJunit } from "./junit.ts";
import { renderMarkdown } from "./markdown.ts";
import { renderTerminal } from "./terminal.ts";

export interface RenderReportsOptions {
  results: HarnessResult[];
  /** Defaults to `terminal`. */
  format?: "terminal" | "markdown" | "junit";
  color?: boolean;
}

/** One trace's report, or several with a summary. The text ends with a line break. */
export function renderHarnessReports({
  results,
  format = "terminal",
  color = false,
}: RenderReportsOptions): string {
  if (format === "junit") return renderJunit(results);
  return format === "markdown" ? renderMarkdown(results) : renderTerminal(results, color);
}
