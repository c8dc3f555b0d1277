import { isRecord, quantify, terminalText } from "@pickled/system/internal";
import type { Predicate } from "./statement.ts";
import type { SubjectCheck, Verification } from "./verify.ts";

const FINDINGS: Record<SubjectCheck["status"], string> = {
  matches: "matches",
  differs: "differs from what was signed",
  missing: "is missing. If it was moved, name it with --subject",
  unreadable: "cannot be read as a file",
  outside: "lies outside the manifest's folder and was not read. Name the file with --subject",
  unbound: "differs from every subject that was signed",
};

function subjectLine({ name, path, status, sameTrace }: SubjectCheck): string {
  if (sameTrace) return `✓ ${path} holds the trace that was signed as ${name}`;
  const signedAs = name === undefined || path.endsWith(name) ? "" : ` (signed as ${name})`;
  return `${status === "matches" ? "✓" : "✗"} ${path}${signedAs} ${FINDINGS[status]}`;
}

function receiptVerdict(predicate: Predicate, summary: Record<string, unknown>): string {
  const { kind, status, shard, threshold, gate, baseline } = predicate;
  if (status === "planned") return `${kind}, a plan: nothing ran`;
  const parts = [
    `${kind}, ${status}`,
    isRecord(shard) && `shard ${shard.index}/${shard.count} only`,
    `${summary.score} / 100`,
    threshold !== undefined && `threshold ${threshold}`,
    summary.errors && quantify(Number(summary.errors), "errored cell"),
    gate !== "none" && gate && `gate ${gate}`,
    baseline && `baseline ${baseline}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function runVerdict({ harness, passed, refused, trace, replay }: Record<string, unknown>): string {
  if (refused) return `${harness} did not grade ${trace}`;
  return `${harness} ${passed ? "passed" : "failed"} on ${trace}${replay === undefined ? "" : ` · replay ${replay}`}`;
}

/** A manifest that holds may attest to a failed run, so its verdict is always shown. */
function verdictLines(predicate: Predicate): string[] {
  const { summary, runs } = predicate;
  const traces = Array.isArray(runs) ? runs.filter(isRecord) : [];
  const verdicts = isRecord(summary)
    ? [receiptVerdict(predicate, summary)]
    : traces.map(runVerdict);
  return verdicts.map((verdict) => `Signed result: ${verdict}`);
}

/** A verification as terminal text. */
export function renderVerification({ verification }: { verification: Verification }): string {
  const { verified, keyId, signatureProblem, statement, subjects } = verification;
  const lines = [
    signatureProblem ? `✗ ${signatureProblem}` : `✓ Signed by key ${keyId}`,
    ...subjects.map(subjectLine),
  ];
  lines.push("");
  if (verified && statement) {
    const { tool, signedAt } = statement.predicate;
    lines.push(
      ...verdictLines(statement.predicate),
      `Verified. Signed at ${signedAt} by Pickled ${tool?.version}.`,
    );
  } else lines.push("Not verified.");
  return lines.map((line) => terminalText(line.replaceAll("\n", "\\n"))).join("\n");
}
