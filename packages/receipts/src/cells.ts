import type {
  Attempt,
  BuildCell,
  BuildResult,
  QuestionCell,
  QuestionResult,
  Receipt,
  Trial,
} from "./types.ts";

export type Task = QuestionResult | BuildResult;
export type Cell = QuestionCell | BuildCell;
/** A question's trial or a build's attempt. */
export type Run = Trial | Attempt;

type Tasks = Pick<Receipt, "kind" | "questions" | "builds">;

export const isQuestionCell = (cell: Cell): cell is QuestionCell => "trials" in cell;
export const isErrored = (cell: Cell): boolean => cell.error !== undefined;
export const getText = (task: Task): string => ("question" in task ? task.question : task.goal);
export const getRuns = (cell: Cell): Run[] => (isQuestionCell(cell) ? cell.trials : cell.attempts);
export const getPassed = (cell: Cell): number =>
  isQuestionCell(cell) ? cell.passedTrials : cell.passedAttempts;
export const getScored = (cell: Cell): number =>
  isQuestionCell(cell) ? cell.totalTrials : cell.totalAttempts;

/** What a cell adds to the run's score, from 0 to 100. */
export const getScore = (cell: Cell): number =>
  isQuestionCell(cell) ? cell.meanCoverage : cell.passRate;

export function getTasks(receipt: Tasks): Task[] {
  return receipt[receipt.kind] ?? [];
}

export function getCells(receipt: Tasks): Cell[] {
  return getTasks(receipt).flatMap((task): Cell[] => task.cells);
}

/** The cells that the score and the gates rest on. */
export function listCountedCells(receipt: Tasks): Cell[] {
  return getCells(receipt).filter(({ control }) => !control);
}

export function getError(run: Run): string | undefined {
  if (run.status !== "error") return undefined;
  return ("error" in run ? run.error : run.reason) ?? "It could not be measured.";
}

/** What pairs a cell with its like in another receipt. */
export function cellKey(task: Task, { coord }: Cell): string {
  return JSON.stringify([task.id, coord.agent, coord.context]);
}

export function cellsByKey(receipt: Tasks): Map<string, { task: Task; cell: Cell }> {
  return new Map(
    getTasks(receipt).flatMap((task) =>
      task.cells.map((cell) => [cellKey(task, cell), { task, cell }]),
    ),
  );
}

/** Groups in the order first seen. Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** A record's own entry: an id may be `constructor`. */
export function ownEntry<Value>(record: Record<string, Value>, id: string): Value | undefined {
  return Object.hasOwn(record, id) ? record[id] : undefined;
}
