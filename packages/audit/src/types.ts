import type { RuleId } from "./rules.ts";

/** An error is a dead reference; all else is a warning. */
export type Severity = "error" | "warning";

/** One fault in one file. */
export interface Finding {
  rule: RuleId;
  severity: Severity;
  /** From the audited folder, with `/` between its parts. */
  file: string;
  /** Counted from 1. */
  line: number;
  message: string;
  /** The link, path, command or id at fault, as written. */
  ref?: string;
  /** What `ref` most likely should be. */
  suggestion?: string;
}

/** The result of an audit. Readers should ignore fields that they do not know. */
export interface AuditReport {
  auditVersion: 1;
  /** The audited folder's path in its repository: empty at the top, and otherwise ending in `/`. */
  folder: string;
  /** The files that were read. */
  files: string[];
  findings: Finding[];
  summary: { errors: number; warnings: number };
  /** What limited the audit, such as a shallow clone. */
  notes: string[];
}

/** A finding as a check states it. Its `file` is a path from the repository's top. */
export type Fault = Omit<Finding, "severity">;
