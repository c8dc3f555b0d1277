import {
  type Block,
  type Line,
  printableJson,
  quantify,
  renderMarkdownSections,
  renderTerminalSections,
  shortList,
} from "@pickled/system/internal";
import type { AuditReport } from "../types.ts";
import { toSarif } from "./sarif.ts";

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

function summarize({ files, findings, summary }: AuditReport): string {
  if (files.length === 0 && findings.length === 0)
    return (
      "No agent-facing files were found: " + "no AGENTS.md, CLAUDE.md, SKILL.md, llms.txt or rules."
    );
  const counts = `${quantify(summary.errors, "error")}, ${quantify(summary.warnings, "warning")}`;
  return `Audited ${quantify(files.length, "file")}: ${findings.length ? counts : "no findings"}.`;
}

function renderTerminal(report: AuditReport, color: boolean): string {
  // A table of its own keeps one long path from pushing every message to the right.
  const list = report.findings.map(({ file, line, severity, message, rule }): Block => {
    const level: Line = { text: severity, tone: severity === "error" ? "bad" : "warn" };
    const words = [message, { text: `(${rule})`, dim: true }];
    return { table: { rows: [[`${file}:${line}`, level, words]] } };
  });
  const hint = { text: "To keep a line as it is, end it with <!-- pickled-ignore -->.", dim: true };
  const summary = { text: summarize(report) };
  const paragraphs = list.length > 0 ? [list, [summary, { text: hint }]] : [[summary]];
  return renderTerminalSections(
    paragraphs.map((blocks) => ({ blocks })),
    color,
  );
}

function renderMarkdown(report: AuditReport): string {
  const all = report.findings.map((one) => [
    `${one.file}:${one.line}`,
    one.severity,
    one.rule,
    one.message,
  ]);
  const rows = shortList(all, MAX_MARKDOWN_ROWS).map((row) => [row].flat());
  const table =
    rows.length > 0 ? [{ table: { head: ["where", "severity", "rule", "finding"], rows } }] : [];
  const blocks = [{ text: summarize(report) }, ...table, ...report.notes.map((text) => ({ text }))];
  return renderMarkdownSections([{ blocks }], "Pickled audit");
}

/** An audit's result as text that is safe to print. */
export function renderAudit({
  report,
  format = "terminal",
  color = false,
  version,
}: RenderAuditOptions): string {
  if (format === "json") return printableJson(report);
  const findings = report.findings.map(({ message, suggestion, ...rest }) => ({
    ...rest,
    message: suggestion ? `${message} Did you mean ${suggestion}?` : message,
  }));
  const worded = { ...report, findings };
  if (format === "sarif") return printableJson(toSarif(worded, version));
  return format === "markdown" ? renderMarkdown(worded) : renderTerminal(worded, color);
}
