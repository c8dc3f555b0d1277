/** The first column names the row, and the others hold figures. */
export interface Table {
  head: string[];
  rows: string[][];
}

/** Plain text, not yet escaped: each format lays blocks out and escapes them in its own way. */
export type Block = { text: string } | { list: string[]; ordered?: boolean } | { table: Table };

export interface Section {
  title?: string;
  blocks: Block[];
}

/** How good a piece of news is. Formats map it to a colour. */
export type Tone = "good" | "warn" | "bad" | "plain";

/** The first `limit` items, and a last one that counts the rest. */
export function shortList(items: string[], limit: number): string[] {
  if (items.length <= limit + 1) return items;
  return [...items.slice(0, limit), `… and ${items.length - limit} more, which the JSON lists`];
}
