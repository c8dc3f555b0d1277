import {
  COMMENT_MAX_BYTES,
  countOf,
  cutToFit,
  escapeMarkdown,
  escapeXml,
  markdownBlock,
  oneLine,
  renderMarkdownSections,
  type Section,
} from "@pickled/system/internal";
import { type Cell, cellsOf, type Task, tasksOf, textOf } from "../cells.ts";
import { changeSections } from "../report/changes.ts";
import { evidenceOf } from "../report/evidence.ts";
import { figureSections } from "../report/figures.ts";
import { findingsOf } from "../report/findings.ts";
import { fixSections } from "../report/fixes.ts";
import { noteSections, overallOf } from "../report/overall.ts";
import { planSections } from "../report/plan.ts";
import { type SharedErrors, sharedErrorsOf } from "../report/shared-errors.ts";
import { coordLabel, resultLabel } from "../report/words.ts";
import type { Receipt } from "../types.ts";

const markdownSections = (sections: Section[]): string[] =>
  sections.map((section) => renderMarkdownSections([section]).trimEnd());
const tableRow = (cells: string[]): string => `| ${cells.join(" | ")} |`;
const tableHead = (names: string[]): string =>
  `${tableRow(names)}\n${tableRow(names.map(() => "---"))}`;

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

function taskLabel(task: Task): string {
  const characters = [...textOf(task).trim()];
  const text =
    characters.slice(0, MAX_TASK_TEXT).join("") + (characters.length > MAX_TASK_TEXT ? "…" : "");
  return `**${escapeMarkdown(task.id)}**<br>${escapeMarkdown(text)}`;
}

function rowOf(label: string, cell: Cell, errors: SharedErrors): string {
  const findings = findingsOf(cell).map((finding) => escapeMarkdown(errors.lineOf(finding)));
  return tableRow([
    label,
    escapeMarkdown(coordLabel(cell.coord)),
    resultLabel(cell),
    findings.join("<br>"),
  ]);
}

function evidencePieces(task: Task): Piece[] {
  return task.cells.flatMap((cell) => {
    const parts = evidenceOf(cell).flatMap(({ title, exhibits }) => [
      `**${escapeMarkdown(title)}**`,
      ...exhibits.flatMap((one) => [
        escapeMarkdown(one.title),
        markdownBlock(one.text, one.kind === "diff" ? "diff" : "text"),
      ]),
    ]);
    if (parts.length === 0) return [];
    const summary = escapeXml(
      oneLine(`${task.id} [${coordLabel(cell.coord)}] ${resultLabel(cell)}`),
    );
    const markdown = [`<details><summary>${summary}</summary>`, ...parts, "</details>"].join(
      "\n\n",
    );
    return { markdown, passing: isPassing(cell) };
  });
}

/** Spends a number of bytes on pieces, those of failing cells first. */
class Budget {
  #left: number;

  constructor(bytes: number) {
    this.#left = bytes;
  }

  take(pieces: Piece[]): Set<Piece> {
    const taken = new Set<Piece>();
    for (const passing of [false, true]) {
      const group = pieces.filter((piece) => piece.passing === passing);
      for (const piece of group) {
        const bytes = Buffer.byteLength(piece.markdown) + 2;
        if (bytes > this.#left) continue;
        this.#left -= bytes;
        taken.add(piece);
      }
      if (taken.size < group.length && !passing) break;
    }
    return taken;
  }
}

function omissionNote(rows: Piece[], evidence: number): string[] {
  const passing = rows.filter((row) => row.passing).length;
  const parts = [
    passing > 0 && countOf(passing, "passing row"),
    rows.length > passing && countOf(rows.length - passing, "failing row"),
    evidence > 0 && `the evidence of ${countOf(evidence, "cell")}`,
  ].filter(Boolean);
  return parts.length === 0
    ? []
    : [`_Left out to fit the size limit: ${parts.join(", ")}. The JSON has them all._`];
}

function resultParts(
  receipt: Receipt,
  errors: SharedErrors,
  verbose: boolean,
  bytes: number,
): string[] {
  const tasks = tasksOf(receipt);
  const rows = tasks.flatMap((task) => {
    const label = taskLabel(task);
    return task.cells.map((cell) => ({
      markdown: rowOf(label, cell, errors),
      passing: isPassing(cell),
      label,
    }));
  });
  const evidence = verbose ? tasks.flatMap(evidencePieces) : [];
  const budget = new Budget(bytes - RESERVED_BYTES);
  const rowsTaken = budget.take(rows);
  const evidenceTaken = budget.take(evidence);

  // A task is named on its first row only.
  const lines = rows
    .filter((row) => rowsTaken.has(row))
    .map(({ markdown, label }, index, shown) =>
      label === shown[index - 1]?.label ? `| ${markdown.slice(label.length + 3)}` : markdown,
    );
  const table = [tableHead(["task", "agent · context", "result", "why"]), ...lines].join("\n");
  const dropped = rows.filter((row) => !rowsTaken.has(row));
  return [
    ...(rows.length > 0 ? ["### Results"] : []),
    ...(lines.length > 0 ? [table] : []),
    ...omissionNote(dropped, evidence.length - evidenceTaken.size),
    ...evidence.filter((piece) => evidenceTaken.has(piece)).map(({ markdown }) => markdown),
  ];
}

export function renderMarkdown(
  receipt: Receipt,
  options: { verbose: boolean; maxBytes?: number },
): string {
  const { verbose, maxBytes = verbose ? VERBOSE_MAX_BYTES : COMMENT_MAX_BYTES } = options;
  const join = (parts: string[]): string => `${parts.join("\n\n")}\n`;
  const title = `## Pickled ${receipt.kind}: ${escapeMarkdown(receipt.product.name)}`;
  if (receipt.status === "planned")
    return cutToFit(join([title, ...markdownSections(planSections(receipt))]), maxBytes);

  const errors = sharedErrorsOf(cellsOf(receipt));
  const { headline, advice } = overallOf(receipt);
  const above = [
    title,
    `**${escapeMarkdown(headline)}**`,
    escapeMarkdown(advice),
    ...markdownSections([
      ...noteSections(receipt, verbose),
      ...changeSections(receipt),
      ...errors.sections,
    ]),
  ];
  const figures = figureSections(receipt).map((section) => ({ title: "Usage", ...section }));
  const below = markdownSections([...figures, ...fixSections(receipt)]);
  const room = maxBytes - Buffer.byteLength(join([...above, ...below]));
  return cutToFit(
    join([...above, ...resultParts(receipt, errors, verbose, room), ...below]),
    maxBytes,
  );
}
