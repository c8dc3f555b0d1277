import { type Cell, getRuns, groupBy } from "./cells.ts";
import type { ApiName } from "./types.ts";

/** The names that answers invented or that are deprecated: invented first, then the commonest. */
export function countApiNames(cells: Cell[]): ApiName[] | undefined {
  const uses = cells.flatMap((cell) =>
    getRuns(cell)
      .flatMap((run) => (run.status === "scored" && run.api?.faults) || [])
      .map((fault) => ({ fault, ...cell.coord })),
  );
  if (uses.length === 0) return undefined;
  return [...groupBy(uses, ({ fault }) => fault.name).values()]
    .map((same): ApiName => {
      const pairs = [...groupBy(same, ({ agent, context }) => `${agent}\n${context}`).values()];
      return {
        ...same[0].fault,
        trials: same.length,
        by: pairs.map(({ 0: { agent, context }, length }) => ({ agent, context, trials: length })),
      };
    })
    .sort((a, b) => b.problem.localeCompare(a.problem) || b.trials - a.trials);
}
