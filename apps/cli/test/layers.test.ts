import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const packages = fileURLToPath(new URL("../../../packages", import.meta.url));

/** A package imports only from the rows below its own. */
const ROWS = [
  ["mcp"],
  ["runner", "hub"],
  ["harness", "audit"],
  ["providers", "workspace", "receipts"],
  ["config", "api", "trace"],
  ["scoring", "system"],
];

function listImports(name) {
  const source = join(packages, name, "src");
  const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const text = files.map((file) => readFileSync(join(source, file), "utf8")).join("\n");
  return [
    ...new Set(
      [...text.matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, specifier]) => specifier),
    ),
  ];
}

test("every package has its row", () => {
  expect(readdirSync(packages).sort()).toEqual([...ROWS.flat(), "testkit"].sort());
});

test.each(ROWS.flatMap((row, index) => row.map((name) => [name, ROWS.slice(index + 1).flat()])))(
  "%s imports only downwards",
  (name, below) => {
    const siblings = listImports(name).flatMap(
      (specifier) => /^@pickled\/([^/]+)/.exec(specifier)?.[1] ?? [],
    );
    expect(siblings.filter((sibling) => !below.includes(sibling))).toEqual([]);
  },
);

test("scoring uses no Node built-in", () => {
  expect(listImports("scoring").filter((specifier) => specifier.startsWith("node:"))).toEqual([]);
});
