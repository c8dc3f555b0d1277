import { escapeMarkdown, markdownBlock, oneLine } from "../escape.ts";
import {
  type Block,
  type Line,
  listCellLines,
  listItems,
  listSpans,
  type Section,
  splitCode,
  type Table,
} from "./section.ts";

function writeCode(text: string): string {
  const parts = splitCode(oneLine(text)).map((part, index) =>
    index % 2 ? `\`${part}\`` : part.replace(/\S(.*\S)?/, escapeMarkdown),
  );
  return parts.join("");
}

function writeLine(line: Line): string {
  const spans = listSpans(line).map(({ text, bold, hasCode }) => {
    const escaped = hasCode ? writeCode(text) : escapeMarkdown(text);
    return bold ? `**${escaped}**` : escaped;
  });
  return spans.join(" ");
}

/** One row of a table, for a caller that must know its size. */
export function renderMarkdownRow(row: Table["rows"][number]): string {
  return `| ${row.map((cell) => listCellLines(cell).map(writeLine).join("<br>")).join(" | ")} |`;
}

function writeTable({ rows, head = (rows[0] ?? []).map(() => "") }: Table): string {
  const rule = `|${" --- |".repeat(head.length)}`;
  return [renderMarkdownRow(head), rule, ...rows.map(renderMarkdownRow)].join("\n");
}

function writeBlock(block: Block): string {
  if ("text" in block) return writeLine(block.text);
  if ("table" in block) return writeTable(block.table);
  if ("quote" in block) return markdownBlock(block.quote, block.language);
  const items = listItems(block).map(({ line, blocks }, index) => {
    const mark = block.ordered ? `${index + 1}. ` : "- ";
    const item = [writeLine(line), ...blocks.map(writeBlock)].join("\n\n");
    return mark + item.replace(/\n(?!\n)/g, `\n${" ".repeat(mark.length)}`);
  });
  return items.join("\n");
}

/** Sections under third-level headings, with a last line feed. `title` is a heading over all. */
export function renderMarkdownSections(sections: Section[], title?: string): string {
  const parts = sections.flatMap((section) => [
    ...(section.title === undefined ? [] : [`### ${writeLine(section.title)}`]),
    ...section.blocks.map(writeBlock),
  ]);
  return `${[...(title === undefined ? [] : [`## ${writeLine(title)}`]), ...parts].join("\n\n")}\n`;
}

/** Two of these fit in a pull request's comment, which holds 65,536 characters. */
export const COMMENT_MAX_BYTES = 32_000;

const CUT_NOTE = "\n\n_Cut to fit the size limit. The JSON has the rest._\n";

/** Whole lines of Markdown from the top, as many as fit. */
export function cutToFit(markdown: string, maxBytes: number): string {
  if (Buffer.byteLength(markdown) <= maxBytes) return markdown;
  if (maxBytes < CUT_NOTE.length) return "";
  const kept = Buffer.from(markdown).subarray(0, maxBytes - CUT_NOTE.length);
  const wholeLines = kept.subarray(0, Math.max(0, kept.lastIndexOf("\n")));
  return wholeLines.toString().trimEnd() + CUT_NOTE;
}
