import type { ExampleResult, TestReport, TestWarning } from "@pickled/runner";
import { countOf, terminalText } from "@pickled/system/internal";
import { statusMark } from "./marks.ts";

export function warningLine({ task, file, line, message }: TestWarning): string {
  const place = file === undefined ? "" : `${file}${line === undefined ? "" : `:${line}`}  `;
  return `${place}${task === undefined ? "" : `question "${task}": `}${message}`;
}

function exampleLine({ expected, index, ok, verdict, reason }: ExampleResult): string {
  const outcome = ok ? `scores ${verdict}` : terminalText(reason);
  return `  ${statusMark(ok ? "ok" : "failed")} ${expected} example ${index + 1}: ${outcome}`;
}

function closingLine({ passed, questions, warnings }: TestReport): string {
  const examples = questions.flatMap((question) => question.examples);
  const wrong = examples.filter(({ ok }) => !ok).length;
  const warned =
    warnings.length > 0
      ? ` ${countOf(warnings.length, "warning")}${passed || wrong > 0 ? "." : ", and --strict allows none."}`
      : "";
  if (questions.length === 0)
    return `The config declares no questions, so there is nothing to test.${warned}`;
  if (examples.length === 0)
    return `No question has examples. Add "examples" to try its facts for free.${warned}`;
  if (wrong === 0)
    return `${countOf(examples.length, "example behaves", "examples behave")} as declared.${warned}`;
  return `${wrong} of ${countOf(examples.length, "example")} did not behave as declared. Fix the example, or the phrases of its facts and misstatements.${warned}`;
}

export function renderTestReport(report: TestReport): string {
  const blocks = report.questions
    .filter(({ examples }) => examples.length > 0)
    .map(({ id, question, examples }) =>
      [
        terminalText(`Task: ${question.trim().replace(/\s+/g, " ")} (${id})`),
        ...examples.map(exampleLine),
      ].join("\n"),
    );
  return [...blocks, closingLine(report)].join("\n\n");
}
