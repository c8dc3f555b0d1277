/** How good a piece of news is. Formats map it to a colour. */
export type Tone = "good" | "warn" | "bad" | "plain";

/** With `hasCode`, what stands in backticks is set as code, in formats that have such a thing. */
export type Span =
  string | { text: string; tone?: Tone; bold?: boolean; dim?: boolean; hasCode?: boolean };

/** One line of plain text, not yet escaped. Spans are joined by a space; empty ones are dropped. */
export type Line = Span | Span[];

/** The first column names the row. A cell of several `lines` keeps them apart. */
export interface Table {
  head?: string[];
  rows: (Line | { lines: Line[] })[][];
}

/** Each format lays blocks out, and escapes them, in its own way. */
export type Block =
  | { text: Line }
  | { list: (Line | { line: Line; blocks: Block[] })[]; ordered?: boolean }
  | { table: Table }
  /** Outside text that keeps its lines, such as an answer or a diff. */
  | { quote: string; language?: string };

export interface Section {
  title?: Line;
  blocks: Block[];
}

export function listSpans(line: Line): Exclude<Span, string>[] {
  return [line]
    .flat()
    .map((span) => (typeof span === "string" ? { text: span } : span))
    .filter(({ text }) => text.trim() !== "");
}

/** Text and code by turns. What could end a Markdown table's cell is never taken for code. */
export const splitCode = (text: string): string[] => text.split(/(?<!`)`([^`|]+)`(?!`)/);

export function listCellLines(cell: Table["rows"][number][number]): Line[] {
  return typeof cell === "object" && "lines" in cell ? cell.lines : [cell];
}

export function listItems({ list }: Extract<Block, { list: unknown }>): {
  line: Line;
  blocks: Block[];
}[] {
  return list.map((item) =>
    typeof item === "object" && "line" in item ? item : { line: item, blocks: [] },
  );
}

/** The first `limit` items, and a last one that counts the rest. */
export function shortList<Item>(items: Item[], limit: number): (Item | string)[] {
  if (items.length <= limit + 1) return items;
  return [...items.slice(0, limit), `… and ${items.length - limit} more, which the JSON lists`];
}
