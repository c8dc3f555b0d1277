import { InputError } from "@pickled/system/internal";
import { type Check, judged } from "./checks/check.ts";
import { CHECKS } from "./checks/index.ts";
import { findOwnMissingCalls } from "./checks/rules/select.ts";
import { toEvidence } from "./evidence.ts";
import { Secrets } from "./secrets/secrets.ts";
import { checkRequiredShape } from "./shape.ts";
import { Shelf } from "./text/shelf.ts";
import type { CheckResult, Harness, HarnessReport, ProjectStatements, Trace } from "./types.ts";

export interface RunHarnessOptions {
  harness: Harness;
  trace: Trace;
  /** Needed where `needsProject` says so. */
  statements?: ProjectStatements;
  /** Secrets of no known shape. They are masked in the report, and `no-secrets` looks for them. */
  secrets?: string[];
}

function checkNamed(name: string): Check<Record<string, unknown>> {
  const check = CHECKS.get(name);
  if (check) return check;
  throw new InputError({
    code: "harness-invalid",
    message: `This Pickled has no check "${name}". Update Pickled.`,
  });
}

/** Whether a harness uses the facts or misstatements of a project's `pickled.yml`. */
export function needsProject(harness: Harness): boolean {
  return harness.checks.some(({ check, options }) => CHECKS.get(check)?.needsProject?.(options));
}

export function openSecrets({ harness, trace, secrets: values }: RunHarnessOptions): Secrets {
  const patterns = harness.checks.flatMap(({ check, options }) =>
    check === "no-secrets" ? ((options.patterns as string[] | undefined) ?? []) : [],
  );
  return new Secrets(trace, { values, patterns });
}

export async function runChecks(run: RunHarnessOptions): Promise<CheckResult[]> {
  const { harness, trace, statements } = run;
  const secrets = openSecrets(run);
  const shelf = new Shelf(trace.retrieved_documents);
  const gaps = findOwnMissingCalls(trace);
  const results: CheckResult[] = [];
  for (const { id, check, options } of harness.checks) {
    const kind = checkNamed(check);
    const outcome = await kind.run({ trace, secrets, shelf, statements }, options);
    const isOpen = kind.coversEveryCall && gaps.length > 0 && outcome.status !== "fail";
    const { findings, ...verdict } = isOpen ? judged([], "", gaps) : outcome;
    results.push({ id, ...verdict, evidence: toEvidence(findings, trace, secrets) });
  }
  return results;
}

/**
 * Grades a trace. Throws an `InputError` if it lacks the required shape, or if `statements` lacks
 * what is named.
 */
export async function runHarness(options: RunHarnessOptions): Promise<HarnessReport> {
  checkRequiredShape(options);
  const { harness, trace } = options;
  const checks = await runChecks(options);
  const statuses = new Set(checks.map(({ status }) => status));
  const isJudged = statuses.has("pass") && !checks.some(({ undecided }) => undecided);
  return {
    reportVersion: 1,
    harness: harness.slug,
    harnessVersion: harness.version,
    passed: isJudged && !statuses.has("fail"),
    ...(!isJudged && !statuses.has("fail") && { undecided: true }),
    checks,
    counts: {
      messages: trace.messages.length,
      toolCalls: trace.tool_calls.length,
      toolResults: trace.tool_calls.filter(
        ({ result, error }) => result !== undefined || error !== undefined,
      ).length,
      documents: trace.retrieved_documents.length,
    },
  };
}
