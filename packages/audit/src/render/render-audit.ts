import { escapeMarkdown, oneLine, printableJson } from "@pickled/system/internal";
import picocolors from "picocolors";
import type { AuditReport } from "../types.ts";
import { toSarif } from "./sarif.ts";
import { fullMessage, summaryLine } from "./words.ts";

/** The list may grow. */
export type AuditFormat = "terminal" | "markdown" | "json" | "sarif";

/** What `renderAudit` takes. */
export interface RenderAuditOptions {
  report: AuditReport;
  /** Defaults to `terminal`. */
  format?: AuditFormat;
  /** Whether the terminal format uses colour. */
  color?: boolean;
  /** The tool's version, for SARIF. */
  version?: string;
}

/** Keeps a table well under the size that GitHub allows a job summary. */
const MAX_MARKDOWN_ROWS = 500;

function terminal(report: AuditReport, color: boolean): string[] {
  const { red, yellow, dim } = picocolors.createColors(color);
  const lines = report.findings.map((finding) => {
    const severity = finding.severity === "error" ? red("error") : yellow("warning");
    const place = oneLine(`${finding.file}:${finding.line}`);
    return `${place}  ${severity}  ${oneLine(fullMessage(finding))} ${dim(`(${finding.rule})`)}`;
  });
  if (lines.length === 0) return [summaryLine(report)];
  return [
    ...lines,
    "",
    summaryLine(report),
    dim("To keep a line as it is, end it with <!-- pickled-ignore -->."),
  ];
}

function markdown(report: AuditReport): string[] {
  const rows = report.findings.slice(0, MAX_MARKDOWN_ROWS).map((finding) => {
    const cells = [
      `${finding.file}:${finding.line}`,
      finding.severity,
      finding.rule,
      fullMessage(finding),
    ];
    return `| ${cells.map(escapeMarkdown).join(" | ")} |`;
  });
  const left = report.findings.length - rows.length;
  return [
    "## Pickled audit",
    "",
    summaryLine(report),
    ...(rows.length > 0
      ? ["", "| where | severity | rule | finding |", "| --- | --- | --- | --- |", ...rows]
      : []),
    ...(left > 0 ? ["", `${left} more are in the other formats.`] : []),
    ...report.notes.flatMap((note) => ["", escapeMarkdown(note)]),
  ];
}

/** An audit's result as text that is safe to print. */
export function renderAudit({
  report,
  format = "terminal",
  color = false,
  version,
}: RenderAuditOptions): string {
  if (format === "json") return printableJson(report);
  if (format === "sarif") return printableJson(toSarif(report, version));
  return `${(format === "markdown" ? markdown(report) : terminal(report, color)).join("\n")}\n`;
}
