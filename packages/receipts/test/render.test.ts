import { marked } from "marked";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { gateOf, hasEvidence, renderReceipt, safeReceipt } from "../src/index.ts";
import { diffVerdicts } from "../src/internal.ts";
import { attempt, builds, errored, manyTasks, missed, questions, vetoed, yes } from "./fixtures.ts";

const FORMATS = ["terminal", "markdown", "json", "junit", "html"];
const one = (trials, more) => questions({ setup: { "api/handed": trials } }, more);
const withError = (more) =>
  questions({ setup: { "a/handed": [yes()], "b/handed": [errored()] } }, more);

test("errors stay out of counts, and a veto counts 0", () => {
  const receipt = questions({
    setup: { "a/handed": [yes(), vetoed(), errored()], "b/handed": [errored()] },
  });
  const [measured, failed] = receipt.questions[0].cells;
  expect(measured).toMatchObject({
    verdict: "PARTIAL",
    passedTrials: 1,
    totalTrials: 2,
    meanCoverage: 50,
  });
  expect(failed).toMatchObject({
    verdict: "NO",
    totalTrials: 0,
    error: "ANTHROPIC_API_KEY is not set.",
  });
  expect(receipt.summary).toEqual({ total: 2, yes: 0, partial: 1, no: 0, errors: 1, score: 50 });
  expect(receipt.scores[0].passHatK).toEqual({ k: 2, value: 0 });
});

test("an unknown cost is never zero, and a reused answer costs nothing", () => {
  expect(one([yes({ costUsd: 0.1 }), yes()]).usage.costUsd).toBeUndefined();
  expect(one([errored()]).usage.costUsd).toBeUndefined();
  const trials = [
    yes({ costUsd: 0.1 }),
    errored("500", { costUsd: 0.2 }),
    yes({ costUsd: 9, reusedFrom: "r" }),
  ];
  expect(one(trials).usage.costUsd).toBe(0.3);
});

test.each([
  ["passed", one([yes(), missed()], { threshold: 50 })],
  ["failed", one([yes(), missed()], { threshold: 51 })],
  ["none", withError()],
  ["none", questions({}, { status: "planned", threshold: 80 })],
  ["not-measured", withError({ threshold: 1 })],
  ["not-measured", one([errored()])],
  ["not-measured", one([yes()], { status: "partial" })],
  [
    "not-measured",
    builds({ retry: { "a/handed": [attempt("passed")] } }, { verifierProof: "failed" }),
  ],
])("gate %# is %s", (outcome, receipt) => {
  expect(gateOf(receipt).outcome).toBe(outcome);
});

test("a small passing run is a few lines", async () => {
  const tokens = { input: 1200, cacheRead: 0, cacheWrite: 0, output: 40 };
  expect(
    await renderReceipt({ receipt: one([yes({ tokens })], { threshold: 80 }) }),
  ).toBe(`Task: How do I setup?
  [api · handed] ✓ Well grounded 1/1

Tokens: 1,200 input, 40 output · Cost: unknown

Overall: 100 / 100 · threshold 80 · run passes
Every question met its checks.
`);
});

