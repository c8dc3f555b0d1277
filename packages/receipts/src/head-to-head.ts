import { isPlainSearch } from "@pickled/config/internal/providers";
import { type LiftCell, measureLift, modeTraits, rankContexts } from "@pickled/scoring/internal";
import { InputError } from "@pickled/system";
import { didYouMean } from "@pickled/system/internal";
import { type Cell, getCells, getRuns, getScore, getTasks, isErrored } from "./cells.ts";
import type { RankedContext, Receipt } from "./types.ts";

/** The mean of some figures, unless any is unknown. */
function average(figures: (number | undefined)[]): number | undefined {
  if (figures.includes(undefined) || figures.length === 0) return undefined;
  const sum = (figures as number[]).reduce((total, figure) => total + figure, 0);
  return Number((sum / figures.length).toPrecision(6));
}

/** A reused answer counts at what it once cost, as the question is what a context costs to use. */
function averageSpend(cells: Cell[]): Pick<RankedContext, "costUsdPerTrial" | "tokensPerTrial"> {
  const runs = cells.flatMap(getRuns).filter(({ status }) => status !== "error");
  const counts = runs.map(
    ({ tokens }) => tokens && tokens.input + tokens.cacheRead + tokens.cacheWrite + tokens.output,
  );
  return {
    costUsdPerTrial: average(runs.map(({ costUsd }) => costUsd)),
    tokensPerTrial: average(counts),
  };
}

/** Each context's lift over `versus` or memory, and their ranking where there are several. */
export function compareContexts(
  receipt: Pick<Receipt, "kind" | "agents" | "versus" | "questions" | "builds">,
): Pick<Receipt, "lift" | "ranking"> {
  const cells = getTasks(receipt).flatMap((task) =>
    (task.cells as Cell[])
      .filter((cell) => !isErrored(cell))
      .map((cell) => ({
        task: task.id,
        ...cell.coord,
        mode: cell.mode,
        score: getScore(cell),
        cell,
      })),
  );
  const ranking = rankContexts(cells).map(({ cells: own, ...row }) => ({
    ...row,
    ...(own[0]?.cell.control && { control: true }),
    cells: own.length,
    ...averageSpend(own.map(({ cell }) => cell)),
  }));
  // Plain search has no memory, so any text would seem to lift it.
  const searchers = receipt.agents?.filter(({ provider }) => isPlainSearch(provider)) ?? [];
  const isBlank = ({ agent, mode }: LiftCell): boolean =>
    modeTraits[mode].reach === "none" && searchers.some(({ id }) => id === agent);
  return {
    lift: measureLift({ cells: cells.filter((cell) => !isBlank(cell)), versus: receipt.versus }),
    ranking: ranking[1]?.rank === undefined ? undefined : ranking,
  };
}

/** The receipt with its lift measured over another of its contexts. */
export function measureVersus(receipt: Receipt, versus: string): Receipt {
  const coords = receipt.plan.cells ?? getCells(receipt).map(({ coord }) => coord);
  const contexts = [...new Set(coords.map(({ context }) => context))];
  if (!contexts.includes(versus)) {
    const problem = `\`versus\` names "${versus}", in which this run has no cell.`;
    const message = `${problem}${didYouMean(versus, contexts)} It has: ${contexts.join(", ")}.`;
    throw new InputError({ code: "bad-option", message });
  }
  const measured = { ...receipt, versus };
  return receipt.status === "planned" ? measured : { ...measured, ...compareContexts(measured) };
}
