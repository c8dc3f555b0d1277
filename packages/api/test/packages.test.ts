import { openApi } from "@pickled/api";
import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { fence, installed, openAcme } from "./acme.ts";

async function listNames(files, packages, code) {
  const api = await openApi({ dir: makeFolder(files), packages });
  return api.checkAnswer({ answer: fence(code) }).findings.map(({ name }) => name);
}

test.each([
  ["is not installed", {}, "acme", "api-package-missing"],
  ["is no folder", {}, "./lib", "api-package-missing"],
  ["has no name", { "package.json": "{}" }, ".", "api-package-unnamed"],
  [
    "is half built",
    installed(
      "acme",
      { exports: { ".": "./dist/a.js", "./env": "./env.d.ts" } },
      { "env.d.ts": "export {};" },
    ),
    "acme",
    "api-not-built",
  ],
  ["has no types", installed("acme", {}, { "index.js": "" }), "acme", "api-no-types"],
  [
    "is not built",
    { "package.json": '{"name":"a","exports":"./dist/a.js"}' },
    ".",
    "api-not-built",
  ],
])("a package that %s is refused", async (_, files, name, code) => {
  await expect(openApi({ dir: makeFolder(files), packages: [name] })).rejects.toMatchObject({
    code,
    message: expect.stringContaining(`"${name}"`),
  });
});

test.each([
  ["const = 1", "is not TypeScript"],
  ['\nimport { Ap } from "acme";', 'Line 2 of api.prelude uses "Ap"'],
])("the prelude %j is refused", async (prelude, message) => {
  await expect(openAcme({ prelude })).rejects.toThrow(message);
});

test("a folder of TypeScript source is read, whatever its name", async () => {
  const files = {
    "mon café/package.json": '\uFEFF{"name":"@cafe/kit","main":"./src/index.ts"}',
    "mon café/src/index.ts": "export const brew = (order: { size: number }) => order;",
  };
  const code = 'import { brew } from "@cafe/kit";\nbrew({ cups: 2 });';
  expect(await listNames(files, ["./mon café"], code)).toEqual(["brew({ cups: … })"]);
});

test("CommonJS with @types is read through require and import alike", async () => {
  const files = {
    ...installed("old", {}, { "index.js": "", "extra.js": "" }),
    ...installed(
      "@types/old",
      {},
      {
        "index.d.ts": "declare const old: { (): void; run(): void };\nexport = old;",
      },
    ),
  };
  const code = `const a = require("old"); a.run(); a.walk();
import b, { run, jump } from "old"; b.run();
import "old/extra"; import "old/missing";`;
  expect(await listNames(files, ["old"], code)).toEqual([
    "old.walk",
    "jump from old",
    "old/missing",
  ]);
});

test("what a package re-exports, and what its own plug-ins add, is its API", async () => {
  const files = {
    ...installed("core", {}, { "index.d.ts": "export declare function ref(): { value: 1 };" }),
    ...installed(
      "whole",
      {},
      {
        "index.d.ts":
          'export * from "core";\nexport interface Day { add(): void }\nexport const day: Day;',
        "plugin/utc.d.ts": 'export {};\ndeclare module "whole" { interface Day { utc(): void } }',
      },
    ),
  };
  const code = 'import { day, ref } from "whole";\nday.utc(); day.tz(); ref().current;';
  expect(await listNames(files, ["whole"], code)).toEqual(["Day.tz", "ref.current"]);
});

test("a name that the scripts have and the types leave out is not called invented", async () => {
  const files = installed(
    "loose",
    { types: "types/index.d.ts" },
    {
      "types/index.d.ts": "export function start(options: { port: number }): void;",
      "index.js": "exports.start = (options) => listen(options.port, options.host);",
    },
  );
  const code = 'import { start } from "loose";\nstart({ host: "a", colour: "b" });';
  expect(await listNames(files, ["loose"], code)).toEqual(["start({ colour: … })"]);
});

test("a module that re-exports a missing package may export anything", async () => {
  const files = installed(
    "part",
    {},
    { "index.d.ts": 'export * from "gone";\nexport const a: 1;' },
  );
  expect(await listNames(files, ["part"], 'import { b } from "part";')).toEqual([]);
});
