import { renderTerminalSections } from "@pickled/system/internal";
import type { RunListing } from "../history/recorded-runs.ts";

/** What `pickled runs` prints. */
export function renderRunList({ runs }: { runs: RunListing[] }): string {
  if (runs.length === 0)
    return 'No run is recorded here. "pickled check" and "pickled build" record theirs.\n';
  const head = ["run", "kind", "status", "measured", "errored", "score", "cost", "selection"];
  const rows = runs.map((run) => [
    run.id,
    run.kind,
    run.status,
    `${run.measuredTrials}/${run.plannedTrials ?? "?"}`,
    String(run.erroredTrials),
    String(run.score ?? "-"),
    run.costUsd === undefined ? "unknown" : `$${run.costUsd.toFixed(4)}`,
    (run.flags.join(" ") || "all") + (run.base ? `, as at ${run.base.slice(0, 7)}` : ""),
  ]);
  return renderTerminalSections([{ blocks: [{ table: { head, rows } }] }]);
}
