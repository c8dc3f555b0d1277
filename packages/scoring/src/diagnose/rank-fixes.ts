import type { Cause, Diagnosis } from "../types.ts";

/** A cell's diagnoses, from all of its trials. */
export interface DiagnosedCell {
  /** The id of its context's source. */
  source?: string | null;
  diagnosis: readonly Diagnosis[];
}

/** One thing to change, and the cells that failed for it. */
export interface Fix<Cell extends DiagnosedCell = DiagnosedCell>
  extends Pick<Diagnosis, "skill" | "descriptionsHidden" | "uncertain" | "otherLines"> {
  id: string;
  cause: Cause;
  source?: string;
  file?: string;
  line?: number;
  cells: Cell[];
}

/** Between fixes that move as many cells, the lower rank comes first. One with none is no fix. */
const RANKS: Record<Cause, number | undefined> = {
  "taught-by-source": 1,
  "not-in-source": 2,
  "skill-not-loaded": 3,
  "not-retrieved": 4,
  "not-used": 5,
  "from-model": 6,
  "not-known": undefined,
  unknown: undefined,
};

/** Agents that met different lines of one stale set need the same edits. */
const listLines = ({ file, line, otherLines = [] }: Diagnosis): string[] =>
  [{ file, line }, ...otherLines].map((place) => `${place.file}:${place.line}`).sort();

const rank = ({ cause, uncertain }: Fix): number => (RANKS[cause] ?? 0) + (uncertain ? 100 : 0);

/**
 * Groups diagnoses by statement, cause and source, ordered by how many cells each would move.
 * `unknown` names nothing to change, and no edit reaches a model's memory: `not-known`, and
 * `from-model` with no
 * source to correct it, are no fixes either.
 */
export function rankFixes<Cell extends DiagnosedCell>(cells: readonly Cell[]): Fix<Cell>[] {
  const fixes = new Map<string, Fix<Cell>>();
  for (const cell of cells) {
    for (const diagnosis of cell.diagnosis) {
      const { id, cause, file, line, skill, descriptionsHidden, uncertain, otherLines } = diagnosis;
      if (RANKS[cause] === undefined) continue;
      const source = cell.source ?? undefined;
      if (cause === "from-model" && source === undefined) continue;
      // Two sources that share a stale line need one edit.
      const key = JSON.stringify([
        id,
        cause,
        cause === "taught-by-source" && file ? listLines(diagnosis) : source,
        descriptionsHidden,
      ]);
      const fix = fixes.get(key) ?? {
        id,
        cause,
        ...(source && { source }),
        ...(file && { file, line }),
        ...(skill && { skill, descriptionsHidden }),
        ...(uncertain && { uncertain }),
        ...(otherLines && { otherLines }),
        cells: [],
      };
      if (fix.cells.at(-1) !== cell) fix.cells.push(cell);
      fixes.set(key, fix);
    }
  }
  return [...fixes.values()].sort((a, b) => b.cells.length - a.cells.length || rank(a) - rank(b));
}
