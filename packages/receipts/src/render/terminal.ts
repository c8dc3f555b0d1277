import { type Block, type Line, renderTerminalSections } from "@pickled/system/internal";
import { type Cell, getCells, getTasks, getText } from "../cells.ts";
import { listEvidence, quoteExhibit } from "../report/evidence.ts";
import { listFindings } from "../report/findings.ts";
import { planSections } from "../report/plan.ts";
import { describeParts } from "../report/sections.ts";
import { findSharedErrors, type SharedErrors } from "../report/shared-errors.ts";
import { coordLabel, pickTone, type ReportInput, resultLabel } from "../report/words.ts";

function describeCell(
  cell: Cell,
  errors: SharedErrors,
  { receipt, verbose }: ReportInput,
): { line: Line; blocks: Block[] } {
  const findings = listFindings(cell, receipt).map((finding) => ({
    text: { text: errors.describe(finding), dim: finding.kind === "mark" },
  }));
  const evidence = (verbose ? listEvidence(cell) : []).map(({ title, exhibits }) => ({
    line: { text: title, bold: true },
    blocks: exhibits.flatMap(quoteExhibit),
  }));
  return {
    line: [`[${coordLabel(cell.coord)}]`, { text: resultLabel(cell), tone: pickTone(cell) }],
    blocks: [...findings, { list: evidence }],
  };
}

export function renderTerminal(input: ReportInput, color: boolean): string {
  const { receipt } = input;
  if (receipt.status === "planned") return renderTerminalSections(planSections(receipt), color);

  const errors = findSharedErrors(getCells(receipt));
  const tasks = getTasks(receipt)
    .filter(({ cells }) => cells.length > 0)
    .map((task) => ({
      title: `Task: ${getText(task)}`,
      blocks: [{ list: task.cells.map((cell) => describeCell(cell, errors, input)) }],
    }));
  const rest = describeParts(input, "errors", "changes", "fixes", "figures", "notes", "overall");
  return renderTerminalSections([...tasks, ...rest], color);
}
