import {
  cutToFit,
  renderJunitParts,
  renderMarkdownSections,
  renderTerminalSections,
} from "@pickled/system/internal";
import { type BatchSummary, Tally } from "../grading/tally.ts";
import type { HarnessResult } from "../types.ts";
import { describeBatch } from "./batch.ts";
import { toJunitSuite } from "./junit.ts";
import { describeResult } from "./sections.ts";

/** What `renderHarnessReports` takes. */
export interface RenderReportsOptions {
  results: HarnessResult[];
  /** From `gradeTraces`. Defaults to that of `results`, where there are several. */
  summary?: BatchSummary;
  /** Defaults to `terminal`. */
  format?: "terminal" | "markdown" | "json" | "junit";
  /** The harness's slug, for the JSON of a batch. */
  slug?: string;
  /** Show every trace's report, however many there are. */
  verbose?: boolean;
  color?: boolean;
}

/** A larger batch is shown as its summary alone. */
export const MAX_LISTED_TRACES = 5;

/** GitHub takes a job summary of 1 MiB at most. */
const MAX_MARKDOWN_BYTES = 900_000;

/** The bytes that `harness run --json` prints, and that a manifest binds. */
export const formatReport = (report: unknown): string => `${JSON.stringify(report, null, 2)}\n`;

/** Results that need not all be in memory at once. */
type Results = Iterable<HarnessResult> & { length: number };
type PartsOptions = Omit<RenderReportsOptions, "results"> & { results: Results };

function* mapResults<Value>(
  results: Results,
  map: (result: HarnessResult) => Value,
): Generator<Value> {
  for (const result of results) yield map(result);
}

function summarize(results: Results): BatchSummary {
  const tally = new Tally();
  for (const result of results) tally.add(result);
  return tally.summarize();
}

/** The JSON of a large batch is never one string, which would take several times its size. */
function* writeBatchJson(
  { results, slug }: PartsOptions,
  summary: BatchSummary,
): Generator<string> {
  const { total, passed, failed, refused, threshold, gate, checks, worst } = summary;
  const head = { reportVersion: 1, harness: slug, passed: gate === "passed" };
  const counts = { total, passed, failed, refused };
  const opening = formatReport({ ...head, summary: counts, threshold, gate, checks, worst });
  yield opening.replace(/\n}\n$/, ',\n  "results": [\n');
  let left = results.length;
  for (const { label: trace, ...rest } of results) {
    const result = { trace, ...("report" in rest ? rest.report : { passed: false, ...rest }) };
    const lines = JSON.stringify(result, null, 2).replaceAll("\n", "\n    ");
    yield `    ${lines}${--left > 0 ? "," : ""}\n`;
  }
  yield "  ]\n}\n";
}

/** What `renderHarnessReports` gives, in parts of whole lines. */
export function renderInParts(options: PartsOptions): Iterable<string> {
  const { results, format, verbose, color } = options;
  if (format === "junit")
    return renderJunitParts("pickled harness", () => mapResults(results, toJunitSuite));
  const [first] = results;
  const summary = options.summary ?? (results.length > 1 ? summarize(results) : undefined);
  if (format === "json") {
    const isOne = !summary && first && "report" in first;
    return isOne
      ? [formatReport(first.report)]
      : writeBatchJson(options, summary ?? summarize(results));
  }
  const isListed = verbose || (summary?.total ?? 1) <= MAX_LISTED_TRACES;
  const reports = isListed ? mapResults(results, describeResult) : [];
  const batch = summary ? describeBatch(summary, isListed) : [];
  if (format !== "markdown") return [renderTerminalSections([...reports, ...batch], color)];
  // A page is read from the top, and a terminal from the bottom.
  const sections = [...batch.slice(-1), ...batch.slice(0, -1), ...reports];
  return [cutToFit(renderMarkdownSections(sections, "Pickled harness"), MAX_MARKDOWN_BYTES)];
}

/** One trace's report, or a batch's summary. The text ends with a line break. */
export function renderHarnessReports(options: RenderReportsOptions): string {
  return [...renderInParts(options)].join("");
}
