import type { TaskKind } from "@pickled/receipts";
import { planTasks, type RunOptions, type RunResult, runTasks } from "@pickled/runner";
import { note } from "../output.ts";
import { openProject } from "../project.ts";
import { readBaseline, withComparison } from "./baseline.ts";
import { exitCodeOf, explainStop, printReceipt } from "./conclude.ts";
import { type SingleKindArgs, selectionOf, sharedRunOptions } from "./flags.ts";
import { Progress } from "./progress.ts";
import { receiptWriter } from "./receipt-file.ts";

type KindOptions = Pick<RunOptions, "sandbox" | "keepOnFailure" | "signal"> & { kind: TaskKind };

/** The body of `check` and `build`. */
export async function runSingleKind(
  args: SingleKindArgs,
  kindOptions: KindOptions,
): Promise<number> {
  const { kind } = kindOptions;
  const shared = sharedRunOptions(args);
  const project = await openProject(args.path);
  const write = await receiptWriter({ file: args.output, verbose: args.verbose, sign: args.sign });
  const baseline =
    args.baseline === undefined || args.plan ? undefined : await readBaseline(args.baseline, kind);
  if (args.plan && project.config[kind].length === 0)
    note(`The config declares no ${kind}, so there is nothing to plan.`);

  const progress = new Progress({ reportFollows: !args.json });
  const options: RunOptions = {
    ...shared,
    ...kindOptions,
    project,
    selection: selectionOf(args),
    threshold: args.threshold,
    maxCells: args.maxCells,
    onEvent: progress.onEvent,
  };
  const result: RunResult = args.plan
    ? { receipt: await planTasks(options) }
    : await runTasks(options).finally(() => progress.stop());

  const receipt = withComparison(result.receipt, baseline, args.failOnDrop);
  await printReceipt(receipt, args);
  if (result.stop) explainStop(result.stop);
  await write(receipt);
  return exitCodeOf(receipt);
}
