import { appendFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadProject } from "@pickled/config";
import schema from "@pickled/config/schema.json" with { type: "json" };
import { makeFolder, pickled, pickledBin } from "@pickled/testkit";
import { expect, test } from "vitest";

async function init(files, { args = [], env = {} } = {}) {
  const cwd = makeFolder(files);
  const result = await pickled(["init", ...args], { cwd, env: { PATH: join(cwd, "bin"), ...env } });
  expect(result).toMatchObject({ exitCode: 0, stderr: "" });
  const { config, warnings } = await loadProject({ path: cwd, env: {} });
  expect(warnings).toEqual([]);
  return { cwd, config, stdout: result.stdout };
}

const README =
  "# kiln\n\nKiln caches compiled artifacts between builds.\n\n## Install\n\n```sh\nnpm i -D @a/kiln\n```\n";

test.each([
  [
    {
      "package.json": '\uFEFF{"name":"@a/kiln","description":"Fast: ${HOME} #1\\nreally"}',
      "README.md": README,
    },
    "@a/kiln",
    "Fast: ${HOME} #1 really",
  ],
  [
    { "pyproject.toml": '[project]\r\nname = "kiln"\r\ndescription = "Très vite"\r\n' },
    "kiln",
    "Très vite",
  ],
  [
    {
      "package.json": "{",
      "Cargo.toml": '[package]\nname = "true"\ndescription = "1.10"',
      "README.md": "",
    },
    "true",
    "1.10",
  ],
  [
    { "go.mod": "module kiln.example/a/kiln/v2\n", "readme.md": "# kiln\n\nDo not install it.\n" },
    "kiln",
    "A software project",
  ],
  [{ "README.md": "# x\n" }, expect.stringMatching(/^pk-/), "A software project"],
  [{}, expect.stringMatching(/^pk-/), "A software project"],
])("%j gives a file that passes test --strict", async (files, name, description) => {
  const { cwd, config } = await init(files);
  expect(config).toMatchObject({ product: { name, description }, matcher: "claim" });
  expect((await pickled(["test", "--strict"], { cwd })).exitCode).toBe(0);
});

test.each([README, README.split("##")[0]])(
  "check then shows the docs' gain over memory: %j",
  async (readme) => {
    const { cwd, stdout } = await init({
      "package.json": '{"name":"@a/kiln"}',
      "README.md": readme,
    });
    expect(stdout).toContain("pickled check");
    const receipt = JSON.parse((await pickled(["check", "--json"], { cwd })).stdout);
    expect(receipt.questions[0].cells.map(({ verdict }) => verdict)).toEqual(["NO", "YES"]);
  },
);

test.each([
  ["claude-code", { "bin/claude": "#!/bin/sh", "bin/codex": "#!/bin/sh" }, {}],
  ["codex-cli", { "bin/codex": "#!/bin/sh" }, { env: { ANTHROPIC_API_KEY: "dummy" } }],
  ["anthropic", {}, { env: { ANTHROPIC_API_KEY: "dummy" } }],
  ["openai", { ".env": "OPENAI_API_KEY=dummy" }, {}],
  ["keyword", {}, {}],
  ["command", { "bin/claude": "#!/bin/sh" }, { args: ["--provider", "command"] }],
])("picks %s", async (provider, files, options) => {
  expect(Object.values((await init(files, options)).config.agents)).toMatchObject([{ provider }]);
});

test("the schema line resolves to the schema that ships, even where its usual name is taken", async () => {
  const { cwd } = await init({ "pickled.schema.json": "mine" });
  const [, path] = /^# yaml-language-server: \$schema=(.*)/.exec(
    readFileSync(join(cwd, "pickled.yml"), "utf8"),
  );
  const copies = [join(cwd, path), join(dirname(pickledBin), "pickled.schema.json")].map((file) =>
    readFileSync(file, "utf8"),
  );
  const printed = await pickled(["init", "--print-schema"]);
  for (const text of [...copies, printed.stdout]) expect(JSON.parse(text)).toEqual(schema);
  expect(readFileSync(join(cwd, "pickled.schema.json"), "utf8")).toBe("mine");
});

test("a slip in the file is refused by the precompiled validator, with its place", async () => {
  const { cwd } = await init({});
  appendFileSync(join(cwd, "pickled.yml"), "thresholds: { question: 80 }\n");
  const { exitCode, stderr } = await pickled(["test"], { cwd });
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/^pickled\.yml:\d+:15 .*Did you mean "questions"\?$/);
});

test("never overwrites a config, and creates a folder that it is given", async () => {
  const cwd = makeFolder({ "pickled.yml": "mine" });
  expect(await pickled(["init"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("already exists"),
  });
  expect(readFileSync(join(cwd, "pickled.yml"), "utf8")).toBe("mine");
  expect((await pickled(["init", "my evals"], { cwd })).stdout).toContain(
    "pickled test 'my evals'",
  );
  expect((await loadProject({ path: join(cwd, "my evals") })).config.product.name).toBe("my evals");
});
