import { oneLine, terminalText } from "@pickled/system/internal";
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
import { createPaint, joinParagraphs, type Paint, terminalSections } from "./terminal-sections.ts";

const UNDER_CELL = "      ";

function evidenceLines(cell: Cell, paint: Paint): string[] {
  // The bar keeps quoted text from passing for a line of the report.
  const bar = `${UNDER_CELL}  ${paint.dim("│")} `;
  return evidenceOf(cell).flatMap(({ title, exhibits }) => [
    UNDER_CELL + paint.bold(oneLine(title)),
    ...exhibits.flatMap((exhibit) => [
      `${UNDER_CELL}  ${paint.dim(oneLine(exhibit.title))}`,
      bar + terminalText(exhibit.text).trimEnd().split("\n").join(`\n${bar}`),
    ]),
  ]);
}

function cellLines(cell: Cell, errors: SharedErrors, verbose: boolean, paint: Paint): string[] {
  const findings = findingsOf(cell).map((finding) => {
    const line = oneLine(errors.lineOf(finding));
    return UNDER_CELL + (finding.kind === "mark" ? paint.dim(line) : line);
  });
  return [
    `  [${oneLine(coordLabel(cell.coord))}] ${paint[toneOf(cell)](resultLabel(cell))}`,
    ...findings,
    ...(verbose ? evidenceLines(cell, paint) : []),
  ];
}

export function renderTerminal(
  receipt: Receipt,
  { verbose, color }: { verbose: boolean; color: boolean },
): string {
  const paint = createPaint(color);
  if (receipt.status === "planned")
    return joinParagraphs(terminalSections(planSections(receipt), paint));

  const errors = sharedErrorsOf(cellsOf(receipt));
  const tasks = tasksOf(receipt)
    .filter(({ cells }) => cells.length > 0)
    .map((task) => {
      const lines = task.cells.flatMap((cell) => cellLines(cell, errors, verbose, paint));
      return `${paint.bold(`Task: ${oneLine(textOf(task))}`)}\n${lines.join("\n")}`;
    });
  const { headline, advice, tone } = overallOf(receipt);
  return joinParagraphs([
    ...tasks,
    ...terminalSections(
      [...errors.sections, ...figureSections(receipt), ...noteSections(receipt, verbose)],
      paint,
    ),
    `${paint.bold(paint[tone](headline))}\n${oneLine(advice)}`,
    ...terminalSections([...changeSections(receipt), ...fixSections(receipt)], paint),
  ]);
}
