import type { Verdict } from "@pickled/scoring";
import { groupDigits, type Tone } from "@pickled/system/internal";
import { type Cell, getPassed, getScored, isErrored, isQuestionCell } from "../cells.ts";
import type { InputChange } from "../comparison-types.ts";
import type { TrendChange } from "../trend/types.ts";
import type { CellOutline, Receipt, TokenCounts } from "../types.ts";

/** What every section is made from. */
export interface ReportInput {
  receipt: Receipt;
  verbose: boolean;
}

const QUESTION_LABELS = {
  YES: "✓ Well grounded",
  PARTIAL: "⚠ Partially grounded",
  NO: "✗ Ungrounded",
};
const BUILD_LABELS = { YES: "✓ Built", PARTIAL: "⚠ Partially built", NO: "✗ Did not build" };
const TONES: Record<Verdict, Tone> = { YES: "good", PARTIAL: "warn", NO: "bad" };

/** `✓ Well grounded 1/1` */
export function resultLabel(cell: Cell): string {
  if (isErrored(cell)) return "✗ Error";
  const labels = isQuestionCell(cell) ? QUESTION_LABELS : BUILD_LABELS;
  return `${labels[cell.verdict]} ${getPassed(cell)}/${getScored(cell)}`;
}

export function pickTone(cell: Cell): Tone {
  return isErrored(cell) ? "bad" : TONES[cell.verdict];
}

export function coordLabel({ agent, context }: CellOutline["coord"]): string {
  return `${agent} · ${context}`;
}

/** `README.md:12` */
export function formatPlace({ file, line }: { file?: string; line?: number }): string | undefined {
  return file === undefined || line === undefined ? file : `${file}:${line}`;
}

export function signed(points: number): string {
  const whole = Math.round(points);
  return whole > 0 ? `+${whole}` : String(whole || 0);
}

/** A cost that is not zero never reads as zero. */
export function formatCost(usd: number | undefined): string {
  if (usd === undefined) return "unknown";
  if (usd === 0) return "$0";
  if (usd < 0.0001) return "under $0.0001";
  return `$${usd.toFixed(usd < 1 ? 4 : 2)}`;
}

export function formatTokens(tokens: TokenCounts | undefined): string {
  if (tokens === undefined) return "unknown";
  if (Object.values(tokens).every((count) => count === 0)) return "none";
  const { input, cacheRead, cacheWrite, output } = tokens;
  return [
    `${groupDigits(input)} input`,
    ...(cacheRead > 0 ? [`${groupDigits(cacheRead)} cache read`] : []),
    ...(cacheWrite > 0 ? [`${groupDigits(cacheWrite)} cache write`] : []),
    `${groupDigits(output)} output`,
  ].join(", ");
}

export const formatTime = (iso: string): string => iso.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC");

export function describeInputChange(input: InputChange | TrendChange): string {
  const { kind, id, change, before, after } = input;
  const how = before !== undefined && after !== undefined ? `${before} → ${after}` : change;
  return `${kind} ${id}: ${how}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The first few names, and a count of the rest. */
export function joinFirstNames(names: string[], limit = 5): string {
  const shown = names.slice(0, limit).join(", ");
  return names.length > limit ? `${shown} and ${groupDigits(names.length - limit)} more` : shown;
}
