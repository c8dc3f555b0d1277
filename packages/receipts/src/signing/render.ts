import { countOf, terminalText } from "@pickled/system/internal";
import { isRecord } from "./envelope.ts";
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

function subjectLine({ name, path, status }: SubjectCheck): string {
  const signedAs = name === undefined || path.endsWith(name) ? "" : ` (signed as ${name})`;
  return `${status === "matches" ? "✓" : "✗"} ${path}${signedAs} ${FINDINGS[status]}`;
}

/** A manifest that holds may attest to a failed run, so its verdict is always shown. */
function verdictLines({ summary, kind, status, threshold, runs }: Predicate): string[] {
  if (isRecord(summary)) {
    const gate = threshold === undefined ? "" : ` · threshold ${threshold}`;
    const errors = summary.errors ? ` · ${countOf(Number(summary.errors), "errored cell")}` : "";
    return [`Signed result: ${kind}, ${status} · ${summary.score} / 100${gate}${errors}`];
  }
  return (Array.isArray(runs) ? runs.filter(isRecord) : []).map(({ harness, passed, trace, replay }) => {
    const replayed = replay === undefined ? "" : ` · replay ${replay}`;
    return `Signed result: ${harness} ${passed ? "passed" : "failed"} on ${trace}${replayed}`;
  });
}

/** A verification as terminal text. */
export function renderVerification({ verification }: { verification: Verification }): string {
  const { verified, keyId, signatureProblem, statement, subjects } = verification;
  const lines = [signatureProblem ? `✗ ${signatureProblem}` : `✓ Signed by key ${keyId}`, ...subjects.map(subjectLine)];
  lines.push("");
  if (verified && statement) {
    const { tool, signedAt } = statement.predicate;
    lines.push(...verdictLines(statement.predicate), `Verified. Signed at ${signedAt} by Pickled ${tool?.version}.`);
  } else lines.push("Not verified.");
  return lines.map((line) => terminalText(line.replaceAll("\n", "\\n"))).join("\n");
}
