import { escapeMarkdown } from "@pickled/system/internal";
import type { CheckEvidence, HarnessResult } from "../types.ts";
import {
  countsLine,
  MARKS,
  placeOf,
  refusalOf,
  replayLines,
  summaryLine,
  verdictLine,
} from "./wording.ts";

/** GitHub takes a job summary of 1 MiB at most. */
const MAX_BYTES = 900_000;

function evidenceCell(item: CheckEvidence): string {
  const place = placeOf(item) === "" ? "" : `${placeOf(item)}: `;
  return escapeMarkdown(`${place}${item.reason}${item.excerpt ? ` “${item.excerpt}”` : ""}`);
}

function section(result: HarnessResult): string {
  const label = escapeMarkdown(result.label);
  if ("refused" in result)
    return `### ✗ ${label}\n\n**Refused:** ${escapeMarkdown(refusalOf(result))}`;
  const { report } = result;
  const [replay, ...divergences] = report.replay
    ? replayLines(report.replay).map(escapeMarkdown)
    : [];
  return [
    `### ${MARKS[report.passed ? "pass" : "fail"]} ${label}`,
    "",
    `**${verdictLine(report)}** ${escapeMarkdown(`${report.harness} ${report.harnessVersion}`)} on ${countsLine(report)}.`,
    "",
    "| Check | Status | Evidence |",
    "| --- | --- | --- |",
    ...report.checks.map(
      ({ id, status, evidence }) =>
        `| ${escapeMarkdown(id)} | ${MARKS[status]} ${status} | ${evidence.map(evidenceCell).join("<br>")} |`,
    ),
    ...(replay ? ["", replay, ...divergences.map((line) => `- ${line}`)] : []),
  ].join("\n");
}

export function renderMarkdown(results: HarnessResult[]): string {
  const parts = [
    "## Pickled harness",
    ...(results.length > 1 ? [`**${summaryLine(results)}**`] : []),
  ];
  const hasPassed = (result: HarnessResult): number =>
    Number("report" in result && result.report.passed);
  let bytes = 0;
  for (const [index, result] of results
    .toSorted((left, right) => hasPassed(left) - hasPassed(right))
    .entries()) {
    const text = section(result);
    bytes += Buffer.byteLength(text);
    if (bytes > MAX_BYTES && index > 0) {
      parts.push(
        `${results.length - index} more are left out for size. The JSON report has them all.`,
      );
      break;
    }
    parts.push(text);
  }
  return `${parts.join("\n\n")}\n`;
}
