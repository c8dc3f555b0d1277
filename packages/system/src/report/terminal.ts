import picocolors from "picocolors";
import { oneLine } from "../escape.ts";
import { terminalText } from "../words.ts";
import {
  type Block,
  type Line,
  listCellLines,
  listItems,
  listSpans,
  type Section,
  type Table,
} from "./section.ts";

type Colors = ReturnType<typeof picocolors.createColors>;

const NO_COLORS = picocolors.createColors(false);
const TONE_COLORS = { good: "green", warn: "yellow", bad: "red" } as const;

function paintLine(line: Line, colors: Colors): string {
  const spans = listSpans(line).map(({ text, tone = "plain", bold, dim }) => {
    const toned = tone === "plain" ? oneLine(text) : colors[TONE_COLORS[tone]](oneLine(text));
    return bold ? colors.bold(toned) : dim ? colors.dim(toned) : toned;
  });
  return spans.join(" ");
}

function layOutTable({ head, rows }: Table, colors: Colors): string[] {
  const all = head ? [head.map((text) => ({ text, dim: true })), ...rows] : rows;
  const grid = all.flatMap((row) => {
    const cells = row.map(listCellLines);
    const length = Math.max(1, ...cells.map((lines) => lines.length));
    return Array.from({ length }, (_, at) => cells.map((lines) => lines[at] ?? ""));
  });
  const measure = (line: Line = ""): number => paintLine(line, NO_COLORS).length;
  const widths = (grid[0] ?? []).map((_, column) =>
    grid.reduce((widest, row) => Math.max(widest, measure(row[column])), 0),
  );
  const pad = (line: Line, column: number): string =>
    paintLine(line, colors) + " ".repeat(Math.max(0, (widths[column] ?? 0) - measure(line)));
  return grid.map((row) => row.map(pad).join("  ").trimEnd());
}

function layOutBlocks(blocks: Block[], indent: string, colors: Colors): string[] {
  const layOut = (block: Block): string[] => {
    if ("text" in block) return [paintLine(block.text, colors)];
    if ("table" in block) return layOutTable(block.table, colors);
    // The bar keeps quoted text from passing for a line of the report.
    if ("quote" in block)
      return terminalText(block.quote)
        .trimEnd()
        .split("\n")
        .map((line) => `${colors.dim("│")} ${line}`);
    return listItems(block).flatMap((item, index) => [
      (block.ordered ? `${index + 1}. ` : "") + paintLine(item.line, colors),
      ...layOutBlocks(item.blocks, "    ", colors),
    ]);
  };
  return blocks.flatMap(layOut).map((line) => indent + line);
}

/** One paragraph for each section, with a last line feed. What stands under a title is indented. */
export function renderTerminalSections(sections: Section[], color = false): string {
  const colors = picocolors.createColors(color);
  const paragraphs = sections.map(({ title, blocks }) =>
    title === undefined
      ? layOutBlocks(blocks, "", colors)
      : [colors.bold(paintLine(title, colors)), ...layOutBlocks(blocks, "  ", colors)],
  );
  return `${paragraphs.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
