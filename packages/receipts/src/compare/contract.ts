import { compareUnhashed, type TaskSide } from "../read/upgrade.ts";

const nameReading = ({ receipt }: TaskSide): string =>
  `${receipt.matcher} ${receipt.claimRulesVersion}`;

/**
 * Whether a task is held to something else now. A question's hash holds the file's matcher and its
 * rules too, but a baseline must outlast an upgrade, so the comparison only lists that change.
 */
export function contractChanged(before: TaskSide, after: TaskSide): boolean {
  const [was, is] = [before.task.contractHash, after.task.contractHash];
  const isReadAnew = "question" in after.task && nameReading(before) !== nameReading(after);
  return was && is && (was === is || !isReadAnew) ? was !== is : compareUnhashed(before, after);
}
