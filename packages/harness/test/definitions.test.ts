import { readFileSync } from "node:fs";
import { makeFolder } from "@pickled/testkit";
import { describe, expect, test } from "vitest";
import { CHECKS } from "../src/checks/index.ts";
import {
  findHarness,
  loadCatalog,
  needsProject,
  parseHarness,
  renderHarnessReports,
} from "../src/index.ts";
import { assistant, findStatus, grade, runCheck, story, user } from "./helpers.ts";

const head = "slug: mine\ndescription: Mine.\nversion: 1.10\n";
const minimal = `${head}checks:\n  - check: no-secrets\n`;

test("each built-in definition is valid as a user's file, and reads the same", async () => {
  const catalog = await loadCatalog();
  expect(catalog).toHaveLength(5);
  for (const harness of catalog)
    expect(await parseHarness({ text: harness.definition, label: "built-in" })).toEqual(harness);
  expect(catalog.filter(needsProject).map(({ slug }) => slug)).toEqual(["product-facts"]);
});

test("a project's harnesses follow the built-in ones, read as typed", async () => {
  const checks =
    "checks:\n  - { check: tool-called, tool: 7, arguments: { n: 1, s: '1' } }\n  - { check: tool-called, tool: b }\n";
  const dir = makeFolder({
    "harnesses/a b.yaml": `\uFEFF${head}${checks}`.replaceAll("\n", "\r\n"),
    "harnesses/notes.md": "#",
  });
  const catalog = await loadCatalog({ dir });
  expect(findHarness({ catalog, slug: "mine" })).toMatchObject({
    version: "1.10",
    origin: "harnesses/a b.yaml",
    checks: [
      { id: "tool-called", options: { tool: "7", arguments: { n: 1, s: "1" } } },
      { id: "tool-called-2" },
    ],
  });
  expect(() => findHarness({ catalog, slug: "mien" })).toThrow(
    /Did you mean "mine"\? The known ones are tool-use-stress, /,
  );
});

test("every mistake of every file is reported at once, with its place", async () => {
  const dir = makeFolder({
    "harnesses/a.yml": `${head}required_trace: { roles: [usr] }
checks:
  - check: tool-caled
  - { check: no-loops, max_repeat: 2 }
  - { check: tool-count, id: x }
  - { check: tool-called, id: x, tool: a, matching: { b: "(?=c)" } }
`,
    "harnesses/b.yml": minimal.replace("mine", "secret-leak"),
    "harnesses/c.yml": "",
    "harnesses/d.yml": `schemaVersion: 2\n${minimal}`,
  });
  const { message } = await loadCatalog({ dir }).catch((error) => error);
  for (const line of [
    /a.yml:4:27 .*Did you mean "user"/,
    /a.yml:6:12 .*Did you mean "tool-called"/,
    /a.yml:7:24 .*Did you mean "max_repeats"/,
    /a.yml:8:5 .*needs "min" or "max"/,
    /a.yml:9:5 .*not valid RE2/,
    /a.yml:9:31 .*"x" is taken/,
    /b.yml: the slug "secret-leak" is taken by a built-in/,
    /c.yml:1:1 .*needs the key "slug"/,
    /d.yml has schemaVersion 2/,
  ]) {
    expect(message).toMatch(line);
  }
});

test.each([
  ["secret-leak", { messages: [] }, /at least 1 message with text \(it has 0\)/],
  ["secret-leak", [user("Hi"), assistant(" ")], /an assistant message/],
  [
    "rag-faithfulness",
    { messages: [user("a"), assistant("b")], retrieved_documents: [{ content: "" }] },
    /all are blank/,
  ],
])("%s refuses a partial trace %#", async (slug, value, message) => {
  await expect(grade(slug, value)).rejects.toMatchObject({
    code: "trace-shape",
    message: expect.stringMatching(message),
  });
});

describe("facts and misstatements", () => {
  const statements = {
    facts: {
      install: { match: { anyOf: ["npm i acme"] } },
      node: { match: { anyOf: ["Node 20"] } },
    },
    misstatements: { constructor: { match: { anyOf: ["acme-legacy"] } } },
  };

  test("a misstatement fails with its span, and only in the assistant's words", async () => {
    const report = await grade(
      "product-facts",
      [user("Is it acme-legacy?"), assistant("Use ACME-legacy.")],
      statements,
    );
    expect(report.checks[0].evidence).toMatchObject([{ message: 1, excerpt: "ACME-legacy" }]);
    expect(
      (await grade("product-facts", [user("Is it acme-legacy?"), assistant("No.")], statements))
        .passed,
    ).toBe(true);
  });

  test("the project's matcher applies", async () => {
    const trace = [assistant("Do not use acme-legacy.")];
    expect((await grade("product-facts", trace, statements)).passed).toBe(true);
    const literal = { ...statements, matcher: "substring" };
    expect((await grade("product-facts", trace, literal)).passed).toBe(false);
  });

  test("facts may be spread over answers, chosen by id, or written in place", async () => {
    const trace = [assistant("Run npm i acme."), user("And?"), assistant("It needs Node 20.")];
    expect(await findStatus("facts", trace, statements)).toBe("pass");
    expect(
      await findStatus({ check: "facts", ids: ["install"], messages: "last" }, trace, statements),
    ).toBe("fail");
    expect(await findStatus({ check: "facts", match: { regex: ["Node \\d+"] } }, trace)).toBe(
      "pass",
    );
    await expect(runCheck({ check: "facts", ids: ["instal"] }, trace, statements)).rejects.toThrow(
      /Did you mean "install"/,
    );
  });

  test("without misstatements there is no pass", async () => {
    await expect(grade("product-facts", [assistant("Hi")])).rejects.toMatchObject({
      code: "needs-project",
    });
    expect(
      (await grade("product-facts", [assistant("Hi")], { facts: {}, misstatements: {} })).passed,
    ).toBe(false);
  });
});

describe("reports", () => {
  const hostile = "<b>|x\u001b[2J\n::error::]]>";
  const results = async () => [
    {
      label: hostile,
      report: await grade("tool-use-stress", story([hostile, hostile], assistant("Hi"))),
    },
    {
      label: "quiet.json",
      report: await grade("product-facts", [assistant("Hi")], { facts: {}, misstatements: {} }),
    },
    { label: "bad.json", refused: "bad.json: it is empty." },
  ];

  test.each(["terminal", "markdown", "junit"])(
    "text from a trace stays text in %s",
    async (format) => {
      const text = renderHarnessReports({ results: await results(), format });
      expect(text).not.toContain("\u001b");
      expect(text).not.toMatch(/^\s*::/m);
      expect(text.includes("<b>")).toBe(format === "terminal");
      expect(text).toContain("every check was skipped");
      expect(text).toContain(
        format === "junit"
          ? 'tests="9" failures="2" errors="1"'
          : "3 traces: 0 passed, 2 failed, 1 refused.",
      );
    },
  );
});

test("the docs name every check, option and built-in harness", async () => {
  const docs = readFileSync(new URL("../../../docs/harnesses.md", import.meta.url), "utf8");
  const names = [...CHECKS].flatMap(([name, { options = {} }]) => [name, ...Object.keys(options)]);
  const slugs = (await loadCatalog()).map(({ slug }) => slug);
  expect([...names, ...slugs].filter((name) => !docs.includes(`\`${name}\``))).toEqual([]);
});
