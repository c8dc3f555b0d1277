import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreAnswer } from "../src/index.ts";

const decide = (answer, match) =>
  scoreAnswer({ answer, facts: { f: { match } }, matcher: "claim" }).decisions[0];
const SEEDED = { seed: 7, numRuns: 300 };

const rows = readFileSync(new URL("fixtures/answers.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
/** The rows that show the matcher's documented limits. */
const LIMITS = [
  "OAuth2",
  "PostgreSQL 14",
  "a call that lacks",
  "is a Node option",
  "rejects HTTP/1.0",
  "when I mentioned",
  "If you try `initSync()`",
  "purged for 30 days",
];

test.each([
  ["as written", (answer) => answer],
  ["with a BOM and CRLF", (answer) => `\uFEFF${answer.replaceAll("\n", "\r\n")}\r\n`],
  [
    "inside a longer answer",
    (answer) =>
      `# Answer\n\nI did not guess. Here it is.\n\n${answer}\n\n## More\n\nDo not hesitate to ask.`,
  ],
])("labelled answers are read rightly %s", (_, dress) => {
  const wrong = rows.filter(
    ({ answer, match, asserted }) => decide(dress(answer), match).holds !== asserted,
  );
  expect(
    wrong.map(({ answer }) => LIMITS.find((limit) => answer.includes(limit)) ?? answer),
  ).toEqual(LIMITS);
});

test.each([
  ["Run **npm** `install` now.", "npm install", "found", "npm** `install"],
  ["Run pnpm install.", "npm install", "inside-token", "npm install"],
  ["Run pnpm install. Never run npm install.", "npm install", "warned-against", "npm install"],
  ["It has no cache.", "cache", "denied", "cache"],
  ["😀 Caches were removed.", "cache", "old-way", "Caches"],
  ["I'm not sure whether it has a cache.", "cache", "doubted", "cache"],
  ["These days you don't need to set a cache.", "cache", "denied", "cache"],
  ["A cache is only planned.", "cache", "denied", "cache"],
  ["The cache is slow and has been deprecated.", "cache", "old-way", "cache"],
  ["The cache is lazy and must not be used before start-up.", "cache", "found", "cache"],
  ["Nothing here.", "cache", "absent", undefined],
])("%j gives %j the reason %s", (answer, phrase, reason, text) => {
  const [decision] = decide(answer, { allOf: [phrase] }).phrases;
  expect(decision.reason).toBe(reason);
  expect(decision.span && answer.slice(decision.span.start, decision.span.end)).toBe(text);
});

test.each([
  "## Usage",
  "```yaml",
  "- run: test",
  "a | b",
  "<br>",
  "<Provider>",
  "**/*.ts",
  "__init__",
  "check .",
  "examples/",
  "C:\\tools\\acme",
  "C++",
  "$HOME",
  "@acme/cli@latest",
  "--scope local -- acme mcp",
  "runs no agents",
  "not bundled",
  "50%",
  "?.",
  '""',
  "=>",
  "[tool.acme]",
  "a_b_",
  "_private",
  "it's",
  "x && y",
  "~/.acme",
  "#!/bin/sh",
])("the phrase %j is found where it stands as written", (phrase) => {
  for (const answer of [
    phrase,
    `See:\n\n${phrase}\n`,
    `\`\`\`\n${phrase}\n\`\`\``,
    `Write \`\` ${phrase} \`\` there.`,
  ]) {
    expect(decide(answer, { allOf: [phrase] }).holds, answer).toBe(true);
  }
});

const PIECES = [
  ..."*_`~|[]()<>\\#-.,:!?\"' \n\r\t’—é😀İ\uD800",
  "```",
  "not ",
  "acme",
  "old ",
  "&amp;",
  "1,000",
  "<b>",
  "](x)",
];
const noise = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 40 })
  .map((pieces) => pieces.join(""));

test("any text and phrase give a decision whose span lies in the text", () => {
  const phrases = fc
    .oneof(
      fc.constant("acme"),
      noise.map((text) => text.slice(0, 4)),
    )
    .filter((text) => text.trim() !== "");
  const property = fc.property(noise, phrases, (answer, phrase) => {
    const [{ span, found, reason }] = decide(answer, { allOf: [phrase] }).phrases;
    expect(found).toBe(reason === "found");
    expect(span === undefined).toBe(reason === "absent");
    if (span)
      expect(span.start >= 0 && span.start < span.end && span.end <= answer.length).toBe(true);
  });
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});

test("emphasis on any word changes nothing", () => {
  const marks = fc.array(fc.constantFrom("", "*", "**", "_", "***"), {
    minLength: 6,
    maxLength: 6,
  });
  const property = fc.property(marks, fc.constantFrom("always", "never"), (chosen, adverb) => {
    const words = ["You", "should", adverb, "run", "acme", "sync"].map(
      (word, at) => chosen[at] + word + chosen[at],
    );
    expect(decide(`${words.join(" ")}.`, { allOf: ["acme sync"] }).holds).toBe(adverb === "always");
  });
  fc.assert(property, SEEDED);
});

test("a plain statement counts whatever came before it", () => {
  const property = fc.property(noise, (text) => {
    expect(decide(`${text}\n\n# Next\n\nRun zeta sync.`, { allOf: ["zeta sync"] }).holds).toBe(
      true,
    );
  });
  fc.assert(property, SEEDED);
});
