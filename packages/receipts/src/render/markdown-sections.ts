import { escapeMarkdown } from "@pickled/system/internal";
import type { Block, Section } from "../report/section.ts";

/** A row of cells that are already escaped. */
export const tableRow = (cells: string[]): string => `| ${cells.join(" | ")} |`;

export function tableHead(names: string[]): string {
  return `${tableRow(names.map(escapeMarkdown))}\n${tableRow(names.map(() => "---"))}`;
}

function markdownOf(block: Block): string {
  if ("text" in block) return escapeMarkdown(block.text);
  if ("list" in block) {
    return block.list
      .map((item, index) => `${block.ordered ? `${index + 1}.` : "-"} ${escapeMarkdown(item)}`)
      .join("\n");
  }
  const { head, rows } = block.table;
  return [tableHead(head), ...rows.map((row) => tableRow(row.map(escapeMarkdown)))].join("\n");
}

export function markdownSections(sections: Section[]): string[] {
  return sections.flatMap(({ title, blocks }) => [
    ...(title === undefined ? [] : [`### ${escapeMarkdown(title)}`]),
    ...blocks.map(markdownOf),
  ]);
}

/** Two of these fit in a pull request's comment, which holds 65,536 characters. */
export const DEFAULT_MAX_BYTES = 32_000;

const CUT_NOTE = "\n\n_Cut to fit the size limit. The JSON has the rest._\n";

/** The last resort: whole lines from the top, as many as fit. */
export function cutToFit(markdown: string, maxBytes: number): string {
  if (Buffer.byteLength(markdown) <= maxBytes) return markdown;
  if (maxBytes < CUT_NOTE.length) return "";
  const kept = Buffer.from(markdown).subarray(0, maxBytes - CUT_NOTE.length);
  return (
    kept
      .subarray(0, Math.max(0, kept.lastIndexOf("\n")))
      .toString()
      .trimEnd() + CUT_NOTE
  );
}
