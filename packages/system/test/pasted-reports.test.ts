import { expect, test } from "vitest";
import { isPickledText } from "../src/own-output.ts";
import { blankReports } from "../src/pasted-reports.ts";

test.each([
  "## Against the baseline: regression\n\nOne cell is worse.\n\n### Lost facts\n\n- kiln warm",
  '{\n  "receiptVersion": 1,\n  "kind": "questions",\n  "facts": "kiln warm"\n}',
  "  ✗ pass example 1: kiln warm\n\nDetails\n  lacks kiln warm",
])("only the lines of %j leave a page", (report) => {
  const wrap = (text) => `# Guide\n\nBefore.\n\n${text}\n\n## Next\n\nAfter.\n`;
  expect(blankReports(wrap(report), () => [])).toBe(wrap(report.replace(/.+/g, "")));
});

test("a page of nothing but quotation marks is read whole", () => {
  const page = ">".repeat(4_000_000);
  expect(blankReports(page, () => []) === page).toBe(true);
});

test("a config is never cut down to a page", () => {
  const config = "# Ours\nschemaVersion: 2\nproduct: {}\nagents: {}\n\nfacts: {}\n";
  expect(blankReports(config, () => [])).toBe(config);
});

test("a receipt is known after npm's own lines, but not in a code block", () => {
  const receipt = '{\n  "receiptVersion": 1,\n  "kind": "questions"\n}\n';
  expect(isPickledText(`\n> app@1.0.0 check\n> pickled check --json\n\n${receipt}`)).toBe(true);
  expect(isPickledText(`# Receipts\n\n\`\`\`json\n${receipt}\`\`\`\n`)).toBe(false);
});

test.each(["2026-01-02T07:00:00.1234567Z ", "docs:check: ", "app-1  | "])(
  "a report is known in a log whose lines start with %j",
  (prefix) => {
    const prefixed = (text) => text.replace(/^/gm, prefix);
    expect(isPickledText(prefixed("Task: How?\n\nOverall: 0 / 100"))).toBe(true);
    expect(isPickledText(`Our scores\n\n${prefixed("Overall: 90 / 100")}`)).toBe(false);
  },
);
