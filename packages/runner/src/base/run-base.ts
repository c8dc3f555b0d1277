import type { CellChange, ChangedFile, Fix, Receipt, Regression } from "@pickled/receipts";
import { compareWithBase } from "@pickled/receipts/internal";
import { PickledError } from "@pickled/system";
import { getMessage, quantify } from "@pickled/system/internal";
import { keepComparison } from "../history/kept-comparison.ts";
import { countExecutions } from "../plan/make-plan.ts";
import { executeRun } from "../run/execute-run.ts";
import { openSitting } from "../run/open-run.ts";
import type { OpenRun } from "../run/run-state.ts";
import type { LoadedSources } from "../sources.ts";
import type { RunResult } from "../types.ts";
import { blameFiles, type Cell, listNewFaults } from "./blame.ts";
import type { Base } from "./read-base.ts";
import { listChangedFiles, listFactChanges } from "./source-changes.ts";

/** Runs the cells whose input differs, as a run of its own under the same cost cap. */
async function runAtBase(
  run: OpenRun,
  { ref, commit, sources, cells }: Base,
): Promise<Partial<RunResult>> {
  const message = `At ${ref}, ${quantify(cells.length, "cell has", "cells have")} another input.`;
  run.emit({ type: "notice", message });
  const counts = { selectedCells: cells.length, selectedExecutions: countExecutions(cells) };
  const plan = { ...run.plan, cells, figures: { ...run.plan.figures, ...counts } };
  const { kind, config, selection, trials } = run.journal.header;
  try {
    const header = { kind, config, selection, trials, base: commit };
    return await executeRun(await openSitting({ ...run, plan, sources }, header));
  } catch (error) {
    // Today's answers are paid for, so their receipt must still come out.
    if (run.signal.aborted) return { stop: { cause: "interrupted", message: "Interrupted." } };
    if (!(error instanceof PickledError)) throw error;
    return { stop: { cause: "fault", message: error.message } };
  }
}

function indexCells(receipt: Receipt | undefined): (change: CellChange) => Cell | undefined {
  const tasks = new Map(
    receipt?.[receipt.kind]?.map((task): [string, Cell[]] => [task.id, task.cells]),
  );
  return ({ task, agent, context }) =>
    tasks.get(task)?.find(({ coord }) => coord.agent === agent && coord.context === context);
}

/** Compares a finished run with its base, and puts what got worse first among its fixes. */
export async function judgeAgainstBase(
  run: OpenRun,
  base: Base,
  today: LoadedSources,
  head: RunResult,
): Promise<RunResult> {
  const { config } = run.options.project;
  const { receipt: before, stop = head.stop } =
    head.stop || base.cells.length === 0 ? {} : await runAtBase(run, base);
  const pickSides = (source: string) => ({
    before: base.sources.get(source),
    after: today.get(source),
  });
  const changes = new Map(
    [...base.sources.keys()].map((id) => [id, listChangedFiles(pickSides(id))]),
  );
  const files = [...new Map([...changes.values()].flat().map((one) => [one.file, one])).values()];
  const facts = listFactChanges(config, run.plan, { before: base.sources, after: today });
  const comparison = compareWithBase({
    before,
    current: head.receipt,
    failOnDrop: run.options.failOnDrop,
    base: { ref: base.ref, commit: base.commit, files, ...facts },
    hasChanged: ({ coord, source }) =>
      base.cells.some(({ context }) => context.id === coord.context) ||
      base.sources.get(source ?? "")?.failure !== undefined,
    isUnfinished: stop !== undefined,
  });

  const regressions = new Map<string, Regression>();
  const makeKey = ({ id, source }: { id: string; source?: string }): string =>
    JSON.stringify([id, source]);
  const [findBefore, findAfter] = [indexCells(before), indexCells(head.receipt)];
  for (const change of [...comparison.worse, ...comparison.better]) {
    const [was, is] = [findBefore(change), findAfter(change)];
    const source = is?.source ?? "";
    const blame = (ids: string[]): ChangedFile[] =>
      blameFiles({
        config,
        sources: pickSides(source),
        changed: changes.get(source) ?? [],
        cells: [was, is],
        ids,
      });
    const isWorse = Number(change.after?.score) < Number(change.before?.score);
    const ids = isWorse ? listNewFaults(was, is) : listNewFaults(is, was);
    change.files = blame(ids);
    for (const id of isWorse ? ids : [])
      regressions.set(makeKey({ id, source }), { ref: base.ref, files: blame([id]) });
  }

  const fixes = [...(head.receipt.fixes ?? [])];
  for (const { id, source, file, line } of facts.lostFacts) {
    const blamed = files.filter((one) => one.file === file);
    regressions.set(makeKey({ id, source }), {
      ref: base.ref,
      files: blamed,
      statedAt: { file, line },
    });
    // An agent that still knows the fact fails no cell, and the docs have lost it all the same.
    if (!fixes.some((fix) => fix.id === id && fix.source === source))
      fixes.push({ id, cause: "not-in-source", source, cells: 0 });
  }
  const rank = ({ regression }: Fix): number => (regression?.statedAt ? 0 : regression ? 1 : 2);
  const ranked = fixes
    .map((fix) => ({ ...fix, regression: regressions.get(makeKey(fix)) }))
    .sort((left, right) => rank(left) - rank(right));
  const judgement = run.redactor.value({ comparison, fixes: ranked });
  await keepComparison(run.options.project.dir, run.journal.header, judgement).catch((error) => {
    const message = `Only this receipt holds the comparison. ${getMessage(error)}`;
    run.emit({ type: "warning", message });
  });
  return { receipt: { ...head.receipt, ...judgement }, stop };
}
