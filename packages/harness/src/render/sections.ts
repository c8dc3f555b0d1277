import { quantify, type Section, type Span } from "@pickled/system/internal";
import type { CheckEvidence, CheckStatus, HarnessReport, HarnessResult } from "../types.ts";

const MARKS: Record<CheckStatus, Span> = {
  pass: { text: "✓", tone: "good" },
  fail: { text: "✗", tone: "bad" },
  skipped: { text: "–", tone: "warn" },
};

/** The place, such as `messages[3] 10-24`, with the reason; then any excerpt. */
export function describeEvidence(evidence: CheckEvidence): string[] {
  const { message, toolCall, argument, span, reason, excerpt } = evidence;
  const place = [
    message !== undefined && `messages[${message}]${span ? ` ${span.start}-${span.end}` : ""}`,
    toolCall !== undefined && `tool_calls[${toolCall}]${argument ? `.arguments.${argument}` : ""}`,
  ]
    .filter(Boolean)
    .join(", ");
  return [place ? `${place}: ${reason}` : reason, ...(excerpt ? [`“${excerpt}”`] : [])];
}

/** The verdict, then each divergence. */
export function describeReplay({ replay }: HarnessReport): string[] {
  if (!replay) return [];
  const heading = `Replay on ${replay.model}: ${replay.verdict}.`;
  const reasons = replay.divergences?.map(({ reason }) => reason);
  return reasons ? [heading, ...reasons] : [`${heading} ${replay.reason}`];
}

function describeCounts({ counts }: HarnessReport): string {
  const results = counts.toolCalls > 0 ? ` (${quantify(counts.toolResults, "result")})` : "";
  const calls = quantify(counts.toolCalls, "tool call") + results;
  return [quantify(counts.messages, "message"), calls, quantify(counts.documents, "document")].join(
    ", ",
  );
}

export function describeVerdict(report: HarnessReport): string {
  if (report.undecided) {
    const open = report.checks.filter(({ undecided }) => undecided).map(({ id }) => id);
    return open.length > 0
      ? `Not passed: ${open.join(", ")} could not be decided.`
      : "Not passed: every check was skipped, so nothing was judged.";
  }
  const count = (status: CheckStatus): number =>
    report.checks.filter((check) => check.status === status).length;
  const tally = `${count("pass")} passed, ${count("fail")} failed, ${count("skipped")} skipped`;
  return `${report.passed ? "Passed" : "Failed"}: ${tally}.`;
}

export function describeResult(result: HarnessResult): Section {
  if ("refused" in result) {
    const text = [{ text: "Refused:", tone: "bad" } as const, result.refused];
    return { title: result.label, blocks: [{ text }] };
  }
  const { label, report } = result;
  const rows = report.checks.map(({ id, status, undecided, evidence }) => {
    const [first = "", ...rest] = evidence.flatMap(describeEvidence);
    const lines = [
      status === "skipped" ? `${undecided ? "Undecided" : "Skipped"}. ${first}` : first,
      ...rest,
    ];
    return [[MARKS[status], id], { lines }];
  });
  return {
    title: `${label} · ${report.harness} ${report.harnessVersion} · ${describeCounts(report)}`,
    blocks: [
      { table: { rows } },
      ...describeReplay(report).map((text) => ({ text })),
      { text: { text: describeVerdict(report), tone: report.passed ? "good" : "bad" } },
    ],
  };
}
