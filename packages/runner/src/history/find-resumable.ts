import { listRunHeaders, type RunHeader, type RunSelection } from "@pickled/receipts/journal";
import { InputError } from "@pickled/system";
import { canonicalJson } from "@pickled/system/internal";
import { DEFAULT_SEED } from "../plan/make-plan.ts";
import type { Selection } from "../types.ts";

/** The selection in a form where equal requests are equal, whatever the order of the flags. */
export function normalizeSelection({
  tasks,
  agents,
  contexts,
  seed = DEFAULT_SEED,
  sample,
  shard,
}: Selection): RunSelection {
  const sorted = (names: string[] = []): string[] => [...new Set(names)].sort();
  return {
    tasks: sorted(tasks),
    agents: sorted(agents),
    contexts: sorted(contexts),
    seed,
    sample,
    shard,
  };
}

/** The words that select these cells on the command line. */
export function listSelectionFlags({
  tasks,
  agents,
  contexts,
  seed,
  sample,
  shard,
}: RunSelection): string[] {
  return [
    ...tasks.flatMap((id) => ["--task", id]),
    ...agents.flatMap((id) => ["--agent", id]),
    ...contexts.flatMap((id) => ["--context", id]),
    ...(sample === undefined ? [] : ["--sample", String(sample)]),
    ...(seed === DEFAULT_SEED ? [] : ["--seed", seed]),
    ...(shard ? ["--shard", `${shard.index}/${shard.count}`] : []),
  ];
}

/** Whether a run was made from the config file of this name. With no name to go by, it may have been. */
export const isOfConfig = (run: RunHeader, config: string | undefined): boolean =>
  config === undefined || run.config === undefined || run.config === config;

export async function findResumable(
  projectDir: string,
  { kind, config, selection }: Pick<RunHeader, "kind" | "config" | "selection">,
): Promise<RunHeader | undefined> {
  const runs = (await listRunHeaders(projectDir)).filter(
    (run) => run.kind === kind && isOfConfig(run, config),
  );
  const match = runs.find((run) => canonicalJson(run.selection) === canonicalJson(selection));
  const [newest] = runs;
  if (
    match ||
    !newest ||
    newest.ended?.status === "complete" ||
    listSelectionFlags(selection).length > 0
  )
    return match;
  // The flags were most likely forgotten, and starting afresh would pay for the whole suite.
  throw new InputError({
    code: "resume-needs-filters",
    message: `No unfiltered run can be resumed, but run ${newest.id} is unfinished. To go on with it, add: ${listSelectionFlags(newest.selection).join(" ")}. To start a new run, leave out \`resume\`.`,
  });
}
