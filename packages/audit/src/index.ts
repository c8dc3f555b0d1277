export { type AuditOptions, auditProject } from "./audit-project.ts";
export { type AuditFormat, type RenderAuditOptions, renderAudit } from "./render/render-audit.ts";
export type { RuleId } from "./rules.ts";
export type { AuditReport, Finding, Severity } from "./types.ts";
