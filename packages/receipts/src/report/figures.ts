import type { Block, Section } from "@pickled/system/internal";
import { groupBy } from "../cells.ts";
import type { Lift, PairScore, Receipt } from "../types.ts";
import {
  coordLabel,
  formatCost,
  formatDuration,
  formatTokens,
  type ReportInput,
  signed,
} from "./words.ts";

function scoreText(pair: PairScore | undefined): string {
  if (!pair) return "–";
  if (pair.score === undefined) return "error";
  return pair.errors > 0 ? `${pair.score} (${pair.errors} errored)` : String(pair.score);
}

/** The table of agents × contexts, unless it would only repeat the overall score. */
export function describeScores({ receipt: { scores = [] } }: ReportInput): Section[] {
  if (scores.length < 2 || scores.every(({ score }) => score === undefined)) return [];
  const contexts = [...new Set(scores.map(({ context }) => context))];
  const rows = [...groupBy(scores, ({ agent }) => agent)].map(([agent, own]) => [
    agent,
    ...contexts.map((context) => scoreText(own.find((pair) => pair.context === context))),
  ]);
  return [
    {
      title: "Score by agent and context",
      blocks: [{ table: { head: ["agent", ...contexts], rows } }],
    },
  ];
}

export function liftReading({ cannotTell, lift }: Lift): string {
  if (cannotTell) return "the data cannot tell";
  return lift > 0 ? "helps" : "hurts";
}

/** An end that is not zero never reads as zero, as the reading beside it turns on that. */
export function liftInterval({ low, high }: Lift): string {
  const formatEnd = (end: number): string =>
    end !== 0 && Math.round(end) === 0 ? `${end > 0 ? "+" : ""}${end.toFixed(1)}` : signed(end);
  return `${formatEnd(low)} to ${formatEnd(high)}`;
}

export function describeLift({
  receipt: { lift = [], versus = "memory" },
}: ReportInput): Section[] {
  if (lift.length === 0) return [];
  const head = ["context", "lift", "95% interval", "tasks", "reading"];
  const rows = lift.map((one) => [
    one.context,
    signed(one.lift),
    liftInterval(one),
    String(one.tasks),
    liftReading(one),
  ]);
  return [{ title: `Lift over ${versus}`, blocks: [{ table: { head, rows } }] }];
}

export function describeReliability({ receipt: { scores = [] } }: ReportInput): Section[] {
  const list = scores.flatMap(({ passHatK, ...pair }) =>
    passHatK ? `${coordLabel(pair)}: pass^${passHatK.k} ${Math.round(passHatK.value)}%` : [],
  );
  return list.length === 0
    ? []
    : [{ title: "pass^k, the chance that k trials all pass", blocks: [{ list }] }];
}

export function usageTable({ usage = {} }: Receipt): Block | undefined {
  const { agents = [] } = usage;
  if (agents.length < 2 || agents.every(({ tokens, costUsd }) => !tokens && costUsd === undefined))
    return undefined;
  return {
    table: {
      head: ["agent", "tokens", "cost"],
      rows: agents.map((own) => [own.agent, formatTokens(own.tokens), formatCost(own.costUsd)]),
    },
  };
}

export function describeUsage({ receipt }: ReportInput): Section[] {
  const { usage = {}, durationMs, summary } = receipt;
  const isKnown = usage.tokens !== undefined || usage.costUsd !== undefined;
  if (summary.yes + summary.partial + summary.no === 0 && !isKnown) return [];
  const time = durationMs === undefined ? "" : ` · Time: ${formatDuration(durationMs)}`;
  const text = `Tokens: ${formatTokens(usage.tokens)} · Cost: ${formatCost(usage.costUsd)}${time}`;
  const table = usageTable(receipt);
  return [table ? { title: "Usage", blocks: [table, { text }] } : { blocks: [{ text }] }];
}

export function describeSetup({ receipt: { agents = [], sources } }: ReportInput): Section[] {
  const list = [
    ...agents.map(({ id, provider, model = "", version }) => [
      `Agent ${id}:`,
      provider,
      model,
      version ? `(${version})` : "",
    ]),
    ...sources.map(({ id, location = "", sha256 }) => [
      `Source ${id}:`,
      location,
      sha256 ? `(SHA-256 ${sha256.slice(0, 12)})` : "",
    ]),
  ];
  return list.length === 0 ? [] : [{ title: "Agents and sources", blocks: [{ list }] }];
}
