import type { RunListing } from "@pickled/runner/internal";
import { terminalText } from "@pickled/system/internal";

const HEADINGS = ["run", "kind", "status", "measured", "errored", "score", "cost", "selection"];

function rowOf(run: RunListing): string[] {
  return [
    run.id,
    run.kind,
    run.status,
    `${run.measuredTrials}/${run.plannedTrials ?? "?"}`,
    String(run.erroredTrials),
    String(run.score ?? "-"),
    run.costUsd === undefined ? "unknown" : `$${run.costUsd.toFixed(4)}`,
    run.flags.join(" ") || "all",
  ];
}

export function renderRunList(runs: RunListing[]): string {
  if (runs.length === 0)
    return 'No run is recorded here. "pickled check" and "pickled build" record theirs.';
  const rows = [HEADINGS, ...runs.map(rowOf)];
  const widths = HEADINGS.map((_, column) =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0)),
  );
  const lines = rows.map((row) =>
    row.map((text, column) => text.padEnd(widths[column] ?? 0)).join("  "),
  );
  return terminalText(lines.map((line) => line.trimEnd()).join("\n"));
}
