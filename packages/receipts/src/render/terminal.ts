import { type Block, type Line, renderTerminalSections } from "@pickled/system/internal";
import { type Cell, cellsOf, tasksOf, textOf } from "../cells.ts";
import { changeSections } from "../report/changes.ts";
import { evidenceOf } from "../report/evidence.ts";
import { figureSections } from "../report/figures.ts";
import { findingsOf } from "../report/findings.ts";
import { fixSections } from "../report/fixes.ts";
import { noteSections, overallOf } from "../report/overall.ts";
import { planSections } from "../report/plan.ts";
import { type SharedErrors, sharedErrorsOf } from "../report/shared-errors.ts";
import { coordLabel, resultLabel, toneOf } from "../report/words.ts";
import type { Receipt } from "../types.ts";

function describeCell(
  cell: Cell,
  errors: SharedErrors,
  verbose: boolean,
): { line: Line; blocks: Block[] } {
  const findings = findingsOf(cell).map((finding) => ({
    text: { text: errors.lineOf(finding), dim: finding.kind === "mark" },
  }));
  const evidence = (verbose ? evidenceOf(cell) : []).map(({ title, exhibits }) => ({
    line: { text: title, bold: true },
    blocks: exhibits.flatMap((one) => [
      { text: { text: one.title, dim: true } },
      { quote: one.text },
    ]),
  }));
  return {
    line: [`[${coordLabel(cell.coord)}]`, { text: resultLabel(cell), tone: toneOf(cell) }],
    blocks: [...findings, { list: evidence }],
  };
}

export function renderTerminal(
  receipt: Receipt,
  { verbose, color }: { verbose: boolean; color: boolean },
): string {
  if (receipt.status === "planned") return renderTerminalSections(planSections(receipt), color);

  const errors = sharedErrorsOf(cellsOf(receipt));
  const tasks = tasksOf(receipt)
    .filter(({ cells }) => cells.length > 0)
    .map((task) => ({
      title: `Task: ${textOf(task)}`,
      blocks: [{ list: task.cells.map((cell) => describeCell(cell, errors, verbose)) }],
    }));
  const { headline, advice, tone } = overallOf(receipt);
  return renderTerminalSections(
    [
      ...tasks,
      ...errors.sections,
      ...figureSections(receipt),
      ...noteSections(receipt, verbose),
      { blocks: [{ text: { text: headline, tone, bold: true } }, { text: advice }] },
      ...changeSections(receipt),
      ...fixSections(receipt),
    ],
    color,
  );
}
