import { countOf, type Section, shortList } from "@pickled/system/internal";
import type { CellChange, CellRef, CellScore, Comparison } from "../comparison-types.ts";
import { coordLabel, describeInputChange, type ReportInput, signed } from "./words.ts";

const LIST_LIMIT = 25;

const cellName = (cell: CellRef): string => `${cell.task} [${coordLabel(cell)}]`;

function formatSide(side: CellScore | undefined): string {
  return side ? `${side.score} (${side.passed}/${side.scored})` : "error";
}

/** `Against the baseline: inconclusive · 90 → 70 (-20) over 5 paired cells` */
export function comparisonHeadline({ verdict, outcome, score, pairs }: Comparison): string {
  const parts = [
    `Against the baseline: ${verdict.replace("-", " ")}`,
    score &&
      `${score.before} → ${score.after} (${signed(score.after - score.before)}) over ${countOf(pairs, "paired cell")}`,
    outcome !== "passed" && "comparison fails",
  ];
  return parts.filter(Boolean).join(" · ");
}

export function comparisonSections(comparison: Comparison, limit = LIST_LIMIT): Section[] {
  const both = (cell: CellChange): string =>
    `${cellName(cell)} ${formatSide(cell.before)} → ${formatSide(cell.after)}`;
  const lists: [string, string[]][] = [
    ["Measured before, errored now", comparison.errored.map(both)],
    ["Worse", comparison.worse.map(both)],
    ["Better", comparison.better.map(both)],
    ["Contract changed, so not tested", comparison.contractChanged.map(both)],
    ["Errored in the baseline, so not tested", comparison.unmeasured.map(both)],
    ["Added", comparison.added.map((cell) => `${cellName(cell)} ${formatSide(cell.after)}`)],
    ["Removed", comparison.removed.map((cell) => `${cellName(cell)} ${formatSide(cell.before)}`)],
    ["Changed inputs", comparison.changes.map(describeInputChange)],
  ];
  return [
    { title: comparisonHeadline(comparison), blocks: [{ text: comparison.reason }] },
    ...lists
      .filter(([, items]) => items.length > 0)
      .map(([title, items]) => ({
        title: `${title} (${items.length})`,
        blocks: [{ list: shortList(items, limit) }],
      })),
  ];
}

export function describeRescore({ receipt }: ReportInput): Section[] {
  if (!receipt.rescored) return [];
  const { from, moved } = receipt.rescored;
  const title = `Rescored from ${from}`;
  if (moved.length === 0) return [{ title, blocks: [{ text: "No verdict moved." }] }];
  const list = moved.map((cell) => {
    const trials = cell.trials.map(
      ({ index, before, after }) => `trial ${index + 1}: ${before} → ${after}`,
    );
    const verdict =
      cell.before === cell.after ? `still ${cell.after}` : `${cell.before} → ${cell.after}`;
    return `${cellName(cell)} ${verdict}${trials.length > 0 ? ` (${trials.join(", ")})` : ""}`;
  });
  const text = `Verdicts moved in ${countOf(moved.length, "cell")}:`;
  return [{ title, blocks: [{ text }, { list: shortList(list, 100) }] }];
}

export function describeComparison({ receipt }: ReportInput): Section[] {
  return receipt.comparison ? comparisonSections(receipt.comparison) : [];
}
