import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../../..");

/** Each source file, and the files that it imports, for their types too. */
function mapImports() {
  const folders = ["apps", "packages"].flatMap((top) =>
    readdirSync(join(root, top)).map((name) => join(root, top, name, "src")),
  );
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).flatMap((name) =>
      name.endsWith(".ts") ? join(folder, name) : [],
    ),
  );
  const listImports = (file) =>
    [...readFileSync(file, "utf8").matchAll(/(?:from |import\(\s*)"(\.[^"]+)"/g)].map(([, path]) =>
      join(dirname(file), path),
    );
  return new Map(files.map((file) => [file, listImports(file)]));
}

test("no files import each other in a circle", () => {
  const imports = mapImports();
  const done = new Set();
  const circles = [];
  function visit(file, path) {
    if (path.includes(file))
      circles.push(
        path
          .slice(path.indexOf(file))
          .map((one) => relative(root, one))
          .join(" → "),
      );
    else if (!done.has(file)) {
      for (const next of imports.get(file) ?? []) visit(next, [...path, file]);
      done.add(file);
    }
  }
  for (const file of imports.keys()) visit(file, []);
  expect(done.size).toBeGreaterThan(100);
  expect(circles).toEqual([]);
});
