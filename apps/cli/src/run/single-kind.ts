import { planTasks, prepareReceiptFile, type RunOptions, runTasks } from "@pickled/runner";
import { openProject } from "../project.ts";
import { conclude } from "./conclude.ts";
import { type SingleKindArgs, toRunOptions } from "./flags.ts";
import { Progress } from "./progress.ts";

/** The body of `check` and `build`. */
export async function runSingleKind(
  args: SingleKindArgs,
  own: Pick<RunOptions, "kind" | "sandbox" | "keepOnFailure" | "signal" | "stopSignal">,
): Promise<number> {
  const progress = new Progress({ reportFollows: !args.json });
  const options = {
    ...toRunOptions(args),
    ...own,
    project: await openProject(args.path),
    threshold: args.threshold,
    maxCells: args.maxCells,
    onEvent: progress.onEvent,
  };
  const save = await prepareReceiptFile({ ...options, file: args.output, inputs: [args.baseline] });
  const result = args.plan
    ? { receipt: await planTasks(options) }
    : await runTasks(options).finally(() => progress.stop());
  return conclude(result, args, save);
}
