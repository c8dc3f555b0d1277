import { describe, expect, test } from "vitest";
import {
  checkContract,
  diagnoseRequirements,
  diagnoseTrial,
  indexSource,
  rankFixes,
} from "../src/internal.ts";

const GUIDE = [
  "\uFEFF# Acme",
  "",
  "Install with `npm install acme`.",
  "Don't use `acme-legacy`.",
  "",
  "Failed jobs are retried.",
  "",
  "Call `acme.boot()` first.",
].join("\r\n");
const source = indexSource([
  { file: "intro.md", text: "Welcome." },
  { file: "guide.md", text: GUIDE },
]);
const facts = {
  install: { match: { allOf: ["npm install acme"] } },
  retry: { statement: "A failed job gets three retries.", match: { allOf: ["three times"] } },
};
const misstatements = {
  legacy: { match: { anyOf: ["acme-legacy"] } },
  boot: { match: { anyOf: ["acme.boot"] } },
};

const diagnose = (options) =>
  diagnoseTrial({
    facts,
    misstatements,
    factsMissed: ["install", "retry"],
    misstatementsHit: ["legacy", "boot"],
    ...options,
  });
const causes = (options) => diagnose(options).map(({ cause }) => cause);
const call = (result, more) => ({ name: "search", kind: "mcp", status: "ok", result, ...more });

describe("diagnoseTrial", () => {
  test("an injected source is blamed by file and line, but not for what it warns against", () => {
    expect(diagnose({ mode: "inject", source })).toEqual([
      { id: "install", cause: "not-used", file: "guide.md", line: 3 },
      { id: "retry", cause: "not-in-source", file: "guide.md", line: 6 },
      { id: "legacy", cause: "from-model", file: "guide.md", line: 4 },
      { id: "boot", cause: "taught-by-source", file: "guide.md", line: 8 },
    ]);
  });

  test("memory, and a source that is not at hand", () => {
    expect(causes({ mode: "memory" })).toEqual([
      "not-known",
      "not-known",
      "from-model",
      "from-model",
    ]);
    expect(causes({ mode: "inject" })).toEqual(["unknown", "unknown", "unknown", "unknown"]);
  });

  test.each([
    ["plain", GUIDE],
    ["JSON", JSON.stringify({ hits: [{ text: GUIDE }] })],
    ["JSON in JSON", JSON.stringify([{ type: "text", text: JSON.stringify({ page: GUIDE }) }])],
    ["cut-off JSON", JSON.stringify({ page: GUIDE }).slice(0, -2)],
    [
      "numbered",
      GUIDE.split("\r\n")
        .map((line, at) => `  ${at + 1}\t${line}`)
        .join("\n"),
    ],
  ])("reads a %s tool result", (_, result) => {
    const diagnosis = diagnose({ mode: "mcp", toolCalls: [call("Nothing."), call(result)] });
    expect(diagnosis.map(({ cause }) => cause)).toEqual([
      "not-used",
      "not-retrieved",
      "from-model",
      "taught-by-source",
    ]);
    expect(diagnosis[0]).toMatchObject({ toolCall: 1, tool: "search" });
  });

  test("tells a gap in the source from a gap in retrieval", () => {
    expect(causes({ mode: "mcp", source, toolCalls: [call("Welcome.")] })).toEqual([
      "not-retrieved",
      "not-in-source",
      "from-model",
      "from-model",
    ]);
  });

  test.each([[call(undefined)], [call("Titles only", { resultIsPartial: true })]])(
    "never guesses at hidden evidence",
    (hidden) => {
      expect(causes({ mode: "mcp", toolCalls: [hidden] })).toEqual([
        "unknown",
        "unknown",
        "unknown",
        "unknown",
      ]);
    },
  );
});

test("a source file is read as code", () => {
  const code = indexSource([
    { file: "a.ts", text: "// Never call boot() here.\nif (!ready) stop();\n\nboot();" },
  ]);
  expect(code.findMisstatement({ allOf: ["boot()"] }).doubtful).toEqual([
    { file: "a.ts", line: 4 },
  ]);
});

test("a build lists the required facts that its source lacks", () => {
  expect(diagnoseRequirements({ source, facts })).toMatchObject([
    { id: "retry", cause: "not-in-source" },
  ]);
});

test("fixes are ordered by cells, each counted once", () => {
  const gap = { id: "retry", cause: "not-in-source" };
  const fixes = rankFixes([
    {
      source: "docs",
      diagnosis: [{ id: "install", cause: "not-used" }, { id: "install", cause: "not-used" }, gap],
    },
    { source: "docs", diagnosis: [gap, { id: "x", cause: "unknown" }] },
    {
      source: null,
      diagnosis: [
        { id: "retry", cause: "not-known" },
        { id: "legacy", cause: "from-model" },
      ],
    },
  ]);
  expect(fixes.map(({ id, cells }) => [id, cells.length])).toEqual([
    ["retry", 2],
    ["install", 1],
  ]);
});

describe("checkContract", () => {
  test("warns of the source and the question", () => {
    const warnings = checkContract({
      question: "Is it npm install acme?",
      facts,
      misstatements,
      sources: [{ id: "docs", index: source }],
    });
    expect(warnings.map(({ code, id, line }) => [code, id, line])).toEqual([
      ["fact-not-in-source", "retry", expect.any(Number)],
      ["source-asserts-misstatement", "boot", 8],
      ["question-gives-answer", "install", undefined],
    ]);
  });

  test("warns of a fact that trips a misstatement, under the matcher in use", () => {
    const contract = {
      question: "How?",
      facts: { install: { match: { allOf: ["pnpm install"] } } },
      misstatements: { npm: { match: { anyOf: ["npm install"] } } },
    };
    expect(checkContract({ ...contract, matcher: "substring" })).toMatchObject([
      { code: "fact-trips-misstatement", id: "install" },
    ]);
    expect(checkContract(contract)).toEqual([]);
  });
});
