import { describe, expect, test } from "vitest";
import { diagnoseTrial, indexSource } from "../src/internal.ts";

const linesOf = (file, text, ...allOf) =>
  indexSource([{ file, text }])
    .findMisstatement({ allOf })
    .stale.map(({ line }) => line);
const fence = (info, code) => `\`\`\`${info}\n${code}\n\`\`\`\n`;

describe.each([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("with %s", (_, end) => {
  test.each([
    [
      "titled fences",
      "a.md",
      fence('js title="Before"', "boot()") + fence('js title="After"', "open()"),
      5,
    ],
    ["a code group", "a.md", fence("js [Old]", "boot()") + fence("js [New]", "open()"), 5],
    ["diff comments", "a.md", fence("js", "boot() // [!code --]\nopen() // [!code ++]"), 3],
    [
      "tabs",
      "a.mdx",
      `<Tab title="Before">\n${fence("js", "boot()")}</Tab>\n<Tab title="After">\n${fence("js", "open()")}</Tab>`,
      8,
    ],
    [
      "an entry with a status",
      "a.md",
      "## `boot`\n\n**Deprecated.**\n\n## `open`\n\nRemoved files come back.",
      5,
    ],
    [
      "an entry in a section",
      "a.md",
      "## Deprecated options\n\n### `boot`\n\n## Options\n\n### `open`",
      7,
    ],
    ["a breaking change", "a.md", "- **Breaking:** remove `boot()`\n- Add `open()`", 2],
    [
      "a table",
      "a.md",
      "| Name | Notes |\n|---|---|\n| `boot` | Deprecated. |\n| `open` | Dead letter queue |",
      4,
    ],
    [
      "a list of pitfalls",
      "a.md",
      "## Common pitfalls\n\n- Calling `boot()`\n- Always call `open()` first.",
      4,
    ],
    ["a page on history", "a.md", "## History\n\nSave it with `open`.", 3],
    [
      "a doc comment",
      "a.ts",
      "/**\n * @deprecated Too slow.\n */\nboot(): void;\nopen(): void;",
      5,
    ],
  ])("%s teaches the new name and not the old", (_name, file, text, line) => {
    expect(linesOf(file, text.replaceAll("\n", end), "boot")).toEqual([]);
    expect(linesOf(file, text.replaceAll("\n", end), "open")).toEqual([line]);
  });
});

test.each([
  ["## Timeout\n\nYou can set it.\n\nThe default is 10 seconds.", 5],
  ["Set a timeout.\nIt waits 10 seconds.\nThen the timeout fires.", 2],
])("%j is blamed once, at the line to correct", (text, line) => {
  expect(linesOf("a.md", text, "timeout", "10 seconds")).toEqual([line]);
});

test.each([
  ["docs/v6Migration.md", []],
  ["docs/S3Storage.md", [1]],
])("a capital after a digit starts a word of the path %s", (file, lines) => {
  expect(linesOf(file, "Call `boot()` first.", "boot()")).toEqual(lines);
});

test("a command's words in a sentence are only to be checked, and a claim is still blamed", () => {
  const source = indexSource([
    { file: "a.md", text: "Run `acme project add`." },
    { file: "b.md", text: "Create an Acme project.\n\nCaching is off by default." },
  ]);
  expect(source.findMisstatement({ allOf: ["acme project"] })).toMatchObject({
    stale: [{ file: "a.md", line: 1 }],
    doubtful: [{ file: "b.md", line: 1 }],
  });
  expect(source.findMisstatement({ allOf: ["off by default"] }).stale).toEqual([
    { file: "b.md", line: 3 },
  ]);
});

test.each([
  ["- [Guard](/guard) checks a JWT\n- [Live](/live) opens a WebSocket", false],
  ["- [Guard](/guard) checks a JWT\n  on a WebSocket\n- [Live](/live) opens one", true],
  ["For a WebSocket:\n\n- [Guard](/guard) checks a JWT\n- [Log](/log) prints", true],
  ["- Sign a JWT\n- Send it over the WebSocket", true],
])("two entries of a list of links do not add up to a fact: %j", (text, isStated) => {
  const fact = { match: { allOf: ["JWT", "WebSocket"] } };
  expect(indexSource([{ file: "a.md", text }]).findFact(fact).isStated).toBe(isStated);
});

test("the nearest line shares whole words", () => {
  const source = indexSource([{ file: "a.md", text: "Import 130 reports.\nSet `serverPort`." }]);
  expect(
    source.findFact({ match: { allOf: ["port 30"] } }, { matcher: "claim" }).findNearest(),
  ).toEqual({ file: "a.md", line: 2 });
});

describe("a tool result", () => {
  const boot = { boot: { match: { allOf: ["boot"] } } };
  const diagnose = (result, source) =>
    diagnoseTrial({
      mode: "mcp",
      source,
      facts: boot,
      misstatements: boot,
      factsMissed: ["boot"],
      misstatementsHit: ["boot"],
      toolCalls: [
        { name: "search", kind: "mcp", status: "ok", arguments: { query: "boot" }, result },
      ],
    });

  test("is traced to the line that it shows", () => {
    const source = indexSource([
      { file: "a.md", text: "Tests call `boot` too." },
      { file: "b.md", text: "# Start\r\n\r\nCall `boot` first.\r\n" },
    ]);
    expect(diagnose(JSON.stringify({ text: "Call `boot` first." }), source)).toMatchObject([
      { cause: "not-used", file: "b.md", line: 3 },
      { cause: "taught-by-source", file: "b.md", line: 3 },
    ]);
  });

  test.each([
    ['{"query": "boot", "hits": []}', ["not-retrieved", "from-model"]],
    ['0 results for "boot"', ["not-retrieved", "from-model"]],
    ['1 result for "boot"\n\nCall boot first.', ["not-used", "taught-by-source"]],
  ])("teaches nothing by repeating the query: %j", (result, causes) => {
    expect(diagnose(result).map(({ cause }) => cause)).toEqual(causes);
  });
});

test("a marked word that the docs use all over is only to be checked, unless they teach it all over", () => {
  const listVerdicts = (filler) => {
    const pages = Array.from({ length: 12 }, (_, at) => ({ file: `p${at}.md`, text: filler }));
    const source = indexSource([...pages, { file: "a.md", text: fence("toml", "[project]") }]);
    const { stale, doubtful } = source.findMisstatement({ allOf: ["[project]"] });
    return [stale.length, doubtful.length];
  };
  expect(listVerdicts("Open your project.")).toEqual([0, 1]);
  expect(listVerdicts("Open your folder.")).toEqual([1, 0]);
  expect(listVerdicts(fence("toml", "[project]"))).toEqual([13, 0]);
});
