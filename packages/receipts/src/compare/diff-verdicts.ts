import { type Cell, cellsByKey, getRuns, type Run } from "../cells.ts";
import type { MovedVerdict, VerdictMove } from "../comparison-types.ts";
import type { Receipt } from "../types.ts";

const ATTEMPT_VERDICTS = { passed: "YES", failed: "NO", error: "ERROR" } as const;

const runVerdict = (run: Run): MovedVerdict =>
  run.status === "scored" ? run.verdict : ATTEMPT_VERDICTS[run.status];
const cellVerdict = (cell: Cell): MovedVerdict =>
  cell.error === undefined ? cell.verdict : "ERROR";

function verdictsByIndex(cell: Cell): Map<number, MovedVerdict> {
  return new Map(getRuns(cell).map((run, position) => [run.index ?? position, runVerdict(run)]));
}

/** The cells and trials whose verdicts differ between two scorings of the same answers. */
export function diffVerdicts({
  before,
  after,
}: {
  before: Receipt;
  after: Receipt;
}): VerdictMove[] {
  const earlier = cellsByKey(before);
  return [...cellsByKey(after)].flatMap(([key, { task, cell }]): VerdictMove[] => {
    const old = earlier.get(key)?.cell;
    if (!old) return [];
    const oldVerdicts = verdictsByIndex(old);
    const trials = [...verdictsByIndex(cell)].flatMap(([index, verdict]) => {
      const was = oldVerdicts.get(index);
      return was === undefined || was === verdict ? [] : { index, before: was, after: verdict };
    });
    if (trials.length === 0 && cellVerdict(old) === cellVerdict(cell)) return [];
    const { agent, context } = cell.coord;
    return [
      { task: task.id, agent, context, before: cellVerdict(old), after: cellVerdict(cell), trials },
    ];
  });
}
