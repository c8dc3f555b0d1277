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

/** A JUnit XML document, with a last line feed. */
export function renderJunitSuites(name: string, suites: JunitSuite[]): string {
  const time = formatSeconds(suites.reduce((sum, { milliseconds = 0 }) => sum + milliseconds, 0));
  const attributes = { name, ...countResults(suites.flatMap(({ cases }) => cases)), time };
  const lines = writeElement("testsuites", attributes, suites.flatMap(writeSuite));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join("\n")}\n`;
}
