import { formatReport } from "@pickled/harness/internal";
import type { Subject } from "@pickled/receipts/signing";
import { sha256 } from "@pickled/system/internal";

/** The names under which a hub's manifest binds a run's files. */
export const HUB_FILES = {
  trace: "trace.json",
  definition: "harness.yml",
  report: "report.json",
} as const;

export function hubSubjects(run: {
  traceSha256: string | undefined;
  definition: string;
  report: unknown;
}): Subject[] {
  return [
    { name: HUB_FILES.report, digest: { sha256: sha256(formatReport(run.report)) } },
    ...(run.traceSha256 ? [{ name: HUB_FILES.trace, digest: { sha256: run.traceSha256 } }] : []),
    { name: HUB_FILES.definition, digest: { sha256: sha256(run.definition) } },
  ];
}
