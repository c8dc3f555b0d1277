import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { parseYaml } from "../src/internal.ts";
import { load, refusal, SMALL } from "./helpers.ts";

test.each([
  ["a BOM", `\uFEFF${SMALL}`],
  ["CRLF", SMALL.replaceAll("\n", "\r\n")],
  ["document markers", `---\n${SMALL}...\n`],
  ["a trailing ---", `${SMALL}---\n`],
  ["stray spaces", SMALL.replace(/([}\]2])\n/g, "$1  \t\n")],
])("a file with %s reads as a clean one", async (_name, text) => {
  expect((await load(text)).config).toEqual((await load(SMALL)).config);
});

test("unquoted numbers and booleans are phrases as typed", async () => {
  const { config } = await load(
    SMALL.replace("[kiln]", "[1.10, 8080, 007, 1e3, 0x1F, True, no, 2024-01-02]"),
  );
  expect(config.facts.install.match.allOf).toEqual([
    "1.10",
    "8080",
    "007",
    "1e3",
    "0x1F",
    "True",
    "no",
    "2024-01-02",
  ]);
});

test("anchors and merge keys work, and a mistake in them points at the anchor", async () => {
  const shared = "x-cells: &cells\n  agents: [search]\n  contexts: [blind]\n  trials: 2\n";
  const text = `${shared}${SMALL}  - { <<: [*cells], id: two, question: Why?, trials: 3, expects: [install] }\n`;
  expect((await load(text)).config.questions[1]).toMatchObject({ agents: ["search"], trials: 3 });
  expect(await refusal(text.replace("[search]", "[serch]"))).toMatch(
    /^pickled\.yml:2:12 {2}question "two"/,
  );
});

const bomb = Array.from(
  { length: 12 },
  (_, n) => `k${n}: &k${n} [${Array(9).fill(n ? `*k${n - 1}` : "x")}]`,
).join("\n");
const chain = Array.from(
  { length: 99 },
  (_, n) => `k${n}: &k${n} [${n ? `*k${n - 1}` : "x"}]`,
).join("\n");

test.each([
  [
    "duplicate keys",
    "a: 1\nb: { c: 1, c: 2 }\na: 2\n",
    /:2:12 {2}duplicate key "c".*\n.*:3:1 {2}duplicate key "a".*line 1/,
  ],
  ["a null phrase", SMALL.replace("[kiln]", "[null]"), /:8:53 .*quotes/],
  ["a comma in braces", SMALL.replace("Installs.", "Installs, from npm"), /:8:\d+ .*holds a comma/],
  [
    "a variable in braces",
    "a: { url: ${SITE} }\n",
    /:1:\d+ .*put quotes around a value that holds \$/,
  ],
  ["a colon in a question", "a: Why this: that?\n", /:1:\d+ .*holds ": "/],
  ["a backslash in double quotes", 'a: ["\\d+"]\n', /:1:\d+ .*single quotes/],
  ["tabs", "a:\n\tb: 1\n", /:2:\d+ .*not tabs/],
  ["no-break spaces", SMALL.replace("  search", "\u00a0\u00a0search"), /:4:1 .*no-break/],
  ["a no-break space after a key", SMALL.replace(": 2", ":\u00a02"), /Line 1 has a no-break space/],
  ["a Markdown fence", `\`\`\`yaml\n${SMALL}`, /:1:1 .*code fence/],
  ["two documents", `${SMALL}---\n${SMALL}`, /:18:1 .*second document/],
  ["nothing in it", "# soon\n", /:1:1 .*empty/],
  ["an alias bomb", bomb, /limit of 1,000,000 values/],
  ["a long text aliased often", `a: &a ${"x".repeat(1e6)}\nb: [${Array(40).fill("*a")}]`, /32 MiB/],
  ["an alias loop", "a: &a [*a]", /:1:8 .*inside the value/],
  ["deep brackets", "[".repeat(1e5), /64 levels/],
  ["a deep chain of aliases", chain, /64 levels/],
  ["too many bytes", "#".repeat(9 * 2 ** 20), /limit of 8 MiB/],
])("a file with %s is refused with the cause", async (_name, text, expected) => {
  expect(await refusal(text)).toMatch(expected);
});

test("a UTF-16 file is refused by name", async () => {
  expect(
    await refusal("", { files: { "pickled.yml": Buffer.from(`\uFEFF${SMALL}`, "utf16le") } }),
  ).toContain("UTF-16");
});

test("every key is located at its own text, in block and flow style", () => {
  const key = fc.stringMatching(/^k[a-z]{1,5}$/);
  const data = fc.dictionary(key, fc.array(fc.dictionary(key, fc.string())));
  const property = fc.property(data, fc.integer({ min: -1, max: 2 }), (value, flowLevel) => {
    const text = dump(value, { flowLevel });
    const document = parseYaml({ text, label: "f" });
    for (const [outer, list] of Object.entries(value)) {
      for (const [index, item] of list.entries()) {
        for (const inner of Object.keys(item)) {
          const { line, column } = document.locate([outer, index, inner], "key");
          expect(text.split("\n")[line - 1].startsWith(`${inner}:`, column - 1)).toBe(true);
        }
      }
    }
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});
