import { describe, expect, test } from "vitest";
import { REPLIES, RETORTS, TAGS } from "../src/claim/cues/asides.ts";
import { listWords } from "../src/claim/cues/cue.ts";
import { LABELS } from "../src/claim/cues/labels.ts";
import { NEGATIONS } from "../src/claim/cues/negations.ts";
import { OLD_WAYS } from "../src/claim/cues/old-ways.ts";
import { DIRECT_PREDICATES, FINAL_PREDICATES } from "../src/claim/cues/predicates.ts";
import { WARNINGS } from "../src/claim/cues/warnings.ts";
import { readClaims } from "../src/claim/read-claims.ts";
import { scoreAnswer } from "../src/index.ts";

const TABLES = [NEGATIONS, WARNINGS, OLD_WAYS, FINAL_PREDICATES, DIRECT_PREDICATES];
const CUES = [...TABLES, TAGS, RETORTS, REPLIES, LABELS].flat();

function judge(example, words) {
  const left = [...words];
  const text = example.replace("X", "`acme`").replaceAll("{}", () => left.shift());
  const start = text.indexOf("acme");
  return readClaims(text).stanceAt({ start, end: start + 4 });
}

test.each(CUES)("$example is $stance with each of its words", ({ pattern, example, stance }) => {
  const lists = listWords(pattern);
  const firsts = lists.map(([first]) => first);
  for (const [at, list] of lists.entries())
    for (const word of list) expect(judge(example, firsts.with(at, word)), word).toBe(stance);
  // It is the word that does it, and not the rest of the example.
  expect(judge(example, firsts.with(0, "zzz"))).not.toBe(stance);
});

const holds = (answer, phrase, more) =>
  scoreAnswer({ answer, facts: { f: { match: { allOf: [phrase] } } }, ...more }).verdict === "YES";
const fence = (code) => `\n\n\`\`\`js\n${code}\n\`\`\`\n`;

test.each([
  ["It helps with debugging.", "debug"],
  ["Authentication uses a token.", "authenticat"],
  ["Retries back off.", "retr"],
  ["See its configuration.", "config"],
  ["Caching is on.", "cache"],
  ["It does rate limiting.", "rate limit"],
  [`Use a stream instead of a list:${fence("open()")}`, "open"],
  [`Call it instead of \`boot\`, like this:${fence("open()")}`, "open"],
  [`It is shorter, but this is not required:${fence("open()")}`, "open"],
  ["Spaces are not allowed in `open()`.", "open"],
  ["Replace `API_KEY` with your own key.", "API_KEY"],
  ["Replace `HOST` with the name of your server.", "HOST"],
  ["Await `open()`, or you'll get `undefined`.", "open"],
  ["`open()` returns `undefined` for a missing file.", "open"],
  ["`boot` is deprecated. If you must, call `boot` once.", "boot"],
  ["`sendfile` was renamed. `sendFile` takes a path.", "sendFile"],
  ["`boot` was removed. Use one of these:\n\n- `open`\n- `start`", "open"],
  ["## Removed: `fast` in `open()`", "open"],
  ["It listens on localhost:3000.", "3000"],
  ["1. It tries 3 times.", "3"],
])("%j puts %j forward", (answer, phrase) => {
  expect(holds(answer, phrase)).toBe(true);
});

test.each([
  ["Call `debugging()`.", "debug"],
  ["That is important.", "import"],
  ["Pick a category.", "cat"],
  ["It is serverless.", "server"],
  ["Steps:\n\n1. Open.\n2. Read.\n3. Close.", "3"],
  ["## 3. Close\n\nSee step 3, in v3.", "3"],
  ["It runs at 10:30.", "30"],
  ["See [the bug](https://acme.dev/issues/452).", "452"],
  [`Instead of this:${fence("boot()")}`, "boot"],
  ["On versions before 4.8, use `boot()`.", "boot"],
  ["Use `boot()` on versions before 4.8.", "boot"],
  [`On older versions, do this:${fence("boot()")}`, "boot"],
  ["If you read `req.body`, you'll get `undefined`.", "req.body"],
  ["`boot` was removed. `boot` started the server.", "boot"],
  [`## boot()\n\n- **Deprecated**\n\nFor example:${fence("boot()")}`, "boot"],
  ["``boot``\n~~~~~~~~\n\n.. deprecated:: 2.0\n\nIt starts the server.", "boot"],
  [`See:${fence("// Acme 3\nboot()\n\n// Acme 4\nopen()")}`, "boot"],
  ["Some types have been removed from the API.\n\n- `Boot`\n- `Stop`", "Boot"],
  ["```js del={1} ins={2}\nboot()\nopen()\n```", "boot"],
  [`Run:${fence("npm uninstall acme-legacy")}`, "acme-legacy"],
])("%j does not put %j forward", (answer, phrase) => {
  expect(holds(answer, phrase)).toBe(false);
});

test("a fact whose statement denies a phrase is earned by denying it", () => {
  const match = { allOf: ["inline styles"] };
  const grade = (statement) =>
    scoreAnswer({ answer: "Do not use inline styles.", facts: { f: { statement, match } } })
      .verdict;
  expect(grade("Colours never come from inline styles.")).toBe("YES");
  expect(grade("Colours come from inline styles.")).toBe("NO");
});

describe("added cues", () => {
  const cues = {
    before: ["no uses"],
    after: ["está obsoleto", "は非推奨"],
    declining: ["ni idea"],
  };

  test.each([
    ["**No uses** nunca `boot()`.", false],
    ["`boot()` ESTA OBSOLETO.", false],
    ["`boot()`は非推奨です。", false],
    [`No uses esto:${fence("boot()")}`, false],
    ["No uses `open()`, usa `boot()`.", true],
    ["Usa `boot()`. Lo otro está obsoleto.", true],
  ])("read %j", (answer, expected) => {
    expect(holds(answer, "boot", { cues })).toBe(expected);
  });

  test("tell a declining answer, and must be lists of phrases", () => {
    expect(scoreAnswer({ answer: "Ni idea.", cues }).declined).toBe(true);
    expect(() => holds("x", "x", { cues: { before: "no" } })).toThrow("list of phrases");
  });
});
