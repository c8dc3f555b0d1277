import { type Block, type Line, quantify, type Section, shortList } from "@pickled/system/internal";
import {
  coordLabel,
  describeInputChange,
  formatCost,
  formatTime,
  joinFirstNames,
  signed,
} from "../report/words.ts";
import type { Trend, TrendPoint, TrendSeries } from "./types.ts";

const MAX_FLIPS = 25;
const MAX_VERDICTS = 20;
const MARKS = { YES: "✓", PARTIAL: "⚠", NO: "✗" };

const countDistinct = (names: string[]): number => new Set(names).size;

export function nameSeries({ runs }: Trend, series: TrendSeries): string {
  const parts = [
    countDistinct(runs.map(({ suite }) => suite)) > 1 && series.suite,
    countDistinct(runs.map(({ kind }) => kind)) > 1 && series.kind,
    coordLabel(series),
  ];
  return parts.filter(Boolean).join(": ");
}

export function listPointNotes({ changes, notComparable, reused }: TrendPoint): Line[] {
  const contracts = changes.filter(({ kind }) => kind === "contract").map(({ id }) => id);
  return [
    ...changes.filter(({ kind }) => kind !== "contract").map(describeInputChange),
    contracts.length > 0 && `contract of ${joinFirstNames(contracts, 3)}: changed`,
    notComparable.length > 0 && {
      text: `not comparable: ${notComparable.join(", ")}`,
      tone: "warn" as const,
    },
    reused > 0 && { text: `${quantify(reused, "trial")} reused at no cost`, dim: true },
  ].filter((note) => note !== false);
}

export function describeMove({ run, since = run - 1, paired, notComparable }: TrendPoint): Line {
  if (!paired) return "";
  const { change, tasks } = paired;
  const parts = [
    change === 0 ? "no change" : signed(change),
    notComparable.length > 0 && `on ${quantify(tasks, "shared task")}`,
    since !== run - 1 && `since run ${since + 1}`,
  ];
  return {
    text: parts.filter(Boolean).join(" "),
    tone: change > 0 ? "good" : change < 0 ? "bad" : "plain",
  };
}

export function tabulateSeries({ points }: TrendSeries): Block {
  const rows = points.map((point) => [
    String(point.run + 1),
    String(point.score ?? "error"),
    describeMove(point),
    formatCost(point.costUsd),
    { lines: listPointNotes(point) },
  ]);
  return { table: { head: ["run", "score", "change", "cost", "notes"], rows } };
}

export function describeRuns({ runs }: Trend): Section {
  const rows = runs.map((run, index) => [
    String(index + 1),
    run.startedAt === undefined ? "unknown" : formatTime(run.startedAt),
    run.status === "complete" ? run.kind : `${run.kind}, ${run.status}`,
    String(run.cells),
    String(run.score ?? "–"),
    formatCost(run.costUsd),
    run.label,
  ]);
  const head = ["run", "started", "kind", "cells", "score", "cost", "from"];
  const sizes = countDistinct(runs.map(({ kind, cells }) => `${kind} ${cells}`));
  const text = "Runs over different cells have scores that are not comparable: read each agent's.";
  const caution = sizes > countDistinct(runs.map(({ kind }) => kind)) ? [{ text }] : [];
  return { title: "Runs", blocks: [{ table: { head, rows } }, ...caution] };
}

export function describeFlips({ flips, series }: Trend): Section[] {
  if (series.every(({ points }) => points.length < 2)) return [];
  const title = "Tasks that flip";
  if (flips.length === 0) return [{ title, blocks: [{ text: "No task flipped." }] }];
  const list = flips.map((flip) => {
    const marks = flip.verdicts.slice(-MAX_VERDICTS).map(({ verdict }) => MARKS[verdict]);
    const cause =
      flip.unexplained > 0 ? `${flip.unexplained} with nothing changed` : "where an input changed";
    return `${flip.task} [${coordLabel(flip)}] ${marks.join(" ")} (${quantify(flip.flips, "flip")}, ${cause})`;
  });
  return [{ title, blocks: [{ list: shortList(list, MAX_FLIPS) }] }];
}

export function summarizeTrend({ runs, series, flips }: Trend): string {
  const broken = new Set(
    series.flatMap(({ points }) =>
      points.flatMap((one) => (one.notComparable.length > 0 ? one.run : [])),
    ),
  );
  const parts = [
    `Trend over ${quantify(runs.length, "run")}`,
    quantify(flips.length, "cell flips", "cells flip"),
    broken.size > 0 &&
      `not comparable at run ${joinFirstNames([...broken].sort((a, b) => a - b).map((run) => String(run + 1)))}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function describeTrendNotes({ runs, leftOut }: Trend): Section[] {
  const suites = [...new Set(runs.map(({ suite }) => suite))];
  const notes = [
    runs.length === 1 && "One run shows no trend yet: run again, or name more receipts.",
    suites.length > 1 &&
      `Runs of different suites are not comparable, so they are kept apart: ${joinFirstNames(suites)}.`,
    runs.some(({ startedAt }) => startedAt === undefined) &&
      "Runs with no start time come first, in the order given.",
    ...leftOut.map(({ label, reason }) => `Left out ${label}. ${reason}`),
  ].filter((note) => note !== false);
  return notes.length === 0 ? [] : [{ blocks: shortList(notes, 10).map((text) => ({ text })) }];
}
