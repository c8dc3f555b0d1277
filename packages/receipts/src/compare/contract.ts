import { compareUnhashed, type TaskSide } from "../read/upgrade.ts";

/** Whether a task is held to something else now. */
export function contractChanged(before: TaskSide, after: TaskSide): boolean {
  const [was, is] = [before.task.contractHash, after.task.contractHash];
  return was && is ? was !== is : compareUnhashed(before, after);
}
