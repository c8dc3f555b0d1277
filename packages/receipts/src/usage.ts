import { type Cell, getRuns, groupBy, type Run } from "./cells.ts";
import type { AgentUsage, ReceiptAgent, RunUsage, Spend, TokenCounts } from "./types.ts";

function addTokens(counts: TokenCounts[]): TokenCounts {
  const add = (key: keyof TokenCounts): number => counts.reduce((sum, one) => sum + one[key], 0);
  const [input, output] = [add("input"), add("output")];
  return { input, cacheRead: add("cacheRead"), cacheWrite: add("cacheWrite"), output };
}

/** The figures to add up, or nothing where their sum would pass an unknown off as zero. */
function known<Figure>(
  paid: Run[],
  readFigure: (run: Run) => Figure | undefined,
): Figure[] | undefined {
  if (paid.some((run) => run.status !== "error" && readFigure(run) === undefined)) return undefined;
  const figures = paid.map(readFigure).filter((figure) => figure !== undefined);
  return paid.length > 0 && figures.length === 0 ? undefined : figures;
}

function sumSpend(runs: Run[]): Spend {
  const paid = runs.filter((run) => run.reusedFrom === undefined);
  const tokens = known(paid, (run) => run.tokens);
  const costs = known(paid, (run) => run.costUsd);
  return {
    ...(tokens && { tokens: addTokens(tokens) }),
    ...(costs && { costUsd: Number(costs.reduce((sum, cost) => sum + cost, 0).toPrecision(12)) }),
  };
}

/** What the run paid for, in all and by agent. `keyword` is known to cost nothing. */
export function sumUsage(cells: Cell[], agents: ReceiptAgent[] = []): RunUsage {
  const free = new Set(agents.filter(({ provider }) => provider === "keyword").map(({ id }) => id));
  const billed = (some: Cell[]): Run[] =>
    some.filter(({ coord }) => !free.has(coord.agent)).flatMap(getRuns);
  const byAgent = [...groupBy(cells, ({ coord }) => coord.agent)].map(
    ([agent, own]): AgentUsage => ({ agent, ...sumSpend(billed(own)) }),
  );
  return { ...sumSpend(billed(cells)), agents: byAgent };
}
