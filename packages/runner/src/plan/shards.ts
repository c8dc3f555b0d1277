import type { Project } from "@pickled/config";
import { estimateTokens, findPrice } from "@pickled/providers/internal";
import type { RunOutline } from "@pickled/receipts/journal";
import { modeTraits } from "@pickled/scoring/internal";
import { findSource, handsOverSource, loadSources } from "../sources.ts";
import type { Selection } from "../types.ts";
import { countExecutions, type Plan, type PlannedCell } from "./make-plan.ts";
import { listAgents, listContexts } from "./outline.ts";

/** What is assumed where nothing is known, in tokens and in US dollars per million. */
const ASSUMED = { prompt: 200, reply: 500, unread: 20_000, price: { input: 1, output: 5 } };

interface Weighed {
  cell: PlannedCell;
  weight: number;
  isFree: boolean;
}

/** Estimates from the config and the local sources alone, so that every machine agrees. */
async function weighCells(project: Project, cells: PlannedCell[]): Promise<Weighed[]> {
  const contexts = listContexts(cells);
  const sources = await loadSources({
    project,
    contexts: contexts.filter(handsOverSource),
    offline: true,
  });
  const tokens = new Map(
    contexts.map((context) => {
      const { reach } = modeTraits[context.mode];
      const text = reach === "prompt" ? findSource(sources, context)?.text?.text : undefined;
      const read =
        reach === "none" ? 0 : text === undefined ? ASSUMED.unread : estimateTokens(text);
      return [context, ASSUMED.prompt + read];
    }),
  );
  const anywhere = { ...project, env: {}, dotenv: {} };
  const prices = new Map<string, typeof ASSUMED.price | undefined>();
  for (const agent of listAgents(cells))
    prices.set(agent.id, await findPrice({ project: anywhere, agent }));
  return cells.map((cell) => {
    const price = prices.get(cell.agent.id) ?? ASSUMED.price;
    const isFree = price.input === 0 && price.output === 0;
    const { input, output } = isFree ? ASSUMED.price : price;
    const weight = cell.trials * (input * (tokens.get(cell.context) ?? 0) + output * ASSUMED.reply);
    return { cell, weight, isFree };
  });
}

/** The dearest cell goes first, to the shard that holds the least. Free cells even out time. */
function dealCells(weighed: Weighed[], count: number): Set<PlannedCell>[] {
  const shards = Array.from({ length: Math.min(count, weighed.length) }, () => ({
    cells: new Set<PlannedCell>(),
    paid: 0,
    free: 0,
  }));
  for (const { cell, weight, isFree } of weighed.toSorted(
    (left, right) => right.weight - left.weight,
  )) {
    const load = isFree ? "free" : "paid";
    const lightest = shards.reduce((best, shard) =>
      (shard[load] - best[load] || shard.cells.size - best.cells.size) < 0 ? shard : best,
    );
    lightest.cells.add(cell);
    lightest[load] += weight;
  }
  return shards.map(({ cells }) => cells);
}

interface ShardOptions {
  project: Project;
  plan: Plan;
  shard: Selection["shard"];
  /** Of the run that is being resumed, which keeps its cells though a source has grown since. */
  outline?: RunOutline;
}

/** The plan, with only one shard's cells to run. */
export async function takeShard({ project, plan, shard, outline }: ShardOptions): Promise<Plan> {
  if (shard === undefined) return plan;
  const recorded = outline?.tasks.flatMap((task) => task.cells.map(({ planIndex }) => planIndex));
  const own =
    recorded && outline?.receipt.plan.hash === plan.figures.hash
      ? new Set(recorded.map((planIndex) => plan.selected[planIndex ?? -1]))
      : dealCells(await weighCells(project, plan.selected), shard.count)[shard.index - 1];
  const cells = plan.selected.filter((cell) => own?.has(cell));
  const figures = { ...plan.figures, shard: { ...shard, executions: countExecutions(cells) } };
  return { ...plan, cells, figures };
}
