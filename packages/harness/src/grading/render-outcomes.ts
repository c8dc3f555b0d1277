import { renderHarnessReports } from "../render/reports.ts";
import type { HarnessResult } from "../types.ts";
import type { FileOutcome } from "./grade-files.ts";

interface RenderOptions {
  slug: string;
  outcomes: FileOutcome[];
  format: "terminal" | "markdown" | "json" | "junit";
  color?: boolean;
}

/** The bytes that `harness run --json` prints for one report. */
export function formatReport(report: unknown): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

function toResult(outcome: FileOutcome): HarnessResult {
  const { label } = outcome;
  if ("graded" in outcome) return { label, report: outcome.graded.report };
  const { message } = outcome.error;
  return {
    label,
    refused: message.startsWith(`${label}: `) ? message.slice(label.length + 2) : message,
  };
}

function toJsonValue(harness: string, results: HarnessResult[]): unknown {
  const [first] = results;
  if (results.length === 1 && first && "report" in first) return first.report;
  const reports = results.flatMap((result) => ("report" in result ? result.report : []));
  const [total, passed] = [results.length, reports.filter((report) => report.passed).length];
  return {
    reportVersion: 1,
    harness,
    passed: passed === total,
    summary: { total, passed, failed: reports.length - passed, refused: total - reports.length },
    results: results.map((result) => ({
      trace: result.label,
      ...("report" in result ? result.report : { passed: false, refused: result.refused }),
    })),
  };
}

/** One trace's report, or a summary of several. The text ends with a line break. */
export function renderOutcomes({ slug, outcomes, format, color }: RenderOptions): string {
  const results = outcomes.map(toResult);
  return format === "json"
    ? formatReport(toJsonValue(slug, results))
    : renderHarnessReports({ results, format, color });
}
