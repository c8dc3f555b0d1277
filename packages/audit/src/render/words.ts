import { countOf } from "@pickled/system/internal";
import type { AuditReport, Finding } from "../types.ts";

export function fullMessage({ message, suggestion }: Finding): string {
  return suggestion === undefined ? message : `${message} Did you mean ${suggestion}?`;
}

export function summaryLine({ files, findings, summary }: AuditReport): string {
  if (files.length === 0 && findings.length === 0) {
    return "No agent-facing files were found: no AGENTS.md, CLAUDE.md, GEMINI.md, SKILL.md, llms.txt or rules.";
  }
  const counts = `${countOf(summary.errors, "error")}, ${countOf(summary.warnings, "warning")}`;
  return `Audited ${countOf(files.length, "file")}: ${findings.length === 0 ? "no findings" : counts}.`;
}
