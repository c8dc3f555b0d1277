import type { HarnessReport } from "@pickled/harness";
import type { Subject } from "@pickled/receipts/signing";
import { sha256 } from "@pickled/system/internal";

/** The names under which a hub's manifest binds a run's files. */
export const HUB_FILES = {
  trace: "trace.json",
  definition: "harness.yml",
  report: "report.json",
} as const;

/** The bytes that `harness run --json` prints for one report. */
export function reportText(report: unknown): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

export function hubSubjects(run: {
  traceSha256: string;
  definition: string;
  report: unknown;
}): Subject[] {
  return [
    { name: HUB_FILES.report, digest: { sha256: sha256(reportText(run.report)) } },
    { name: HUB_FILES.trace, digest: { sha256: run.traceSha256 } },
    { name: HUB_FILES.definition, digest: { sha256: sha256(run.definition) } },
  ];
}

/** What a manifest says of one trace: verdicts, and no evidence. */
export function runClaims(trace: string, report: HarnessReport): Record<string, unknown> {
  return {
    trace,
    harness: report.harness,
    harnessVersion: report.harnessVersion,
    passed: report.passed,
    checks: report.checks.map(({ id, status }) => ({ id, status })),
    replay: report.replay?.verdict,
    replayModel: report.replay?.model,
  };
}
