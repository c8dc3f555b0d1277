import type { Graded, HarnessReport } from "@pickled/harness";
import { formatReport } from "@pickled/harness/internal";
import { type Manifest, openManifest, type PublicKey } from "@pickled/receipts/signing";
import { hashValue, isRecord, NotMeasuredError, sha256 } from "@pickled/system/internal";
import { HUB_FILES, hubSubjects } from "../attestation.ts";

/** What the client asked for. Of a run that it fetches later, it knows only the id. */
export interface SentRun {
  id: string;
  slug?: string;
  replay?: boolean;
  traceText?: string;
}

/** A hub's result, only where the pinned key has signed this run, its trace and this report. */
export function checkAttested(run: Record<string, unknown>, sent: SentRun, key: PublicKey): Graded {
  const distrust = (why: string): NotMeasuredError =>
    new NotMeasuredError({
      code: "untrusted-result",
      message:
        `The hub's result for run ${sent.id} cannot be trusted, and is not shown. ` +
        `${why} Tell the hub's owner.`,
    });
  const { manifest, report, definition } = run;
  if (!isRecord(report) || typeof definition !== "string")
    throw distrust("It lacks a report or a definition.");
  const opened = openManifest({ manifest, key });
  if ("problem" in opened) throw distrust(opened.problem);

  const { subject, predicate } = opened.statement;
  const signed = new Set(subject.map(hashValue));
  const traceSha256 = sent.traceText === undefined ? undefined : sha256(sent.traceText);
  const expected = hubSubjects({ traceSha256, definition, report });
  const differing = expected.filter((item) => !signed.has(hashValue(item))).map(({ name }) => name);
  if (differing.length > 0)
    throw distrust(`Its manifest binds another ${differing.join(" and ")}.`);
  if (predicate.runId !== sent.id) throw distrust("Its manifest is another run's.");
  if (sent.slug && report.harness !== sent.slug)
    throw distrust("It was graded by another harness.");
  if (sent.replay && report.replay === undefined)
    throw distrust("It lacks the replay that was asked for.");

  const files = {
    [HUB_FILES.report]: formatReport(report),
    ...(sent.traceText !== undefined && { [HUB_FILES.trace]: sent.traceText }),
    [HUB_FILES.definition]: definition,
  };
  return {
    report: report as unknown as HarnessReport,
    definition,
    statementsSha256: predicate.statementsSha256 as string | undefined,
    attestation: { runId: sent.id, manifest: manifest as Manifest, files },
  };
}
