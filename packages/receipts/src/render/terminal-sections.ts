import { oneLine } from "@pickled/system/internal";
import picocolors from "picocolors";
import type { Block, Section, Table, Tone } from "../report/section.ts";

export type Paint = Record<Tone | "bold" | "dim", (text: string) => string>;

export function createPaint(color: boolean): Paint {
  const { green, yellow, red, bold, dim } = picocolors.createColors(color);
  return { good: green, warn: yellow, bad: red, plain: (text) => text, bold, dim };
}

function tableLines({ head, rows }: Table, paint: Paint): string[] {
  const grid = [head, ...rows].map((row) => row.map(oneLine));
  const widths = head.map((_, column) =>
    grid.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return grid.map((row, index) => {
    const padded = row.map((text, column) => text.padEnd(widths[column] ?? 0));
    const line = padded.join("  ").trimEnd();
    return index === 0 ? paint.dim(line) : line;
  });
}

function blockLines(block: Block, paint: Paint): string[] {
  if ("text" in block) return [oneLine(block.text)];
  if ("table" in block) return tableLines(block.table, paint);
  return block.list.map(
    (item, index) => `${block.ordered ? `${index + 1}. ` : ""}${oneLine(item)}`,
  );
}

/** One paragraph for each section. What stands under a title is indented. */
export function terminalSections(sections: Section[], paint: Paint): string[] {
  return sections.map(({ title, blocks }) => {
    const lines = blocks.flatMap((block) => blockLines(block, paint));
    if (title === undefined) return lines.join("\n");
    return [paint.bold(oneLine(title)), ...lines.map((line) => `  ${line}`)].join("\n");
  });
}

export function joinParagraphs(paragraphs: string[]): string {
  return `${paragraphs.join("\n\n")}\n`;
}