test.each(FORMATS)("%s gives each cause with its file and line", async (format) => {
  const text = await renderReceipt({ receipt: one([vetoed()]), format });
  expect(text).toContain("taught-by-source");
  expect(text).toMatch(/docs\/setup\.md(:|",\s+"line": )40/);
});

test.each(FORMATS)(
  "%s holds evidence only where verbose, and never an unknown field",
  async (format) => {
    const toolCalls = [{ name: "search", kind: "mcp", status: "ok", result: "PRIVATE call" }];
    const failed = attempt("failed", { diff: "PRIVATE diff" });
    failed.commands[0].stderr = "PRIVATE output";
    const cases = [
      [
        one([
          yes({ response: "PRIVATE answer", toolCalls }),
          errored("500", { detail: "PRIVATE detail" }),
        ]),
        3,
      ],
      [builds({ retry: { "a/handed": [failed] } }), 2],
      [one([yes({ transcript: "PRIVATE" })], { notes: "PRIVATE" })],
    ];
    for (const [receipt, exhibits] of cases) {
      expect(await renderReceipt({ receipt, format })).not.toContain("PRIVATE");
      expect([hasEvidence(receipt), hasEvidence(safeReceipt(receipt))]).toEqual([
        exhibits > 0,
        false,
      ]);
      const verbose = await renderReceipt({ receipt, format, verbose: true });
      if (exhibits) expect(verbose.match(/PRIVATE/g)).toHaveLength(exhibits);
      else if (format !== "json") expect(verbose).toContain("holds no evidence");
    }
  },
);

test("an error of many cells is spelled out once", async () => {
  const text = await renderReceipt({
    receipt: questions(manyTasks(4, () => ({ "api/handed": [errored()] }))),
  });
  expect(text.match(/ANTHROPIC_API_KEY/g)).toHaveLength(1);
  expect(text.match(/✗ Error/g)).toHaveLength(4);
});

test("whatever qualifies a result is marked", async () => {
  const otherMatcher = { matcher: "claim", verdict: "NO" };
  const trial = yes({
    stopReason: "max-tokens",
    provenanceUnknown: true,
    reusedFrom: "r1",
    otherMatcher,
  });
  const agents = [{ id: "api", provider: "keyword" }];
  const text = await renderReceipt({ receipt: one([trial], { status: "partial", agents }) });
  const marks = ["cut off", "provenance unknown", "reused from run r1", "partial", "not a model"];
  for (const mark of marks) expect(text).toContain(mark);
  expect(text).not.toContain("matchers differ");
});

test("a failed build names its command and the facts that its source lacks", async () => {
  const diagnosis = [{ id: "install", cause: "not-in-source", file: "README.md", line: 3 }];
  const receipt = builds(
    { retry: { "a/handed": [attempt("passed"), attempt("failed")] } },
    { diagnosis },
  );
  expect(await renderReceipt({ receipt })).toContain(`⚠ Partially built 1/2
      failToPass "retries" exited 1 (1 of 2 attempts)
      requires install: the source never states it; the nearest line is README.md:3`);
});

test("a rescored receipt shows the verdicts that moved", async () => {
  const after = one([yes(), missed()]);
  const rescored = { from: "r1", moved: diffVerdicts({ before: one([yes(), yes()]), after }) };
  const text = await renderReceipt({ receipt: { ...after, rescored } });
  expect(text).toContain("setup [api · handed] YES → PARTIAL (trial 2: YES → NO)");
});

test("Markdown keeps to its limit, and drops passing rows first", async () => {
  const receipt = questions(
    manyTasks(2000, (index) => ({ "api/handed": [index === 1999 ? vetoed() : yes()] })),
  );
  const text = await renderReceipt({ receipt, format: "markdown" });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(32_000);
  expect(text).toContain("t1999");
  expect(text).toMatch(/Left out to fit the size limit: [\d,]+ passing rows\./);
  for (const maxBytes of [0, 100, 900]) {
    expect(
      Buffer.byteLength(await renderReceipt({ receipt, format: "markdown", maxBytes })),
    ).toBeLessThan(maxBytes + 1);
  }
});

test("hostile text stays text", async () => {
  const hostile = '</details><img src=x> | ]]> [a](b) \u001b[2J\u0000\ud800 "\n::error::x\n```';
  const receipt = questions({
    [hostile]: { "a/handed": [vetoed({ response: hostile }), errored(hostile)] },
  });
  const render = (format) => renderReceipt({ receipt, format, verbose: true });
  expect(await render("terminal")).not.toContain("\u001b");
  expect(await render("terminal")).not.toMatch(/^\s*::/m);
  expect(marked.parse(await render("markdown"))).not.toMatch(/<img|<a /);
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name }) => elements.push(name));
  parser.write(await render("junit")).close();
  expect(elements).toEqual([
    "testsuites",
    "testsuite",
    "testcase",
    "failure",
    "system-out",
    "system-out",
  ]);
});

test("a partial run is no green JUnit suite", async () => {
  expect(
    await renderReceipt({ receipt: one([yes()], { status: "partial" }), format: "junit" }),
  ).toContain('errors="1"');
});

test("an interval that helps never reads as starting at zero", async () => {
  const lift = [{ context: "handed", tasks: 9, lift: 12, low: 0.3, high: 23.7, cannotTell: false }];
  expect(await renderReceipt({ receipt: { ...one([yes()]), lift } })).toMatch(
    /\+0\.3 to \+24 +9 +helps/,
  );
});
