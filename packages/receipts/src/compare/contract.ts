import { listMatchEntries } from "@pickled/scoring/internal";
import { canonicalJson } from "@pickled/system/internal";
import { type Cell, isQuestionCell, ownEntry, type Task, textOf } from "../cells.ts";
import type { Receipt } from "../types.ts";

interface Side {
  receipt: Receipt;
  task: Task;
}

/** What a task's own fields or, failing those, its trials show of its contract. */
function visibleContract(task: Task): { facts?: string[]; rejects: string[]; commands?: string[] } {
  const cells: Cell[] = task.cells;
  const trials = cells
    .flatMap((cell) => (isQuestionCell(cell) ? cell.trials : []))
    .filter((trial) => trial.status === "scored");
  const attempts = cells.flatMap((cell) => (isQuestionCell(cell) ? [] : cell.attempts));
  const shown = trials.flatMap(({ factsCovered, factsMissed }) => [
    ...factsCovered,
    ...factsMissed,
  ]);
  const facts = ("expects" in task && task.expects) || (trials.length > 0 ? shown : undefined);
  // A passed attempt ran every command.
  const commands = attempts.find(({ status }) => status === "passed")?.commands;
  return {
    facts: facts && [...new Set(facts)].sort(),
    rejects:
      ("rejects" in task && task.rejects) ||
      trials.flatMap(({ misstatementsHit }) => misstatementsHit),
    commands: commands?.map(({ group, run }) => `${group} ${run}`).sort(),
  };
}

/** Whether a task is held to something else now. Without two hashes, all that both receipts show is compared. */
export function contractChanged(before: Side, after: Side): boolean {
  if (before.task.contractHash && after.task.contractHash)
    return before.task.contractHash !== after.task.contractHash;
  if (textOf(before.task) !== textOf(after.task)) return true;
  const [was, is] = [visibleContract(before.task), visibleContract(after.task)];
  const differ = (left: unknown, right: unknown): boolean =>
    left !== undefined && right !== undefined && canonicalJson(left) !== canonicalJson(right);
  const readMatch = ({ receipt }: Side, kind: "facts" | "misstatements", id: string): unknown => {
    const match = ownEntry(receipt[kind], id)?.match ?? {};
    return [listMatchEntries(match), match.matcher ?? receipt.matcher ?? "substring"];
  };
  const redefined = (kind: "facts" | "misstatements", ids: string[]): boolean =>
    ids.some((id) => differ(readMatch(before, kind, id), readMatch(after, kind, id)));
  return (
    differ(was.facts, is.facts) ||
    differ(was.commands, is.commands) ||
    redefined("facts", was.facts ?? is.facts ?? []) ||
    redefined("misstatements", [...new Set([...was.rejects, ...is.rejects])])
  );
}
