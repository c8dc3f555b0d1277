import type { Cause, Diagnosis } from "../types.ts";

/** A cell's diagnoses, from all of its trials. */
export interface DiagnosedCell {
  /** The id of its context's source. */
  source?: string | null;
  diagnosis: readonly Diagnosis[];
}

/** One thing to change, and the cells that failed for it. */
export interface Fix<Cell extends DiagnosedCell = DiagnosedCell>
  extends Pick<Diagnosis, "skill" | "descriptionsHidden"> {
  id: string;
  cause: Cause;
  source?: string;
  file?: string;
  line?: number;
  cells: Cell[];
}

/** Between fixes that move as many cells, an edit to the docs comes first. */
const CAUSE_ORDER: Cause[] = [
  "taught-by-source",
  "not-in-source",
  "skill-not-loaded",
  "not-retrieved",
  "not-used",
  "from-model",
];

/**
 * Groups diagnoses by statement, cause and source, ordered by how many cells each would move.
 * `unknown` names nothing to change, and no edit reaches a model's memory: `not-known`, and `from-model` with no
 * source to correct it, are no fixes either.
 */
export function rankFixes<Cell extends DiagnosedCell>(cells: readonly Cell[]): Fix<Cell>[] {
  const fixes = new Map<string, Fix<Cell>>();
  for (const cell of cells) {
    for (const { id, cause, file, line, skill, descriptionsHidden } of cell.diagnosis) {
      if (!CAUSE_ORDER.includes(cause)) continue;
      const source = cell.source ?? undefined;
      if (cause === "from-model" && source === undefined) continue;
      // Two sources that share a stale line need one edit.
      const key = JSON.stringify([
        id,
        cause,
        cause === "taught-by-source" && file ? [file, line] : source,
        descriptionsHidden,
      ]);
      const fix = fixes.get(key) ?? {
        id,
        cause,
        ...(source && { source }),
        ...(file && { file, line }),
        ...(skill && { skill, descriptionsHidden }),
        cells: [],
      };
      if (fix.cells.at(-1) !== cell) fix.cells.push(cell);
      fixes.set(key, fix);
    }
  }
  return [...fixes.values()].sort(
    (a, b) =>
      b.cells.length - a.cells.length ||
      CAUSE_ORDER.indexOf(a.cause) - CAUSE_ORDER.indexOf(b.cause),
  );
}
