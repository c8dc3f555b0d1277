import { distance } from "fastest-levenshtein";

/** The candidate that `typed` is most likely a slip for, if any is near enough. */
export function closestName(typed: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(typed.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance && edits < Math.max(typed.length, candidate.length)) {
      best = candidate;
      bestDistance = edits;
    }
  }
  return best;
}

/** ` Did you mean "x"?`, with its leading space, or nothing. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const name = closestName(typed, candidates);
  return name === undefined ? "" : ` Did you mean "${name}"?`;
}

/** `1 cell`, `2 cells`. */
export function quantify(count: number, singular: string, plural = `${singular}s`): string {
  return `${groupDigits(count)} ${count === 1 ? singular : plural}`;
}

/** `12,345`. Intl would do it too, but loading it slows start-up. */
export function groupDigits(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function formatBytes(bytes: number): string {
  if (bytes >= 2 ** 20) return `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;
  if (bytes >= 2 ** 10) return `${Number((bytes / 2 ** 10).toFixed(1))} KiB`;
  return quantify(bytes, "byte");
}

/** One UTF-16 unit as JSON's escape for it. */
export const spellOut = (unit: string): string =>
  `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what this finds
const TERMINAL_CONTROLS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/**
 * Outside text, made safe to print: it cannot move the cursor, reorder a line, or issue a GitHub
 * Actions workflow command (`::name::` at the start of a line, `##[name]` anywhere). Line feeds and
 * tabs stay.
 */
export function terminalText(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(TERMINAL_CONTROLS, spellOut)
    .replace(/^([^\S\n]*)::/gm, "$1\\::")
    .replaceAll("##[", "##\\[");
}
