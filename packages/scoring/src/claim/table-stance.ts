import type { Block } from "./blocks.ts";
import type { Stance } from "./cues/labels.ts";
import { labelStance } from "./labels.ts";
import type { Page } from "./page.ts";
import { RETIRED } from "./vocabulary.ts";
import { rule, wordsAt } from "./words.ts";

const MAX_ROW_LENGTH = 1000;
const OFFERS = /\b(?:support|availab|status|works|included|allowed|recommended)/;
/** In these columns "no" and ❌ say nothing against the row's subject. */
const PROPERTY = /\b(?:required|default|optional|nullable|auth|secret|mandatory)/;
/**
 * A status stands alone, unlike the first word of "Dead letter queue" or "No longer prints
 * progress".
 */
const REFUSES = rule`^(?:✗_|(?:unsupported_|removed_|dropped_|${RETIRED})(?:[.,;:(—]|$|(?:in|since|
  as|by|use|and|v?\d[^_]*)_)|
  (?:not|no_longer)_(?:yet_)?(?:supported|available|recommended|used|needed|exists|works|read|
  maintained)_)`;

function splitCells(page: Page, row: Block, end: number): string[] {
  return wordsAt(page, row.start, Math.min(end, row.start + MAX_ROW_LENGTH))
    .replace(/^\| /, "")
    .split("| ");
}

function parseVersion(header: string): number | undefined {
  const digits = /^(?:\S+ )?(?:v(\d+)|(\d+)\.[\dx])\S* (?:name |api |syntax |option )?$/.exec(
    header,
  );
  return digits ? Number(digits[1] ?? digits[2]) : undefined;
}

/**
 * What a table says of the cell at an offset: by its column's header, or by a status further along
 * its row.
 */
export function tableStance(page: Page, row: Block, offset: number): Stance | undefined {
  if (!row.header || offset - row.start > MAX_ROW_LENGTH) return undefined;
  const headers = splitCells(page, row.header, row.header.end);
  const column = splitCells(page, row, offset).length - 1;
  const header = headers[column] ?? "";
  const label = labelStance(header);
  if (label) return label;

  const version = parseVersion(header);
  const superseded =
    version !== undefined && headers.some((other) => (parseVersion(other) ?? 0) > version);
  if (
    superseded ||
    (column === 0 && /^(?:replacement|replaced by|use instead|new name) /.test(headers[1] ?? ""))
  ) {
    return "old-way";
  }

  const cells = splitCells(page, row, row.end);
  const first = labelStance(cells[0] ?? "");
  if (column > 0) return cells[0]?.startsWith("✗") ? first : undefined;
  const statuses = cells.map((cell, index) =>
    index === 0 || PROPERTY.test(headers[index] ?? "") ? "" : cell,
  );
  if (statuses.some((cell) => /^(?:✓|yes) /.test(cell))) return undefined;
  const refused = statuses.some(
    (cell, index) => REFUSES.test(cell) || (/^no /.test(cell) && OFFERS.test(headers[index] ?? "")),
  );
  return refused ? "denied" : undefined;
}
