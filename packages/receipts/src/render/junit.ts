import {
  type JunitCase,
  renderJunitSuites,
  renderTerminalSections,
  type Section,
} from "@pickled/system/internal";
import { type Cell, getRuns, getTasks, getText, type Task } from "../cells.ts";
import type { Comparison } from "../comparison-types.ts";
import { gateOf } from "../gate.ts";
import { comparisonSections } from "../report/changes.ts";
import { listEvidence } from "../report/evidence.ts";
import { findingLine, listFindings } from "../report/findings.ts";
import { describeParts } from "../report/sections.ts";
import { describeVerification } from "../report/verification.ts";
import { coordLabel, resultLabel } from "../report/words.ts";
import type { Gate, Receipt } from "../types.ts";

const plainText = (sections: Section[]): string => renderTerminalSections(sections).trimEnd();

function cellCase(task: Task, cell: Cell, receipt: Receipt, verbose: boolean): JunitCase {
  const findings = listFindings(cell, receipt).map(findingLine);
  const evidence = (verbose ? listEvidence(cell) : []).flatMap(({ title, exhibits }) =>
    exhibits.map((exhibit) => `${title} · ${exhibit.title}\n${exhibit.text}`),
  );
  const fault = cell.error !== undefined ? "error" : cell.verdict === "YES" ? undefined : "failure";
  const element = fault && (cell.control ? "skipped" : fault);
  const message = cell.error ?? [resultLabel(cell), cell.reason].filter(Boolean).join(": ");
  return {
    classname: task.id,
    name: `${task.id} [${coordLabel(cell.coord)}]`,
    milliseconds: getRuns(cell).reduce((sum, { durationMs = 0 }) => sum + durationMs, 0),
    problem: element && { element, message, text: [getText(task), ...findings].join("\n") },
    output: [...(element ? [] : findings), ...evidence].join("\n"),
  };
}

function gateCase(
  name: string,
  { outcome, reason }: Gate | Comparison,
  text?: string,
): JunitCase[] {
  if (outcome === "none" || outcome === "passed") return [];
  const element = outcome === "failed" ? "failure" : "error";
  return [{ classname: "pickled", name, problem: { element, message: reason, text } }];
}

/** One case for each cell, and one for a failure of the run that no cell shows. */
function listCases(receipt: Receipt, verbose: boolean): JunitCase[] {
  const { status, plan, comparison } = receipt;
  if (status === "planned") {
    return (plan.cells ?? []).map((cell) => ({
      classname: cell.task,
      name: `${cell.task} [${coordLabel(cell)}]`,
      problem: { element: "skipped", message: "Planned, and not run." },
    }));
  }
  const cases = getTasks(receipt).flatMap((task) =>
    task.cells.map((cell) => cellCase(task, cell, receipt, verbose)),
  );
  const isUnexplained =
    status !== "complete" ||
    cases.every(({ problem }) => !problem || problem.element === "skipped");
  return [
    ...cases,
    ...(isUnexplained ? gateCase("run", gateOf(receipt)) : []),
    ...(comparison
      ? gateCase("baseline", comparison, plainText(comparisonSections(comparison)))
      : []),
  ];
}

export function renderJunit(receipt: Receipt, { verbose }: { verbose: boolean }): string {
  const cases = listCases(receipt, verbose);
  const summary = describeParts({ receipt, verbose }, "overall", "notes", "changes", "fixes");
  summary.push(...describeVerification({ receipt, verbose }));
  const name = `${receipt.product.name} ${receipt.kind}`;
  const suite = { name, cases, milliseconds: receipt.durationMs, output: plainText(summary) };
  return renderJunitSuites("pickled", [suite]);
}
