import { existsSync } from "node:fs";
import { appendFile, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Receipt, renderReceipt, type TaskKind } from "@pickled/receipts";
import { manifestPathOf } from "@pickled/receipts/signing";
import { planTasks, type RunOptions, type RunStop } from "@pickled/runner";
import { type KindOutcome, runKinds, selectKinds } from "@pickled/runner/internal";
import { PickledError } from "@pickled/system";
import { escapeMarkdown } from "@pickled/system/internal";
import { Exit, worstExit } from "../exit-codes.ts";
import { reportFailure } from "../failure.ts";
import { badFlag } from "../flags.ts";
import { note, print, warn } from "../output.ts";
import { openProject } from "../project.ts";
import { readBaseline, withComparison } from "./baseline.ts";
import { exitCodeOf, explainStop, printReceipt } from "./conclude.ts";
import { type RunArgs, selectionOf, sharedRunOptions } from "./flags.ts";
import { Progress } from "./progress.ts";
import { checkWritable, receiptWriter } from "./receipt-file.ts";

export interface CiOptions extends Pick<RunOptions, "sandbox" | "signal"> {
  /** With none, each kind that the config declares. */
  kinds: TaskKind[];
  maxCells: Record<TaskKind, number | undefined>;
  reportDir: string;
  summaryFile: string | undefined;
}

const ALL_KINDS: TaskKind[] = ["questions", "builds"];

const receiptPath = (folder: string, kind: TaskKind): string => join(folder, `${kind}.json`);

/** An empty folder stands for a first run. A missing one is more likely a slip, which must not open the gate. */
async function readBaselineOf(folder: string, kind: TaskKind): Promise<Receipt | undefined> {
  if (existsSync(receiptPath(folder, kind))) return readBaseline(receiptPath(folder, kind), kind);
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
    throw badFlag(
      `--baseline ${folder} is not a folder. Name an earlier run's report folder; on a first run, create it empty.`,
    );
  }
  warn(`${folder} holds no ${kind}.json, so the ${kind} are not compared with a baseline.`);
  return undefined;
}

async function* planKinds(runs: RunOptions[]): AsyncGenerator<KindOutcome> {
  for (const options of runs) {
    const { kind } = options;
    yield await planTasks(options).then(
      (receipt) => ({ kind, receipt }),
      (error: unknown) => ({ kind, error }),
    );
  }
}

function notRunSummary(kind: TaskKind, error: unknown): string {
  const why =
    error instanceof PickledError ? error.message : "The run ended early. See the job's log.";
  return `## Pickled: the ${kind} did not run\n\n${escapeMarkdown(why)}\n`;
}

/** So that no later step can take an old receipt for this run's. */
async function removeReceipts({ kinds, reportDir }: CiOptions): Promise<void> {
  for (const file of (kinds.length > 0 ? kinds : ALL_KINDS).map((kind) =>
    receiptPath(reportDir, kind),
  )) {
    await Promise.all([rm(file, { force: true }), rm(manifestPathOf({ file }), { force: true })]);
  }
}

interface Prepared {
  runs: RunOptions[];
  outputs: Map<
    TaskKind,
    { write: (receipt: Receipt) => Promise<void>; baseline: Receipt | undefined }
  >;
}

/** Makes every refusal that concerns both kinds, before anything is spent. */
async function prepare(args: RunArgs, ci: CiOptions, progress: Progress): Promise<Prepared> {
  const { reportDir, summaryFile, sandbox, signal } = ci;
  const shared = sharedRunOptions(args);
  const project = await openProject(args.path);
  const wanted =
    ci.kinds.length > 0 ? ci.kinds : ALL_KINDS.filter((kind) => project.config[kind].length > 0);
  const runs = selectKinds(project, wanted, selectionOf(args)).map(
    (run): RunOptions => ({
      ...shared,
      ...run,
      project,
      maxCells: ci.maxCells[run.kind],
      sandbox,
      signal,
      onEvent: progress.onEvent,
    }),
  );

  if (summaryFile !== undefined) await checkWritable(summaryFile);
  const outputs: Prepared["outputs"] = new Map();
  for (const { kind } of runs) {
    outputs.set(kind, {
      write: await receiptWriter({
        file: receiptPath(reportDir, kind),
        verbose: args.verbose,
        sign: args.sign,
      }),
      baseline:
        args.baseline === undefined || args.plan
          ? undefined
          : await readBaselineOf(args.baseline, kind),
    });
    if (args.plan && project.config[kind].length === 0)
      note(`The config declares no ${kind}, so there is nothing to plan.`);
  }
  return { runs, outputs };
}

/** The body of `ci`. */
export async function runBothKinds(args: RunArgs, ci: CiOptions): Promise<number> {
  const { reportDir, summaryFile, signal } = ci;
  const progress = new Progress({ reportFollows: true });
  const { runs, outputs } = await prepare(args, ci, progress).catch(async (error: unknown) => {
    // A slip in the config must not cost the baseline, or the next run would have no gate.
    const holdsBaseline =
      args.baseline !== undefined && resolve(args.baseline) === resolve(reportDir);
    if (!holdsBaseline) await removeReceipts(ci).catch(() => {});
    throw error;
  });
  await removeReceipts(ci);

  const summarize = async (markdown: string): Promise<void> => {
    if (summaryFile !== undefined) await appendFile(summaryFile, `${markdown.trimEnd()}\n\n`);
  };
  const codes: number[] = [];
  let stop: RunStop | undefined;
  for await (const outcome of args.plan ? planKinds(runs) : runKinds(runs)) {
    progress.stop();
    if ("error" in outcome) {
      codes.push(signal?.aborted ? Exit.notMeasured : reportFailure(outcome.error));
      await summarize(notRunSummary(outcome.kind, outcome.error));
      continue;
    }
    const output = outputs.get(outcome.kind);
    const receipt = withComparison(outcome.receipt, output?.baseline, args.failOnDrop);
    if (codes.length > 0) print("\n");
    await printReceipt(receipt, args);
    codes.push(exitCodeOf(receipt));
    stop ??= outcome.stop;
    try {
      await output?.write(receipt);
      await summarize(await renderReceipt({ receipt, format: "markdown", verbose: args.verbose }));
    } catch (error) {
      codes.push(reportFailure(error));
    }
  }
  if (stop) explainStop(stop);
  return worstExit(codes);
}
