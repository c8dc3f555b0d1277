import { describe, expect, test } from "vitest";
import { scoreAnswer } from "../src/index.ts";
import {
  checkExample,
  regexProblem,
  scoreBuildCell,
  scoreQuestionCell,
  scoreRun,
  scoreTrial,
} from "../src/internal.ts";

const facts = {
  install: { match: { allOf: ["acme"], anyOf: ["npm install", "npm i "] } },
  port: { match: { allOf: ["port 7000"] } },
  retry: { match: { regex: ["retries \\d+ times"] } },
};
const misstatements = { old: { match: { anyOf: ["acme-legacy"] } } };
const RIGHT = "Run NPM\r\n  install acme. It opens port 7000 and retries 3 times.";

describe("scoreAnswer", () => {
  test.each([
    [RIGHT, "YES", 100],
    ["npm install acme, port 7000", "PARTIAL", 67],
    ["acme", "NO", 0],
    [`${RIGHT} Or acme-legacy.`, "NO", 100],
    [" \n", "NO", 0],
  ])("%j is %s with coverage %d", (answer, verdict, coverage) => {
    expect(scoreAnswer({ answer, facts, misstatements })).toMatchObject({ verdict, coverage });
  });

  test("with nothing expected, an answer passes and a blank one fails", () => {
    expect(scoreAnswer({ answer: "It starts by itself.", misstatements })).toMatchObject({
      verdict: "YES",
      coverage: 100,
    });
    expect(scoreAnswer({ answer: "", misstatements })).toMatchObject({
      verdict: "NO",
      coverage: 0,
    });
  });

  test("spans point into the answer as written", () => {
    const answer = "İİ  opens\n\n PORT   7000 now";
    const span = scoreAnswer({ answer, facts: { port: facts.port } }).decisions[0].phrases[0].span;
    expect(answer.slice(span.start, span.end)).toBe("PORT   7000");
  });

  test("a space at the edge of a substring is part of it", () => {
    const short = { short: { match: { allOf: ["npm i "] } } };
    expect(scoreAnswer({ answer: "npm install acme", facts: short }).verdict).toBe("NO");
    expect(scoreAnswer({ answer: "npm i\tacme", facts: short }).verdict).toBe("YES");
  });

  test("a match may choose its own matcher", () => {
    const own = { old: { match: { anyOf: ["acme-legacy"], matcher: "substring" } } };
    expect(scoreAnswer({ answer: "Avoid acme-legacy.", misstatements: own }).verdict).toBe("NO");
    expect(scoreAnswer({ answer: "Avoid acme-legacy.", misstatements }).verdict).toBe("YES");
  });

  test("ids may be names from Object's prototype", () => {
    const odd = JSON.parse(
      '{"__proto__": {"match": {"allOf": ["a"]}}, "constructor": {"match": {"allOf": ["b"]}}}',
    );
    expect(scoreAnswer({ answer: "a", facts: odd })).toMatchObject({
      factsCovered: ["__proto__"],
      factsMissed: ["constructor"],
    });
  });

  test.each([
    [{}, "its match is empty"],
    [{ allOf: [" "] }, "empty string"],
    [{ allOf: "acme" }, "list of strings"],
    [{ allof: ["acme"] }, 'unknown key "allof"'],
    [{ regex: ["("] }, "missing closing )"],
    [{ allOf: ["a"], matcher: "fuzzy" }, '"fuzzy" is unknown'],
    [undefined, "it has no match"],
  ])("refuses the match %j", (match, message) => {
    const score = () => scoreAnswer({ answer: "a", facts: { broken: { match } } });
    expect(score).toThrow('the fact "broken"');
    expect(score).toThrow(message);
  });
});

