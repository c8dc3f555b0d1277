import { mean, roundToTenth } from "./distributions.ts";
import { type LiftCell, measureLift } from "./lift.ts";

/** One context's place among the others. */
export interface ContextRank<Cell> {
  context: string;
  /** From 1, and shared by equal scores. Left out where it ran on too few of the same tasks. */
  rank?: number;
  /** The mean over `cells`. */
  score: number;
  /** For a ranked context, those whose task and agent ran in every ranked context. */
  cells: Cell[];
  /** The contexts from which the data cannot tell it apart. */
  tiedWith: string[];
}

const toKey = ({ task, agent }: LiftCell): string => JSON.stringify([task, agent]);

/** Ranks contexts on the tasks and agents that they share, best first. Pass measured cells only. */
export function rankContexts<Cell extends LiftCell>(cells: readonly Cell[]): ContextRank<Cell>[] {
  const groups = [...new Set(cells.map(({ context }) => context))].map((context) => ({
    context,
    own: cells.filter((cell) => cell.context === context),
  }));
  const widestFirst = groups.toSorted((left, right) => right.own.length - left.own.length);
  let shared = new Set(widestFirst[0]?.own.map(toKey));
  const floor = shared.size / 2;
  // One context that ran on a few tasks must not shrink the ground on which all are compared.
  const ranked = widestFirst.filter(({ own }) => {
    const common = own.map(toKey).filter((key) => shared.has(key));
    if (common.length >= floor) shared = new Set(common);
    return common.length >= floor;
  });
  const ground = ranked.flatMap(({ own }) => own.filter((cell) => shared.has(toKey(cell))));
  const rows = groups.map((group) => {
    const { context } = group;
    const isRanked = ranked.includes(group);
    const own = isRanked ? ground.filter((cell) => cell.context === context) : group.own;
    const lifts = isRanked ? measureLift({ cells: ground, versus: context }) : [];
    const tiedWith = lifts.filter(({ cannotTell }) => cannotTell).map((lift) => lift.context);
    const score = roundToTenth(mean(own.map((cell) => cell.score)));
    return { isRanked, row: { context, score, cells: own, tiedWith } };
  });
  const placed = rows.filter(({ isRanked }) => isRanked).map(({ row }) => row);
  const findRank = (score: number): number => 1 + placed.filter((row) => row.score > score).length;
  return [
    ...placed.map((row) => ({ ...row, rank: findRank(row.score) })).sort((a, b) => a.rank - b.rank),
    ...rows.filter(({ isRanked }) => !isRanked).map(({ row }) => row),
  ];
}
