import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../../..");
const page = readFileSync(join(root, "docs/library.md"), "utf8");
const rows = [...page.matchAll(/^\| \[`@pickled\/(\w+)(\/\w+)?`\].*\| (.+) \|$/gm)];

test("every public package is on the page", () => {
  const packages = readdirSync(join(root, "packages")).filter((name) => name !== "testkit");
  expect(new Set(rows.map(([, name]) => name))).toEqual(new Set(packages));
});

test.each(rows.map((row) => row.slice(1)))(
  "@pickled/%s exports the names that the page promises",
  async (name, entry = "", names) => {
    const exported = await import(join(root, `packages/${name}/src${entry}/index.ts`));
    expect(Object.keys(exported)).toEqual(expect.arrayContaining(names.match(/\w+/g)));
  },
);
