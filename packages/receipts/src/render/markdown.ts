import {
  COMMENT_MAX_BYTES,
  cutToFit,
  escapeXml,
  oneLine,
  quantify,
  renderMarkdownRow,
  renderMarkdownSections,
  type Table,
} from "@pickled/system/internal";
import { type Cell, getCells, getTasks, getText, type Task } from "../cells.ts";
import { listEvidence, quoteExhibit } from "../report/evidence.ts";
import { listFindings } from "../report/findings.ts";
import { planSections } from "../report/plan.ts";
import { describeParts } from "../report/sections.ts";
import { findSharedErrors } from "../report/shared-errors.ts";
import { coordLabel, type ReportInput, resultLabel } from "../report/words.ts";

/** A row or a cell's evidence, which is left out whole where it does not fit. */
interface Piece {
  markdown: string;
  passing: boolean;
}

/** Two of these fit in a job summary, which holds 1 MiB. */
const VERBOSE_MAX_BYTES = 500_000;
const MAX_TASK_TEXT = 240;
/** Room for the headings over rows and evidence, and for the note on what was left out. */
const RESERVED_BYTES = 400;
const isPassing = (cell: Cell): boolean => cell.verdict === "YES" && cell.error === undefined;

function describeRow(task: Task, cell: Cell, findings: string[]): Table["rows"][number] {
  const characters = [...getText(task).trim()];
  const text =
    characters.slice(0, MAX_TASK_TEXT).join("") + (characters.length > MAX_TASK_TEXT ? "…" : "");
  return [
    { lines: [{ text: task.id, bold: true }, text] },
    coordLabel(cell.coord),
    resultLabel(cell),
    { lines: findings.map((text) => ({ text, hasCode: true })) },
  ];
}

function evidencePieces(task: Task): Piece[] {
  return task.cells.flatMap((cell) => {
    const blocks = listEvidence(cell).flatMap(({ title, exhibits }) => [
      { text: { text: title, bold: true } },
      ...exhibits.flatMap(quoteExhibit),
    ]);
    if (blocks.length === 0) return [];
    const name = escapeXml(oneLine(`${task.id} [${coordLabel(cell.coord)}] ${resultLabel(cell)}`));
    const body = renderMarkdownSections([{ blocks }]);
    const markdown = `<details><summary>${name}</summary>\n\n${body}\n</details>\n`;
    return { markdown, passing: isPassing(cell) };
  });
}

/** The pieces that fit in so many bytes. Those of passing cells come only after all others. */
function fitPieces(pieces: Piece[], bytes: number): { taken: Set<Piece>; left: number } {
  const taken = new Set<Piece>();
  let left = bytes;
  const failing = pieces.filter(({ passing }) => !passing);
  for (const piece of [...failing, ...pieces.filter(({ passing }) => passing)]) {
    const size = Buffer.byteLength(piece.markdown) + 2;
    if (size > left || (piece.passing && taken.size < failing.length)) continue;
    left -= size;
    taken.add(piece);
  }
  return { taken, left };
}

function omissionNote(rows: Piece[], evidence: number): string[] {
  const passing = rows.filter((row) => row.passing).length;
  const parts = [
    passing > 0 && quantify(passing, "passing row"),
    rows.length > passing && quantify(rows.length - passing, "failing row"),
    evidence > 0 && `the evidence of ${quantify(evidence, "cell")}`,
  ].filter(Boolean);
  return parts.length === 0
    ? []
    : [`_Left out to fit the size limit: ${parts.join(", ")}. The JSON has them all._\n`];
}

function renderResults({ receipt, verbose }: ReportInput, bytes: number): string[] {
  const tasks = getTasks(receipt);
  const errors = findSharedErrors(getCells(receipt));
  const rows = tasks.flatMap((task) =>
    task.cells.map((cell) => {
      const row = describeRow(task, cell, listFindings(cell, receipt).map(errors.describe));
      return { task, row, markdown: renderMarkdownRow(row), passing: isPassing(cell) };
    }),
  );
  if (rows.length === 0) return [];
  const evidence = verbose ? tasks.flatMap(evidencePieces) : [];
  const { taken: rowsTaken, left } = fitPieces(rows, bytes - RESERVED_BYTES);
  const evidenceTaken = fitPieces(evidence, left).taken;

  // A task is named on its first row only.
  const shown = rows
    .filter((row) => rowsTaken.has(row))
    .map(({ task, row }, index, all) => (task === all[index - 1]?.task ? row.with(0, "") : row));
  const table = { head: ["task", "agent · context", "result", "why"], rows: shown };
  const dropped = rows.filter((row) => !rowsTaken.has(row));
  return [
    renderMarkdownSections([{ title: "Results", blocks: shown.length > 0 ? [{ table }] : [] }]),
    ...omissionNote(dropped, evidence.length - evidenceTaken.size),
    ...evidence.filter((piece) => evidenceTaken.has(piece)).map(({ markdown }) => markdown),
  ];
}

export function renderMarkdown(input: ReportInput, limit?: number): string {
  const { receipt, verbose } = input;
  const maxBytes = limit ?? (verbose ? VERBOSE_MAX_BYTES : COMMENT_MAX_BYTES);
  const title = `Pickled ${receipt.kind}: ${receipt.product.name}`;
  if (receipt.status === "planned")
    return cutToFit(renderMarkdownSections(planSections(receipt), title), maxBytes);

  const opening = describeParts(input, "overall", "notes", "changes", "errors", "fixes");
  const closing = describeParts(input, "figures").map((one) => ({ title: "Usage", ...one }));
  const above = renderMarkdownSections(opening, title);
  const below = closing.length > 0 ? [renderMarkdownSections(closing)] : [];
  const room = maxBytes - Buffer.byteLength([above, ...below].join("\n"));
  return cutToFit([above, ...renderResults(input, room), ...below].join("\n"), maxBytes);
}
