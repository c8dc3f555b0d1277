import { SaxesParser } from "saxes";
import type { TestResult } from "./test-run.ts";

/**
 * The tests of a JUnit XML report. One that is cut off or malformed gives those before the fault.
 */
export function readJunit(xml: string): TestResult[] {
  const tests: TestResult[] = [];
  const parser = new SaxesParser();
  let open: TestResult | undefined;
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "testcase") {
      const names = [attributes.classname ?? "", attributes.name ?? ""].filter(Boolean);
      const isSkipped = /^(notrun|skipped|disabled)$/.test(attributes.status ?? "");
      open = {
        names,
        file: attributes.file?.replace(/^\.\//, ""),
        status: isSkipped ? "skipped" : "passed",
      };
    } else if (open && (name === "failure" || name === "error")) open.status = "failed";
    else if (open && name === "skipped") open.status = "skipped";
  });
  parser.on("closetag", ({ name }) => {
    if (name !== "testcase" || !open) return;
    tests.push(open);
    open = undefined;
  });
  // Runners put colour codes and other characters that XML forbids into their messages.
  parser.on("error", () => undefined);
  parser.write(xml).close();
  return tests;
}
