import { stripVTControlCharacters } from "node:util";
import type { StatementDecision } from "@pickled/scoring";
import { spellOut } from "@pickled/system/internal";
import { type Cell, getRuns, getTasks, getText, type Run, type Task } from "../../cells.ts";
import { listDiagnoses } from "../../figures.ts";
import { describeExit, type Exhibit, listEvidence } from "../../report/evidence.ts";
import { findingLine, listFindings } from "../../report/findings.ts";
import { coordLabel, formatPlace, resultLabel } from "../../report/words.ts";
import { hasEvidence } from "../../safe.ts";
import type { Receipt } from "../../types.ts";
import { getLevel, listCauses } from "./heat-map.ts";

/** A stretch of text, with the class and the tooltip of its highlight. */
type Segment = [text: string, className?: string, title?: string];

/** What the page's script needs to filter a cell and to open it. */
interface CellDetail {
  task: number;
  name: string;
  level: string;
  result: string;
  causes: string[];
  findings: string[];
  /** The ids and files that the filter finds, beside the findings. */
  terms: string;
  commands: string[];
  runs: { title: string; exhibits: { title: string; open: boolean; segments: Segment[] }[] }[];
}

function highlightAnswer(text: string, decisions: StatementDecision[]): Segment[] {
  const marks = decisions.flatMap(({ id, kind, holds, phrases }) =>
    phrases.flatMap(({ span, found, reason }) => {
      if (!span) return [];
      const className = found && holds ? kind : "passed-over";
      const note = found
        ? holds
          ? ""
          : ", though the whole match does not hold"
        : ", so it does not count";
      return { ...span, className, title: `${kind} ${id}: ${reason}${note}` };
    }),
  );
  // Marks overlap, as `acme` does in `acme-legacy`. A veto must show, so it is painted last.
  const weight = ({ className }: { className: string }): number =>
    ["passed-over", "fact", "misstatement"].indexOf(className);
  marks.sort((left, right) => weight(left) - weight(right));
  const edges = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])]
    .filter((edge) => edge <= text.length)
    .sort((left, right) => left - right);
  return edges.slice(1).map((end, index): Segment => {
    const start = edges[index] ?? 0;
    const mark = marks.findLast((one) => one.start <= start && one.end >= end);
    const part = stripVTControlCharacters(text.slice(start, end));
    return mark ? [part, mark.className, mark.title] : [part];
  });
}

/** Inside a hunk, `--- x` is the removed line `-- x`, and no header. */
function highlightDiff(text: string): Segment[] {
  let isInHunk = false;
  return text.split(/(?<=\n)/).map((line): Segment => {
    if (line.startsWith("diff ")) isInHunk = false;
    if (line.startsWith("@@")) isInHunk = true;
    if (!isInHunk || line.startsWith("@@")) return [line, "hunk"];
    if (line.startsWith("+")) return [line, "added"];
    return line.startsWith("-") ? [line, "removed"] : [line];
  });
}

function splitExhibit({ kind, text }: Exhibit, run: Run): Segment[] {
  if (kind === "diff") return highlightDiff(text);
  return kind === "answer" && "decisions" in run
    ? highlightAnswer(run.response ?? "", run.decisions ?? [])
    : [[text]];
}

function listTerms(cell: Cell): string {
  const named = getRuns(cell).flatMap((run) => {
    if (run.status === "scored")
      return [...run.factsCovered, ...run.factsMissed, ...run.misstatementsHit];
    return "commands" in run ? run.changedFiles.map(({ path }) => path) : [];
  });
  const causes = listDiagnoses(cell).flatMap((one) => [
    one.id,
    ...[one, ...(one.otherLines ?? [])].map(formatPlace),
  ]);
  return [...new Set([...named, ...causes])].join(" ");
}

function listCommands(cell: Cell): string[] {
  const commands = getRuns(cell).flatMap((run) => ("commands" in run ? run.commands : []));
  const lines = commands.map((one) => {
    const name = one.name === one.run ? one.run : `${one.name}: ${one.run}`;
    return `${one.passed ? "✓" : "✗"} ${name} (${one.group}, ${describeExit(one)})`;
  });
  return [...new Set(lines)];
}

/** What a cell says where it has no evidence to show. */
function explainHiddenEvidence({ kind, runId }: Receipt): string[] {
  const hidden = kind === "builds" ? "diffs and output" : "answers";
  const place = runId
    ? "in the project where it ran"
    : "on a receipt that was saved with --verbose";
  return [
    `This report is CI-safe, so it leaves out the ${hidden}. To see them, run this ${place}:`,
    `pickled report ${runId ?? "run.json"} --verbose --format html --output report.html`,
  ];
}

function describeCell(task: number, cell: Cell, receipt: Receipt, verbose: boolean): CellDetail {
  return {
    task,
    name: `${coordLabel(cell.coord)} (${[cell.mode, cell.source].filter(Boolean).join(": ")})`,
    level: getLevel(cell),
    result: resultLabel(cell),
    causes: listCauses(cell),
    terms: listTerms(cell),
    commands: listCommands(cell),
    findings: listFindings(cell, receipt).map(findingLine),
    runs: (verbose ? listEvidence(cell) : []).map(({ run, title, exhibits }) => ({
      title,
      exhibits: exhibits.map((exhibit) => ({
        title: exhibit.title,
        open: exhibit.kind !== "text" || exhibits.length === 1,
        segments: splitExhibit(exhibit, run),
      })),
    })),
  };
}

/** JSON for a data block. It holds no `<`, so no text can close the element. */
export function detailsJson(receipt: Receipt, verbose: boolean): string {
  const tasks: Task[] = getTasks(receipt);
  const cells = tasks.flatMap((task, index) =>
    task.cells.map((cell) => describeCell(index, cell, receipt, verbose)),
  );
  const hidden = hasEvidence(receipt) ? undefined : explainHiddenEvidence(receipt);
  return JSON.stringify({ tasks: tasks.map(getText), cells, hidden }).replace(
    /[<>#\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    spellOut,
  );
}
