import type { CheckEvidence, HarnessReport, HarnessResult } from "../types.ts";

/** How often one check failed. Rates are percentages of the graded traces. */
export interface CheckRate {
  id: string;
  failed: number;
  undecided: number;
  skipped: number;
  failureRate: number;
  /** The 95% Wilson interval of the failure rate. */
  interval: [number, number];
}

/** A trace that did not pass, with the first evidence of each check that it did not pass. */
export interface Example {
  trace: string;
  faults: number;
  checks: { id: string; evidence: CheckEvidence }[];
}

/** What a batch of traces came to. */
export interface BatchSummary {
  total: number;
  passed: number;
  /** Graded and not passed, the undecided ones included. */
  failed: number;
  undecided: number;
  refused: number;
  threshold?: number;
  /** `open` where the refused traces could turn it either way. */
  gate: "passed" | "failed" | "open";
  checks: CheckRate[];
  /** The traces with the most faults, and the worst one of every check that failed. */
  worst: Example[];
  /** The first few refusals. */
  refusals: { trace: string; reason: string }[];
}

const SHOWN = 5;
const Z = 1.959964;

const roundToTenth = (value: number): number => Math.round(value * 10) / 10;

/** The 95% Wilson score interval of a share, in percent. It stays sound at 0 and at 100. */
export function wilsonInterval(count: number, total: number): [number, number] {
  const centre = (count + Z ** 2 / 2) / (total + Z ** 2);
  const margin = (Z * Math.sqrt((count * (total - count)) / total + Z ** 2 / 4)) / (total + Z ** 2);
  return [roundToTenth(100 * Math.max(0, centre - margin)), roundToTenth(100 * (centre + margin))];
}

function toExample(trace: string, report: HarnessReport): Example {
  const open = report.checks.filter(({ status, undecided }) => status === "fail" || undecided);
  const shown = open.length > 0 ? open : report.checks.slice(0, 1);
  const failed = open.filter(({ status }) => status === "fail");
  return {
    trace,
    faults: failed.reduce((sum, { evidence }) => sum + evidence.length, 0),
    checks: shown.flatMap(({ id, evidence: [evidence] }) => (evidence ? { id, evidence } : [])),
  };
}

const worstFirst = (left: Example, right: Example): number =>
  Math.sign(right.faults) * right.checks.length - Math.sign(left.faults) * left.checks.length ||
  right.faults - left.faults;

/** Sums results up as they come, in memory that does not grow with their number. */
export class Tally {
  readonly #counts = { total: 0, passed: 0, failed: 0, undecided: 0, refused: 0 };
  readonly #checks = new Map<string, Pick<CheckRate, "failed" | "undecided" | "skipped">>();
  readonly #worstByCheck = new Map<string, Example>();
  readonly #refusals: BatchSummary["refusals"] = [];
  #worst: Example[] = [];

  add(result: HarnessResult): void {
    this.#counts.total += 1;
    if ("refused" in result) {
      this.#counts.refused += 1;
      if (this.#refusals.length < SHOWN)
        this.#refusals.push({ trace: result.label, reason: result.refused });
      return;
    }
    const { label, report } = result;
    this.#counts[report.passed ? "passed" : "failed"] += 1;
    if (report.undecided) this.#counts.undecided += 1;
    const example = report.passed ? undefined : toExample(label, report);
    if (example) this.#worst = [...this.#worst, example].sort(worstFirst).slice(0, SHOWN);
    for (const { id, status, undecided } of report.checks) {
      const counts = this.#checks.get(id) ?? { failed: 0, undecided: 0, skipped: 0 };
      this.#checks.set(id, counts);
      if (status === "skipped") counts[undecided ? "undecided" : "skipped"] += 1;
      if (status === "fail") counts.failed += 1;
      if (!example || (status !== "fail" && !undecided)) continue;
      const rival = this.#worstByCheck.get(id);
      if (!rival || worstFirst(example, rival) < 0) this.#worstByCheck.set(id, example);
    }
  }

  /** `threshold` is the percentage of the traces that must pass; without one, all must. */
  summarize(threshold?: number): BatchSummary {
    const { total, passed, failed, refused } = this.#counts;
    const reaches = (count: number): boolean => count * 100 >= (threshold ?? 100) * total - 1e-9;
    const graded = passed + failed;
    return {
      ...this.#counts,
      threshold,
      gate: reaches(passed) ? "passed" : reaches(passed + refused) ? "open" : "failed",
      checks: [...this.#checks].map(([id, counts]) => ({
        id,
        ...counts,
        failureRate: roundToTenth((100 * counts.failed) / graded),
        interval: wilsonInterval(counts.failed, graded),
      })),
      worst: [...new Set([...this.#worst, ...this.#worstByCheck.values()])].sort(worstFirst),
      refusals: this.#refusals,
    };
  }
}
