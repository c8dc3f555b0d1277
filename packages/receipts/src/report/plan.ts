import { type Block, groupDigits, quantify, type Section } from "@pickled/system/internal";
import { groupBy } from "../cells.ts";
import type { AgentEstimate, Receipt } from "../types.ts";
import { describeNotes } from "./overall.ts";
import { coordLabel, formatCost } from "./words.ts";

function estimateRow({
  agent,
  executions,
  inputTokens,
  costUsd,
  lowerBound,
}: AgentEstimate): string[] {
  const atLeast = (figure: number | undefined, format: (known: number) => string): string =>
    figure === undefined
      ? "unknown"
      : `${lowerBound && figure > 0 ? "at least " : ""}${format(figure)}`;
  return [
    agent,
    groupDigits(executions),
    atLeast(inputTokens, groupDigits),
    atLeast(costUsd, formatCost),
  ];
}

function estimateSections(estimates: AgentEstimate[]): Section[] {
  if (estimates.length === 0) return [];
  const table = {
    head: ["agent", "executions", "input tokens", "input cost"],
    rows: estimates.map(estimateRow),
  };
  const blocks: Block[] = [{ table }];
  if (estimates.some(({ lowerBound }) => lowerBound)) {
    blocks.push({
      text: "Web, MCP, builds and agent CLIs read more than our prompt, so theirs is a lower bound.",
    });
  }
  const credentials = estimates.flatMap(({ agent, credential }) =>
    credential ? `${agent}: ${credential}` : [],
  );
  return [
    { title: "Estimate, before output tokens", blocks },
    ...(credentials.length > 0 ? [{ title: "Credentials", blocks: [{ list: credentials }] }] : []),
  ];
}

export function planHeadline({ plan, threshold }: Receipt): string {
  const parts = [
    `Plan: ${quantify(plan.selectedCells, "cell")}`,
    quantify(plan.selectedExecutions, "execution"),
    plan.shard &&
      `${groupDigits(plan.shard.executions)} in shard ${plan.shard.index}/${plan.shard.count}`,
    threshold !== undefined && !plan.shard && `threshold ${threshold}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** A planned receipt, whole. */
export function planSections(receipt: Receipt): Section[] {
  const unit = receipt.kind === "builds" ? "attempt" : "trial";
  const tasks = [...groupBy(receipt.plan.cells ?? [], ({ task }) => task)].map(([task, cells]) => ({
    title: `Task: ${task}`,
    blocks: [{ list: cells.map((cell) => `[${coordLabel(cell)}] ${quantify(cell.trials, unit)}`) }],
  }));
  return [
    ...tasks,
    ...estimateSections(receipt.plan.estimates ?? []),
    ...describeNotes({ receipt, verbose: false }),
    { blocks: [{ text: planHeadline(receipt) }, { text: "Nothing ran, and nothing was spent." }] },
  ];
}
