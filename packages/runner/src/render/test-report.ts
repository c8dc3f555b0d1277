import { quantify, renderTerminalSections } from "@pickled/system/internal";
import type { TestReport } from "../test-project.ts";
import type { TestWarning } from "../test-warning.ts";
import { MARKS } from "./marks.ts";

/** A warning of `testProject` as one line, with its place. */
export function renderTestWarning({ task, file, line, message }: TestWarning): string {
  const place = file === undefined ? "" : `${file}${line === undefined ? "" : `:${line}`}  `;
  return `${place}${task === undefined ? "" : `question "${task}": `}${message}`;
}

function conclude({ passed, questions, warnings }: TestReport): string {
  const examples = questions.flatMap((question) => question.examples);
  const wrong = examples.filter(({ ok }) => !ok).length;
  const strictness = passed || wrong > 0 ? "" : ", and --strict allows none";
  const warned =
    warnings.length > 0 ? ` ${quantify(warnings.length, "warning")}${strictness}.` : "";
  if (questions.length === 0)
    return `The config declares no questions, so there is nothing to test.${warned}`;
  if (examples.length === 0)
    return `No question has examples. Add "examples" to try its facts for free.${warned}`;
  if (wrong === 0)
    return (
      `${quantify(examples.length, "example behaves", "examples behave")} ` +
      `as declared.${warned}`
    );
  return (
    `${wrong} of ${quantify(examples.length, "example")} did not behave as declared. ` +
    `Fix the example, or the phrases of its facts and misstatements.${warned}`
  );
}

/** What `pickled test` prints, without the warnings. */
export function renderTestReport({
  report,
  color,
}: {
  report: TestReport;
  color?: boolean;
}): string {
  const sections = report.questions
    .filter(({ examples }) => examples.length > 0)
    .map(({ id, question, examples }) => {
      const list = examples.map(({ expected, index, ok, verdict, reason }) => [
        ok ? MARKS.ok : MARKS.failed,
        `${expected} example ${index + 1}: ${ok ? `scores ${verdict}` : reason}`,
      ]);
      return { title: `Task: ${question.trim()} (${id})`, blocks: [{ list }] };
    });
  return renderTerminalSections([...sections, { blocks: [{ text: conclude(report) }] }], color);
}
