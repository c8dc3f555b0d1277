import { oneLine } from "@pickled/system/internal";
import type { CheckResult, CheckStatus, HarnessResult } from "../types.ts";
import {
  countsLine,
  MARKS,
  placeOf,
  refusalOf,
  replayLines,
  summaryLine,
  verdictLine,
} from "./wording.ts";

const STYLES = { pass: "32", fail: "31", skipped: "33", strong: "1", faint: "2" };
type Paint = (style: keyof typeof STYLES, text: string) => string;

function checkLines({ id, status, evidence }: CheckResult, width: number, paint: Paint): string[] {
  const heading = `  ${paint(status, MARKS[status])} ${oneLine(id).padEnd(width)}`;
  const [first] = evidence;
  if (first && evidence.length === 1 && placeOf(first) === "") {
    return [`${heading}  ${status === "skipped" ? "Skipped. " : ""}${oneLine(first.reason)}`];
  }
  const details = evidence.flatMap((item) => {
    const place = placeOf(item) === "" ? "" : `${paint("faint", oneLine(placeOf(item)))}  `;
    return [
      `      ${place}${oneLine(item.reason)}`,
      ...(item.excerpt ? [`        > ${oneLine(item.excerpt)}`] : []),
    ];
  });
  return [status === "skipped" ? `${heading}  Skipped.` : heading.trimEnd(), ...details];
}

function resultLines(result: HarnessResult, paint: Paint): string[] {
  const label = paint("strong", oneLine(result.label));
  if ("refused" in result)
    return [label, `  ${paint("fail", "Refused:")} ${oneLine(refusalOf(result))}`];
  const { report } = result;
  const width = Math.max(...report.checks.map(({ id }) => id.length));
  const status: CheckStatus = report.passed ? "pass" : "fail";
  return [
    `${label} · ${oneLine(`${report.harness} ${report.harnessVersion}`)} · ${countsLine(report)}`,
    ...report.checks.flatMap((check) => checkLines(check, width, paint)),
    ...(report.replay ? replayLines(report.replay) : []).map(
      (line, at) => `${at ? "      " : "  "}${oneLine(line)}`,
    ),
    paint(status, verdictLine(report)),
  ];
}

export function renderTerminal(results: HarnessResult[], color: boolean): string {
  const paint: Paint = (style, text) => (color ? `\u001b[${STYLES[style]}m${text}\u001b[0m` : text);
  const sections = results.map((result) => resultLines(result, paint).join("\n"));
  if (results.length > 1) sections.push(paint("strong", summaryLine(results)));
  return `${sections.join("\n\n")}\n`;
}
