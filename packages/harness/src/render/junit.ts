import { escapeXml, oneLine } from "@pickled/system/internal";
import type { CheckEvidence, HarnessResult } from "../types.ts";
import { ALL_SKIPPED, isAllSkipped, placeOf, refusalOf, replayLines } from "./wording.ts";

interface TestCase {
  name: string;
  element?: "failure" | "error" | "skipped";
  message: string;
  details?: string;
}

const attribute = (text: string): string => escapeXml(oneLine(text));

function evidenceLine(item: CheckEvidence): string {
  return oneLine(
    [placeOf(item), item.reason, item.excerpt && `> ${item.excerpt}`].filter(Boolean).join(" "),
  );
}

function casesOf(result: HarnessResult): TestCase[] {
  if ("refused" in result) return [{ name: "trace", element: "error", message: refusalOf(result) }];
  const cases = result.report.checks.map(
    ({ id, status, evidence }): TestCase => ({
      name: id,
      element: ({ pass: undefined, fail: "failure", skipped: "skipped" } as const)[status],
      message: evidence[0]?.reason ?? "",
      details: evidence.map(evidenceLine).join("\n"),
    }),
  );
  // CI tools show a suite of skipped tests as green.
  return isAllSkipped(result.report)
    ? [...cases, { name: "any check ran", element: "failure", message: ALL_SKIPPED }]
    : cases;
}

function totals(cases: TestCase[]): string {
  const count = (element: string): number =>
    cases.filter((each) => each.element === element).length;
  return `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
}

function suiteLines(result: HarnessResult): string[] {
  const cases = casesOf(result);
  const report = "report" in result ? result.report : undefined;
  const className = attribute(report ? `${report.harness}: ${result.label}` : result.label);
  return [
    `  <testsuite name="${className}" ${totals(cases)}>`,
    ...cases.map(({ name, element, message, details = message }) => {
      const opening = `    <testcase classname="${className}" name="${attribute(name)}"`;
      if (element === undefined) return `${opening}/>`;
      return `${opening}><${element} message="${attribute(message)}">${escapeXml(details)}</${element}></testcase>`;
    }),
    ...(report?.replay
      ? [`    <system-out>${escapeXml(replayLines(report.replay).join("\n"))}</system-out>`]
      : []),
    "  </testsuite>",
  ];
}

export function renderJunit(results: HarnessResult[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="pickled harness" ${totals(results.flatMap(casesOf))}>`,
    ...results.flatMap(suiteLines),
    "</testsuites>\n",
  ].join("\n");
}
