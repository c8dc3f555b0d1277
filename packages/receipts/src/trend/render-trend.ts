import {
  printableJson,
  renderMarkdownSections,
  renderTerminalSections,
} from "@pickled/system/internal";
import {
  describeFlips,
  describeRuns,
  describeTrendNotes,
  nameSeries,
  summarizeTrend,
  tabulateSeries,
} from "./describe-trend.ts";
import type { Trend } from "./types.ts";

/** What `renderTrend` takes. */
export interface RenderTrendOptions {
  trend: Trend;
  /** Defaults to `terminal`. */
  format?: "terminal" | "markdown" | "json" | "html";
  /** For `terminal`. */
  color?: boolean;
}

/** A trend as CI-safe text that ends in a line feed. */
export async function renderTrend({
  trend,
  format = "terminal",
  color,
}: RenderTrendOptions): Promise<string> {
  if (format === "json") return printableJson(trend);
  if (format === "html") return (await import("./trend-page.ts")).renderTrendPage(trend);
  const summary = { blocks: [{ text: { text: summarizeTrend(trend), bold: true } }] };
  const sections = [
    describeRuns(trend),
    ...trend.series.map((one) => ({
      title: nameSeries(trend, one),
      blocks: [tabulateSeries(one)],
    })),
    ...describeFlips(trend),
    ...describeTrendNotes(trend),
  ];
  return format === "markdown"
    ? renderMarkdownSections([summary, ...sections], "Pickled trend")
    : renderTerminalSections([...sections, summary], color);
}
