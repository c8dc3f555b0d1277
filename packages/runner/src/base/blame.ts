import type { Config } from "@pickled/config";
import type { BuildCell, ChangedFile, QuestionCell } from "@pickled/receipts";
import { mapTexts, type Sides } from "./source-changes.ts";

export type Cell = QuestionCell | BuildCell;

/** With more changed files than this, and nothing that points to one, none is named. */
const MOST_FILES_BLAMED = 3;
/** A shorter passage could stand in any page. */
const MIN_PASSAGE = 40;

const listScored = (cell: Cell | undefined) =>
  cell && "trials" in cell ? cell.trials.filter((trial) => trial.status === "scored") : [];

/** For each fact missed and misstatement made, how many of the cell's trials it cost. */
function countFaults(cell: Cell | undefined): Map<string, number> {
  const ids = listScored(cell).flatMap((trial) => [
    ...trial.factsMissed,
    ...trial.misstatementsHit,
  ]);
  if (cell && "attempts" in cell) ids.push(...(cell.diagnosis ?? []).map(({ id }) => id));
  const counts = new Map<string, number>();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

/** The facts and misstatements that cost `worse` more trials than they cost `better`. */
export function listNewFaults(better: Cell | undefined, worse: Cell | undefined): string[] {
  const earlier = countFaults(better);
  return [...countFaults(worse)]
    .filter(([id, count]) => count > (earlier.get(id) ?? 0))
    .map(([id]) => id);
}

/** The files that state one of these facts or misstatements on only one side. */
function findStatingFiles(
  { facts, misstatements, matcher }: Config,
  sources: Sides,
  ids: string[],
): string[] {
  return ids.flatMap((id) => {
    const [fact, misstatement] = [facts[id], misstatements[id]];
    const [was = [], is = []] = [sources.before, sources.after].map((side) => {
      const stated = fact && side?.index?.findFact(fact, { matcher }).listPlaces();
      const taught = misstatement && side?.index?.findMisstatement(misstatement.match).stale;
      return [...(stated ?? []), ...(taught ?? [])].map(({ file }) => file);
    });
    return [...was, ...is].filter((file) => was.includes(file) !== is.includes(file));
  });
}

/** The changed files that only one side's answers quote, as those of plain search do. */
function findQuotedFiles(
  sources: Sides,
  cells: (Cell | undefined)[],
  changed: ChangedFile[],
): string[] {
  const answers = cells.map((cell) =>
    listScored(cell)
      .map(({ response }) => response)
      .join("\n"),
  );
  return [sources.before, sources.after].flatMap((source, side) => {
    const texts = mapTexts(source);
    const lines = (answers[side] ?? "").split("\n");
    const own = lines.filter(
      (line) => line.length >= MIN_PASSAGE && !answers[1 - side]?.includes(line),
    );
    return changed
      .map(({ file }) => file)
      .filter((file) => own.some((line) => texts.get(file)?.includes(line)));
  });
}

interface BlameOptions {
  config: Config;
  sources: Sides;
  changed: ChangedFile[];
  cells: [before: Cell | undefined, after: Cell | undefined];
  /** The facts and misstatements that moved. */
  ids: string[];
}

/** The changed files behind a cell's change, by the best evidence that names any. */
export function blameFiles({ config, sources, changed, cells, ids }: BlameOptions): ChangedFile[] {
  const keep = (files: string[]): ChangedFile[] =>
    changed.filter(({ file }) => files.includes(file));
  const stating = keep(findStatingFiles(config, sources, ids));
  if (stating.length > 0) return stating;
  const quoted = keep(findQuotedFiles(sources, cells, changed));
  return quoted.length > 0 || changed.length > MOST_FILES_BLAMED ? quoted : changed;
}
