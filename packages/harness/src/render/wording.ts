import { countOf } from "@pickled/system/internal";
import type {
  CheckEvidence,
  CheckStatus,
  HarnessReport,
  HarnessResult,
  ReplayResult,
} from "../types.ts";

export const MARKS: Record<CheckStatus, string> = { pass: "✓", fail: "✗", skipped: "–" };

/** `messages[3] 10-24`, `tool_calls[2].arguments.id`, or nothing. */
export function placeOf({ message, toolCall, argument, span }: CheckEvidence): string {
  const inMessage =
    message === undefined ? "" : `messages[${message}]${span ? ` ${span.start}-${span.end}` : ""}`;
  const inCall =
    toolCall === undefined
      ? ""
      : `tool_calls[${toolCall}]${argument ? `.arguments.${argument}` : ""}`;
  return [inMessage, inCall].filter(Boolean).join(", ");
}

export function countsLine({ counts }: HarnessReport): string {
  const results = counts.toolCalls > 0 ? ` (${countOf(counts.toolResults, "result")})` : "";
  const calls = countOf(counts.toolCalls, "tool call") + results;
  return `${countOf(counts.messages, "message")}, ${calls}, ${countOf(counts.documents, "document")}`;
}

export const isAllSkipped = ({ checks }: HarnessReport): boolean =>
  checks.every(({ status }) => status === "skipped");

export const ALL_SKIPPED = "Not passed: every check was skipped, so nothing was judged.";

export function verdictLine(report: HarnessReport): string {
  if (isAllSkipped(report)) return ALL_SKIPPED;
  const count = (status: CheckStatus): number =>
    report.checks.filter((check) => check.status === status).length;
  return `${report.passed ? "Passed" : "Failed"}: ${count("pass")} passed, ${count("fail")} failed, ${count("skipped")} skipped.`;
}

/** The verdict, then each divergence. */
export function replayLines({ verdict, model, reason, divergences = [] }: ReplayResult): string[] {
  const heading = `Replay on ${model}: ${verdict}.`;
  return divergences.length > 0
    ? [heading, ...divergences.map((each) => each.reason)]
    : [`${heading} ${reason}`];
}

export function summaryLine(results: HarnessResult[]): string {
  const reports = results.flatMap((result) => ("report" in result ? result.report : []));
  const passed = reports.filter((report) => report.passed).length;
  const refused = results.length - reports.length;
  return `${countOf(results.length, "trace")}: ${passed} passed, ${reports.length - passed} failed, ${refused} refused.`;
}

/** A refusal without the label that it may start with. */
export function refusalOf({ label, refused }: { label: string; refused: string }): string {
  return refused.startsWith(`${label}: `) ? refused.slice(label.length + 2) : refused;
}
