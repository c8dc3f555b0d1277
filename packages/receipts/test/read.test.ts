import { join } from "node:path";
import { InputError } from "@pickled/system";
import { makeFolder } from "@pickled/testkit";
import { Ajv } from "ajv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import schema from "../schema.json" with { type: "json" };
import { compareReceipts, readReceipt, renderReceipt } from "../src/index.ts";
import {
  attempt,
  builds,
  earlierReceipt,
  errored,
  missed,
  questions,
  vetoed,
  yes,
} from "./fixtures.ts";

const readText = (text) =>
  readReceipt({ path: join(makeFolder({ "a receipt.json": text }), "a receipt.json") });
const read = (value) => readText(JSON.stringify(value));
const FORMATS = ["terminal", "markdown", "json", "junit", "html"];

const current = () => {
  const trials = {
    "api/blind": [missed(), errored()],
    "api/handed": [vetoed(), yes({ response: "café" })],
  };
  const receipt = questions({ setup: trials }, { threshold: 80 });
  return { ...receipt, comparison: compareReceipts({ baseline: receipt, current: receipt }) };
};

test("what Pickled writes fits the schema, and reads back the same", async () => {
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  for (const receipt of [
    current(),
    builds({ retry: { "coder/handed": [attempt("failed"), attempt("error")] } }),
  ]) {
    for (const verbose of [false, true]) {
      const json = await renderReceipt({ receipt, format: "json", verbose });
      expect(validate(JSON.parse(json)), JSON.stringify(validate.errors)).toBe(true);
      expect(await readText(json)).toEqual(JSON.parse(json));
    }
  }
});

test("a BOM, CRLF and unknown fields change nothing", async () => {
  const receipt = current();
  const saved = `\ufeff${JSON.stringify({ ...receipt, later: { a: 1 } }, null, 2).replaceAll("\n", "\r\n")}`;
  expect(await renderReceipt({ receipt: await readText(saved), format: "json" })).toBe(
    await renderReceipt({ receipt, format: "json" }),
  );
});

describe("an earlier Pickled's receipt", () => {
  test("keeps its names and figures, and shows its evidence only where verbose", async () => {
    const { sources, ...old } = earlierReceipt();
    const receipt = await read(earlierReceipt());
    expect(
      JSON.parse(await renderReceipt({ receipt, format: "json", verbose: true })),
    ).toMatchObject({
      ...old,
      sources,
    });
    const safe = JSON.parse(await renderReceipt({ receipt, format: "json" }));
    expect(safe).toMatchObject({ receiptVersion: 1, status: "complete", summary: old.summary });
    expect(safe.sources).toEqual([{ id: "readme", kind: "file", location: "./README.md" }]);
    for (const format of FORMATS) {
      expect(await renderReceipt({ receipt, format })).not.toContain("PRIVATE");
      expect(await renderReceipt({ receipt, format, verbose: true })).toContain("PRIVATE: run");
    }
  });

  test.each([
    [["readme"]],
    [[{ name: "readme", text: "PRIVATE", bytes: "12" }]],
    [[{ id: "readme", source: "PRIVATE words of the source" }]],
    [[{ id: "readme", source: { path: "a" }, content: "" }]],
    [{ readme: { path: "README.md" } }],
  ])("opens with the sources %j", async (sources) => {
    const receipt = await read({ ...earlierReceipt(), sources, threshold: null });
    expect(receipt.sources.map(({ id }) => id)).toEqual(["readme"]);
    expect(await renderReceipt({ receipt, format: "json" })).not.toContain("PRIVATE");
  });

  test("is a plan where it lists planned cells and holds no results", async () => {
    const old = earlierReceipt();
    const cells = [{ task: "setup", agent: "api", context: "handed", trials: 2 }];
    const receipt = await read({ ...old, questions: [], plan: { ...old.plan, cells } });
    expect(await renderReceipt({ receipt })).toContain("[api · handed] 2 trials");
  });
});

test.each([
  ["", "it is empty"],
  ['{\n"kind": "questions",\n"a" 1', "not valid JSON at line 3, and may be cut short"],
  ["[]", "no JSON object"],
  ['{"name":"package"}', 'it has no "kind"'],
  ['{"receiptVersion":2}', "receiptVersion 2, and this Pickled reads up to 1"],
  [`{"a":${"[".repeat(600)}${"]".repeat(600)}}`, "nested more than 500"],
  [
    JSON.stringify(earlierReceipt()).replace('"YES"', '"MAYBE"'),
    "questions[0].cells[0].verdict must be one of YES",
  ],
  [JSON.stringify({ ...earlierReceipt(), questions: undefined }), 'it has no "questions"'],
])("refusal %# names the file and the fault", async (text, fault) => {
  const error = await readText(text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain("a receipt.json");
  expect(error.message).toContain(fault);
});

test("a receipt with any one value changed is refused, or else renders in every format", async () => {
  const pathsOf = (value) =>
    value && typeof value === "object"
      ? Object.keys(value).flatMap((key) => [
          [key],
          ...pathsOf(value[key]).map((path) => [key, ...path]),
        ])
      : [];
  const originals = [
    current(),
    earlierReceipt(),
    builds({ retry: { "coder/handed": [attempt("failed")] } }),
  ];
  const sites = originals.flatMap((original) =>
    pathsOf(original).map((path) => ({ original, path })),
  );
  const values = fc.constantFrom(undefined, null, -1, 0, "x", [], {}, [null], true);
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...sites), values, async ({ original, path }, value) => {
      const edited = JSON.parse(JSON.stringify(original));
      path.slice(0, -1).reduce((parent, key) => parent[key], edited)[path.at(-1)] = value;
      const receipt = await read(edited).catch(
        (error) => void expect(error).toBeInstanceOf(InputError),
      );
      if (!receipt) return;
      for (const format of FORMATS)
        expect(await renderReceipt({ receipt, format, verbose: true })).toMatch(/\n$/);
      expect(compareReceipts({ baseline: receipt, current: receipt }).worse).toEqual([]);
    }),
    { seed: 6, numRuns: 600 },
  );
});
