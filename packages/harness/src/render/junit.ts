import type { JunitCase, JunitSuite } from "@pickled/system/internal";
import type { HarnessResult } from "../types.ts";
import { describeEvidence, describeReplay, describeVerdict } from "./sections.ts";

export function toJunitSuite(result: HarnessResult): JunitSuite {
  if ("refused" in result) {
    const problem = { element: "error", message: result.refused, text: result.refused } as const;
    return { name: result.label, cases: [{ classname: result.label, name: "trace", problem }] };
  }
  const { label, report } = result;
  const classname = `${report.harness}: ${label}`;
  const cases = report.checks.map(({ id: name, status, evidence }): JunitCase => {
    if (status === "pass") return { classname, name };
    const text = evidence.map((item) => describeEvidence(item).join(" ")).join("\n");
    const element = status === "fail" ? "failure" : "skipped";
    return { classname, name, problem: { element, message: evidence[0]?.reason ?? "", text } };
  });
  // CI tools show a suite of skipped tests as green.
  const problem = { element: "failure", message: describeVerdict(report) } as const;
  if (report.undecided) cases.push({ classname, name: "judged", problem });
  return { name: classname, cases, output: describeReplay(report).join("\n") };
}
