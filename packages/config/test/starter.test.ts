import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { providerAbilities, readYaml } from "../src/internal.ts";
import { validate } from "../src/load/schema-errors.ts";
import { findPrelude } from "../src/starter/find-prelude.ts";
import { findFirstQuestion } from "../src/starter/first-question.ts";
import { writeStarter } from "../src/starter/write-starter.ts";

test.each(Object.keys(providerAbilities))(
  "an editor finds no fault in the starter for %s",
  async (provider) => {
    for (const files of [{}, { "README.md": "Kiln caches compiled artifacts." }]) {
      const { file } = await writeStarter({ path: makeFolder(files), provider, env: {} });
      validate((await readYaml({ path: file })).value);
      expect(validate.errors).toBeNull();
    }
  },
);

test("the first fact accepts an install command without the README's flags and version", () => {
  const docs = ["Run `npm i -D @acme/kiln@latest`, then `npm i kiln-plugin`."];
  const { phrases } = findFirstQuestion({ name: "@acme/kiln", installs: [] }, docs);
  expect(phrases).toEqual(["npm i -D @acme/kiln@latest", "npm i @acme/kiln"]);
});

test("the prelude is what most examples start with, and a rare start gives none", () => {
  const start = "import { Kiln } from 'kiln'\nconst oven = new Kiln<Env>()\n";
  expect(findPrelude("kiln", start.repeat(5))).toEqual([
    'import { Kiln } from "kiln";',
    "declare const oven: Kiln;",
  ]);
  expect(findPrelude("kiln", start)).toEqual([]);
});
