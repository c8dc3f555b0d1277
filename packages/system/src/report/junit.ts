import { escapeXml, oneLine } from "../escape.ts";

export interface JunitCase {
  classname: string;
  name: string;
  milliseconds?: number;
  /** A case without one has passed. */
  problem?: { element: "failure" | "error" | "skipped"; message: string; text?: string };
  output?: string;
}

export interface JunitSuite {
  name: string;
  cases: JunitCase[];
  milliseconds?: number;
  output?: string;
}

type Attributes = Record<string, string | number>;

function openTag(name: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escapeXml(oneLine(String(value)))}"`,
  );
  return `<${name}${pairs.join("")}`;
}

function writeElement(name: string, attributes: Attributes, children: string[]): string[] {
  const tag = openTag(name, attributes);
  if (children.length === 0) return [`${tag}/>`];
  return [`${tag}>`, ...children.map((child) => `  ${child}`), `</${name}>`];
}

const writeText = (name: string, attributes: Attributes, text = ""): string =>
  `${openTag(name, attributes)}>${escapeXml(text)}</${name}>`;
const writeOutput = (text?: string): string[] => (text ? [writeText("system-out", {}, text)] : []);
const formatSeconds = (milliseconds = 0): string => (milliseconds / 1000).toFixed(3);
const count = (cases: JunitCase[], element: string): number =>
  cases.filter(({ problem }) => problem?.element === element).length;

function countResults(cases: JunitCase[]): Attributes {
  return { tests: cases.length, failures: count(cases, "failure"), errors: count(cases, "error") };
}

function writeCase({ classname, name, milliseconds, problem, output }: JunitCase): string[] {
  return writeElement("testcase", { classname, name, time: formatSeconds(milliseconds) }, [
    ...(problem ? [writeText(problem.element, { message: problem.message }, problem.text)] : []),
    ...writeOutput(output),
  ]);
}

function writeSuite({ name, cases, milliseconds, output }: JunitSuite): string[] {
  const skipped = count(cases, "skipped");
  const attributes = { name, ...countResults(cases), skipped, time: formatSeconds(milliseconds) };
  return writeElement("testsuite", attributes, [
    ...cases.flatMap(writeCase),
    ...writeOutput(output),
  ]);
}

/** A JUnit XML document, in parts of whole lines. The suites are gone through twice. */
export function* renderJunitParts(
  name: string,
  list: () => Iterable<JunitSuite>,
): Generator<string> {
  const totals = { tests: 0, failures: 0, errors: 0 };
  let [time, isEmpty] = [0, true];
  for (const { cases, milliseconds = 0 } of list()) {
    totals.tests += cases.length;
    totals.failures += count(cases, "failure");
    totals.errors += count(cases, "error");
    time += milliseconds;
    isEmpty = false;
  }
  const tag = openTag("testsuites", { name, ...totals, time: formatSeconds(time) });
  yield `<?xml version="1.0" encoding="UTF-8"?>\n${tag}${isEmpty ? "/" : ""}>\n`;
  for (const suite of list()) yield `  ${writeSuite(suite).join("\n  ")}\n`;
  if (!isEmpty) yield "</testsuites>\n";
}

/** A JUnit XML document, with a last line feed. */
export function renderJunitSuites(name: string, suites: JunitSuite[]): string {
  return [...renderJunitParts(name, () => suites)].join("");
}
