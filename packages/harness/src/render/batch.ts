import { type Block, groupDigits, quantify, type Section } from "@pickled/system/internal";
import { type BatchSummary, wilsonInterval } from "../grading/tally.ts";
import { describeEvidence } from "./sections.ts";

const formatRange = ([low, high]: [number, number]): string => `${low}–${high}%`;

function describeRates({ checks }: BatchSummary): Section {
  const head = ["check", "failed", "rate", "95% interval", "undecided", "skipped"];
  const rows = checks.map(({ id, failed, failureRate, interval, undecided, skipped }) => [
    { text: id, tone: failed > 0 ? "bad" : undecided > 0 ? "warn" : "good" } as const,
    groupDigits(failed),
    `${failureRate}%`,
    formatRange(interval),
    groupDigits(undecided),
    groupDigits(skipped),
  ]);
  return { title: "Failures by check", blocks: [{ table: { head, rows } }] };
}

function describeWorst({ worst, failed }: BatchSummary): Section {
  const list = worst.map(({ trace, checks }) => {
    const lines = checks.flatMap(({ id, evidence }) => {
      const [reason = "", ...excerpt] = describeEvidence(evidence);
      return [`${id} · ${reason}`, ...excerpt];
    });
    return { line: trace, blocks: [{ list: lines }] };
  });
  const title = `The worst ${worst.length} of ${quantify(failed, "trace")} that did not pass`;
  return { title, blocks: [{ list }] };
}

function describeRefusals({ refusals, refused }: BatchSummary): Section {
  const list = refusals.map(({ trace, reason }) => `${trace}: ${reason}`);
  if (refused > list.length) list.push(`… and ${refused - list.length} more, which the JSON lists`);
  return { title: "Refused", blocks: [{ list }] };
}

const GATES = {
  passed: { text: "is met.", tone: "good" },
  failed: { text: "is not met.", tone: "bad" },
  open: { text: "cannot be judged, as the refused traces could turn it either way.", tone: "warn" },
} as const;

function describeTotals(summary: BatchSummary): Section {
  const { total, passed, failed, undecided, refused, threshold, gate } = summary;
  const tally = `${groupDigits(passed)} passed, ${groupDigits(failed)} failed`;
  const graded = passed + failed;
  const blocks: Block[] = [];
  if (graded > 1) {
    // Rounding down keeps a rate that misses its threshold from printing as one that meets it.
    const rate = Math.floor((1000 * passed) / graded) / 10;
    const range = formatRange(wilsonInterval(passed, graded));
    blocks.push({ text: `Pass rate of the graded traces: ${rate}% (95% interval ${range}).` });
  }
  if (undecided > 0)
    blocks.push({ text: `Undecided, and counted as failed: ${groupDigits(undecided)}.` });
  if (threshold !== undefined)
    blocks.push({ text: [`The threshold of ${threshold}%`, GATES[gate]] });
  return {
    title: `${quantify(total, "trace")}: ${tally}, ${groupDigits(refused)} refused.`,
    blocks,
  };
}

/** With `isListed`, each trace has a section of its own, so none is singled out. */
export function describeBatch(summary: BatchSummary, isListed: boolean): Section[] {
  return [
    ...(summary.passed + summary.failed > 1 || (!isListed && summary.checks.length > 0)
      ? [describeRates(summary)]
      : []),
    ...(!isListed && summary.failed > 0 ? [describeWorst(summary)] : []),
    ...(!isListed && summary.refused > 0 ? [describeRefusals(summary)] : []),
    describeTotals(summary),
  ];
}
