import type { Project, QuestionSpec } from "@pickled/config";
import type { Verdict } from "@pickled/scoring";
import { checkContract, checkExample } from "@pickled/scoring/internal";
import { pickContract } from "./contract.ts";
import { selectTasks } from "./plan/filters.ts";
import { loadApi, type ProjectApi } from "./project-api.ts";
import { handsOverSource, type LoadedSources, loadSources } from "./sources.ts";
import { findApiWarnings } from "./test-api.ts";
import { addWording, type TestWarning } from "./test-warning.ts";
import { loadChecks } from "./trace-checks.ts";

/** What `testProject` needs. */
export interface TestOptions {
  project: Project;
  /** Question ids. With none, all. */
  tasks?: string[];
  tags?: string[];
  /** Makes a warning fail the test, but for `source-may-assert-misstatement`. */
  strict?: boolean;
}

/** Whether one example scores as its question says it should. */
export interface ExampleResult {
  expected: "pass" | "fail";
  /** From 0, within its list. */
  index: number;
  ok: boolean;
  verdict: Verdict;
  reason: string;
}

/** The outcome of `pickled test`. */
export interface TestReport {
  passed: boolean;
  questions: { id: string; question: string; examples: ExampleResult[] }[];
  warnings: TestWarning[];
}

function testExamples(
  { config }: Project,
  question: QuestionSpec,
  api?: ProjectApi,
): ExampleResult[] {
  const contract = pickContract(config, question);
  return (["pass", "fail"] as const).flatMap((expected) =>
    question.examples[expected].map((answer, index) => {
      const { ok, reason, score } = checkExample({
        answer,
        question: question.question,
        expected,
        ...contract,
        api: api?.checkAnswer(answer),
      });
      return { expected, index, ok, verdict: score.verdict, reason };
    }),
  );
}

function findContractWarnings(
  { config }: Project,
  question: QuestionSpec,
  loaded: LoadedSources,
): TestWarning[] {
  const handedOver = question.contexts.flatMap((id) => {
    const context = config.contexts[id];
    // A control is meant to lack things.
    if (context?.control) return [];
    return context?.source !== undefined && handsOverSource(context) ? [context.source] : [];
  });
  const sources = [...new Set(handedOver)].flatMap((id) => {
    const { index, text } = loaded.get(id) ?? {};
    const location = text?.kind === "project" ? text.location : undefined;
    return index ? [{ id, index, location }] : [];
  });
  const warnings = checkContract({
    question: question.question,
    sources,
    ...pickContract(config, question),
  });
  return warnings.map((warning) => ({ ...warning, task: question.id }));
}

/** A line is listed once for a misstatement, however many questions reject it. */
function dropRepeats(warnings: TestWarning[]): TestWarning[] {
  const seen = new Set<string>();
  return warnings.filter(({ code, id, file, line }) => {
    const key = JSON.stringify([code, id, file, line]);
    return !code.startsWith("source-") || (!seen.has(key) && seen.add(key));
  });
}

/** A line that is only worth a look may well be right. */
const failsStrict = ({ code }: TestWarning): boolean => code !== "source-may-assert-misstatement";

/** Scores the examples, and checks each contract against local sources. No network, no key. */
export async function testProject({
  project,
  tasks,
  tags,
  strict = false,
}: TestOptions): Promise<TestReport> {
  const selected = selectTasks(project.config, "questions", tasks, tags);
  for (const task of [...selected, ...project.config.builds]) await loadChecks(project, task);
  const used = new Set(selected.flatMap(({ contexts }) => contexts));
  const contexts = Object.values(project.config.contexts).filter(({ id }) => used.has(id));
  const sources = await loadSources({ project, contexts, offline: true });
  const api = await loadApi(project);

  const questions = selected.map((spec) => ({
    id: spec.id,
    question: spec.question,
    examples: testExamples(project, spec, api),
  }));
  const warnings: TestWarning[] = [
    ...project.warnings.map((message) => ({ code: "config", message })),
    ...[...sources].flatMap(([source, { failure }]) =>
      failure ? [{ code: "source-unreadable", source, message: failure.message }] : [],
    ),
    ...(await addWording(
      project.config,
      dropRepeats(selected.flatMap((question) => findContractWarnings(project, question, sources))),
    )),
    ...(api ? findApiWarnings(api, sources) : []),
  ];
  const examplesBehave = questions.every(({ examples }) => examples.every(({ ok }) => ok));
  const report = {
    passed: examplesBehave && !(strict && warnings.some(failsStrict)),
    questions,
    warnings,
  };
  if (project.secrets.length + project.namedSecrets.length === 0) return report;
  return (await import("./redactor.ts")).createProjectRedactor(project).value(report);
}
