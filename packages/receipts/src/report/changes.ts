import { quantify, type Section, shortList } from "@pickled/system/internal";
import type {
  CellChange,
  CellRef,
  CellScore,
  ChangedFile,
  Comparison,
  FactChange,
  Regression,
} from "../comparison-types.ts";
import { coordLabel, describeInputChange, formatCost, type ReportInput, signed } from "./words.ts";

const LIST_LIMIT = 25;

const cellName = (cell: CellRef): string => `${cell.task} [${coordLabel(cell)}]`;

function formatSide(side: CellScore | undefined): string {
  return side ? `${side.score} (${side.passed}/${side.scored})` : "error";
}

const MOST_FILES_NAMED = 3;

function nameFiles(files: ChangedFile[]): string {
  const names = files.slice(0, MOST_FILES_NAMED).map(({ file, change }) => `${file} (${change})`);
  const more = files.length - names.length;
  return names.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** What goes before the advice of a fix for something that got worse. */
export function explainRegression({ ref, files, statedAt }: Regression): string {
  const blamed = files.length > 0 ? `, through ${nameFiles(files)}` : "";
  if (!statedAt) return `Worse since ${ref}${blamed}.`;
  const fate = files[0]?.change === "removed" ? "and was removed" : "and no longer does";
  return `Lost since ${ref}: ${statedAt.file}:${statedAt.line} stated this, ${fate}.`;
}

/** `Against the baseline: inconclusive · 90 → 70 (-20) over 5 paired cells` */
export function comparisonHeadline({ verdict, outcome, score, pairs, base }: Comparison): string {
  const parts = [
    `Against the ${base ? `base ${base.ref}` : "baseline"}: ${verdict.replace("-", " ")}`,
    score &&
      `${score.before} → ${score.after} (${signed(score.after - score.before)}) over ${quantify(pairs, "paired cell")}`,
    outcome !== "passed" && "comparison fails",
  ];
  return parts.filter(Boolean).join(" · ");
}

export function comparisonSections(comparison: Comparison, limit = LIST_LIMIT): Section[] {
  const both = (cell: CellChange): string =>
    `${cellName(cell)} ${formatSide(cell.before)} → ${formatSide(cell.after)}` +
    (cell.files?.length ? ` · ${nameFiles(cell.files)}` : "");
  const { base } = comparison;
  const placeFact = ({ id, file, line }: FactChange): string => `${id} · ${file}:${line}`;
  const lists: [string, string[]][] = [
    ["Facts no longer stated, and where they were", base?.lostFacts.map(placeFact) ?? []],
    ["Measured before, errored now", comparison.errored.map(both)],
    ["Worse", comparison.worse.map(both)],
    ["Better", comparison.better.map(both)],
    ["Facts newly stated", base?.gainedFacts.map(placeFact) ?? []],
    ["Contract changed, so not tested", comparison.contractChanged.map(both)],
    [
      `Errored ${base ? "at the base" : "in the baseline"}, so not tested`,
      comparison.unmeasured.map(both),
    ],
    ["Added", comparison.added.map((cell) => `${cellName(cell)} ${formatSide(cell.after)}`)],
    ["Removed", comparison.removed.map((cell) => `${cellName(cell)} ${formatSide(cell.before)}`)],
    ["Changed inputs", comparison.changes.map(describeInputChange)],
    ["Changed files", base?.files.map((file) => nameFiles([file])) ?? []],
  ];
  const removed = base?.files.filter(({ change }) => change === "removed").length;
  const notes = [
    comparison.reason,
    removed &&
      comparison.outcome === "passed" &&
      `No question needed the ${quantify(removed, "removed file")}, so that loss is not measured.`,
    base?.unchangedCells &&
      `${quantify(base.unchangedCells, "cell")} had the same input, and ran once.`,
    base?.costUsd && `The cells at ${base.ref} cost ${formatCost(base.costUsd)} more.`,
  ];
  return [
    { title: comparisonHeadline(comparison), blocks: [{ text: notes.filter(Boolean).join(" ") }] },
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
  const text = `Verdicts moved in ${quantify(moved.length, "cell")}:`;
  return [{ title, blocks: [{ text }, { list: shortList(list, 100) }] }];
}

export function describeComparison({ receipt }: ReportInput): Section[] {
  return receipt.comparison ? comparisonSections(receipt.comparison) : [];
}
