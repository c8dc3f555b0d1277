import { existsSync } from "node:fs";
import { rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Project } from "@pickled/config";
import { type Receipt, renderReceipt, type TaskKind } from "@pickled/receipts";
import { locateManifest } from "@pickled/receipts/signing";
import { PickledError } from "@pickled/system";
import { appendWhole, escapeMarkdown, isPickledOutput } from "@pickled/system/internal";
import { readBaseline } from "./baseline.ts";
import { badOption, checkRunOptions } from "./options.ts";
import {
  checkRunOutput,
  prepareReceiptFile,
  type ReceiptFileOptions,
  type SaveReceipt,
} from "./output/receipt-file.ts";
import { planReceipt } from "./plan/planned-receipt.ts";
import { type KindResult, type KindRun, runKinds, selectKinds } from "./run/run-kinds.ts";
import type { RunOptions } from "./types.ts";

/** What `runCi` takes. `baseline` is an earlier run's report folder. */
export interface CiOptions
  extends Omit<RunOptions, "project" | "kind" | "maxCells" | "threshold">,
    Pick<ReceiptFileOptions, "verbose" | "signingKey"> {
  /** Given as a promise, a config that does not load removes the earlier receipts too. */
  project: Project | Promise<Project>;
  /** With none, each kind that the config declares. */
  kinds?: TaskKind[];
  maxCells?: Partial<Record<TaskKind, number>>;
  /** Writes planned receipts, and spends nothing. */
  plan?: boolean;
  /** Defaults to `pickled-reports`. */
  reportDir?: string;
  /** Markdown is appended to it. */
  summaryFile?: string;
  /** Rewords an error for the summary. The CLI names its flags with it. */
  reword?: (message: string) => string;
}

const ALL_KINDS: TaskKind[] = ["questions", "builds"];

const locateReceipt = (folder: string, kind: TaskKind): string => join(folder, `${kind}.json`);

/** An empty folder is a first run. A missing one is a slip, which must not open the gate. */
async function findBaseline(ci: CiOptions, kind: TaskKind): Promise<Receipt | undefined> {
  const { baseline: folder, plan, onEvent } = ci;
  if (folder === undefined || plan) return undefined;
  const path = locateReceipt(folder, kind);
  if (existsSync(path)) return readBaseline(path, kind);
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
    throw badOption(
      `\`baseline\` ${folder} is not a folder. Name an earlier run's report folder; ` +
        "on a first run, create it empty.",
    );
  }
  const message =
    `${folder} holds no ${kind}.json, ` + `so the ${kind} are not compared with a baseline.`;
  onEvent?.({ type: "warning", message });
  return undefined;
}

async function* planKinds(runs: KindRun[]): AsyncGenerator<KindResult> {
  for (const { options } of runs) {
    const result = await planReceipt(options).then(
      (receipt) => ({ receipt }),
      (error: unknown) => ({ error }),
    );
    yield { kind: options.kind, ...result };
  }
}

/** So that no later step can take an old receipt for this run's. Any other file stays. */
async function removeReceipts(reportDir: string, kinds: TaskKind[]): Promise<void> {
  const receipts = kinds.map((kind) => locateReceipt(reportDir, kind));
  const paths = receipts.flatMap((file) => [file, locateManifest({ file })]);
  await Promise.all(paths.filter(isPickledOutput).map((path) => rm(path, { force: true })));
}

/** Makes every refusal that concerns both kinds, before anything is spent. */
async function prepareKinds(
  ci: CiOptions,
  reportDir: string,
): Promise<(KindRun & { save: SaveReceipt })[]> {
  const project = await ci.project;
  const describeRun = (kind: TaskKind): RunOptions => {
    // A context that only one kind of task uses is no mistake in the other's run.
    const uses = (one: TaskKind): boolean =>
      project.config[one].some(({ contexts }) => contexts.includes(ci.versus ?? ""));
    const versus = uses(kind) || !ALL_KINDS.some(uses) ? ci.versus : undefined;
    return { ...ci, project, kind, versus, maxCells: ci.maxCells?.[kind] };
  };
  for (const kind of [...ALL_KINDS, ...(ci.kinds ?? [])]) checkRunOptions(describeRun(kind));
  if (ci.summaryFile !== undefined) {
    const folders = [reportDir, ci.baseline ?? reportDir];
    const inputs = folders.flatMap((folder) =>
      ALL_KINDS.map((kind) => locateReceipt(folder, kind)),
    );
    await checkRunOutput(ci.summaryFile, { ...ci, project, inputs });
  }
  const declared = ALL_KINDS.filter((kind) => project.config[kind].length > 0);
  // With no task at all, a run of questions is refused, as no gate may pass on nothing.
  const wanted = [ci.kinds ?? [], declared].find(({ length }) => length > 0) ?? ["questions"];
  const runs = [];
  for (const { kind, selection } of selectKinds(project, wanted, ci.selection ?? {})) {
    runs.push({
      options: { ...describeRun(kind), selection },
      save: await prepareReceiptFile({ ...ci, project, file: locateReceipt(reportDir, kind) }),
      baseline: await findBaseline(ci, kind),
    });
  }
  return runs;
}

async function summarize(ci: CiOptions, { kind, receipt, error }: KindResult): Promise<void> {
  const { summaryFile, verbose, reword = String } = ci;
  if (summaryFile === undefined) return;
  const why =
    error instanceof PickledError
      ? reword(error.message)
      : "The run ended early. See the job's log.";
  const markdown = receipt
    ? await renderReceipt({ receipt, format: "markdown", verbose })
    : `## Pickled: the ${kind} did not run\n\n${escapeMarkdown(why)}`;
  await appendWhole({ path: summaryFile, content: `${markdown.trimEnd()}\n\n` });
}

export async function* runCi(ci: CiOptions): AsyncGenerator<KindResult> {
  const { reportDir = "pickled-reports", baseline } = ci;
  const kinds = ci.kinds?.length ? ci.kinds : ALL_KINDS;
  // A baseline stays until a new receipt replaces it, or the next run would have no gate.
  const holdsBaseline = baseline !== undefined && resolve(baseline) === resolve(reportDir);
  const runs = await prepareKinds(ci, reportDir).finally(() =>
    holdsBaseline ? undefined : removeReceipts(reportDir, kinds),
  );

  for await (const result of ci.plan ? planKinds(runs) : runKinds(runs)) {
    const run = runs.find(({ options }) => options.kind === result.kind);
    try {
      const keepsBaseline = holdsBaseline && result.receipt?.status !== "complete";
      if (result.receipt && !keepsBaseline) await run?.save(result.receipt);
      await summarize(ci, result);
    } catch (error) {
      result.error ??= error;
    }
    yield result;
  }
}