describe("regex", () => {
  const holds = (answer, regex, matcher) =>
    scoreAnswer({ answer, facts: { f: { match: { regex } } }, matcher }).verdict === "YES";

  test("all patterns must match, with case unless (?i)", () => {
    expect(holds("Node 20", ["Node", "\\d+"])).toBe(true);
    expect(holds("Node", ["Node", "\\d+"])).toBe(false);
    expect(holds("Node", ["node"])).toBe(false);
    expect(holds("Node", ["(?i)node"])).toBe(true);
  });

  test("a pattern that would backtrack for ever ends", () => {
    expect(holds(`${"a".repeat(5000)}!`, ["^(a+)+$"])).toBe(false);
  });

  test("under claim, a denied match does not count", () => {
    expect(holds("Never use v1.2.", ["v1\\.\\d"], "claim")).toBe(false);
    expect(holds("😀 Never use v1.2. Use v1.4.", ["v1\\.\\d"], "claim")).toBe(true);
  });

  test("says what is not supported", () => {
    expect(regexProblem("a(?=b)")).toContain("look-ahead");
    expect(regexProblem("(a)\\1")).toContain("back-references");
    expect(regexProblem("a+")).toBeUndefined();
  });
});

describe("scoreTrial", () => {
  const trial = (options) =>
    scoreTrial({ answer: RIGHT, mode: "inject", facts, misstatements, ...options });
  const call = (kind, status) => ({ name: `${kind}_tool`, kind, status });

  test.each(["refusal", "max-turns"])(
    "%s is NO with no coverage, whatever was said",
    (stopReason) => {
      expect(trial({ stopReason })).toMatchObject({
        verdict: "NO",
        coverage: 0,
        veto: stopReason,
        factsCovered: [],
      });
    },
  );

  test("an answer that was cut off is scored and marked", () => {
    expect(trial({ stopReason: "max-tokens" })).toMatchObject({
      passed: true,
      reason: expect.stringContaining("cut off"),
    });
  });

  test("provenance needs a call of the context's kind that did not fail", () => {
    const without = trial({ mode: "mcp", toolCalls: [call("mcp", "failed"), call("web", "ok")] });
    expect(without).toMatchObject({
      verdict: "NO",
      veto: "no-provenance",
      coverage: 100,
      provenanceOk: false,
    });
    expect(trial({ mode: "web", toolCalls: [call("web", "unknown")] })).toMatchObject({
      passed: true,
      provenanceUnknown: true,
    });
    const proven = trial({ mode: "web", toolCalls: [call("web", "unknown"), call("web", "ok")] });
    expect(proven.provenanceUnknown).toBeUndefined();
    expect(proven.toolsUsed).toEqual(["web_tool"]);
  });

  test("a misstatement comes before provenance", () => {
    expect(trial({ mode: "web", answer: "acme-legacy" }).veto).toBe("misstatement");
  });
});

test("examples follow the rules of pickled test", () => {
  const ok = (expected, answer, contract) => checkExample({ answer, expected, ...contract }).ok;
  expect(ok("pass", RIGHT, { facts, misstatements })).toBe(true);
  expect(ok("pass", "port 7000", { facts })).toBe(false);
  expect(ok("fail", "port 7000", { facts })).toBe(true);
  expect(ok("fail", RIGHT, { facts })).toBe(false);
  expect(ok("fail", "port 7000", { facts, misstatements })).toBe(false);
  expect(ok("fail", "acme-legacy", { facts, misstatements })).toBe(true);
});

test("cells count a vetoed trial as 0 and leave errors out", () => {
  const trials = [
    { verdict: "YES", coverage: 100 },
    { verdict: "NO", coverage: 100 },
    { status: "error" },
  ];
  expect(scoreQuestionCell(trials)).toEqual({
    verdict: "PARTIAL",
    passedTrials: 1,
    totalTrials: 2,
    passRate: 50,
    meanCoverage: 50,
  });
  expect(scoreQuestionCell([{ verdict: "PARTIAL", coverage: 33 }])).toMatchObject({
    verdict: "PARTIAL",
    passRate: 0,
  });
  expect(scoreQuestionCell([{ status: "error" }])).toMatchObject({
    verdict: "NO",
    totalTrials: 0,
    meanCoverage: 0,
  });
  expect(scoreBuildCell({ passed: 2, total: 3 })).toEqual({ verdict: "PARTIAL", passRate: 67 });
  expect([scoreRun([100, 33]), scoreRun([])]).toEqual([67, 0]);
});
