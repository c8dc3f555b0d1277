import { appendFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadProject, readSource } from "@pickled/config";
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
  [
    { "README.md": "# x\n\n[![CI](a)](b)\n\n**X** is a [fast](c) cache. Try it.\n" },
    "x",
    "X is a fast cache.",
  ],
  [{ "README.md": "# x\n\nX is a fast cache featuring:\n\n- keys\n" }, "x", "X is a fast cache."],
  [{ "README.md": "# x\n\n## Support\n\nAsk us in the forum.\n" }, "x", "A software project"],
  [{}, expect.stringMatching(/^pk-/), "A software project"],
])("%j gives a file that passes test --strict", async (files, name, description) => {
  const { cwd, config } = await init(files);
  expect(config).toMatchObject({ product: { name, description } });
  expect((await pickled(["test", "--strict"], { cwd })).exitCode).toBe(0);
});

test("an install command in the docs gives the first question, which check passes", async () => {
  const { cwd } = await init({ "package.json": '{"name":"@a/kiln"}', "README.md": README });
  const receipt = JSON.parse((await pickled(["check", "--json"], { cwd })).stdout);
  expect(receipt.questions[0].cells.map(({ verdict }) => verdict)).toEqual(["YES"]);
});

test("with nothing worth asking there is no fact, and no gate passes", async () => {
  const { cwd, config } = await init({
    "README.md": "# kiln\n\nThis repository holds the website.\n",
  });
  expect(config).toMatchObject({ facts: {}, questions: [] });
  for (const command of ["check", "ci"]) {
    const { exitCode, stderr } = await pickled([command], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("pickled suggest")]);
  }
});

const SITE = {
  "package.json": '{"name":"root","private":true}',
  "README.md": README,
  "AGENTS.md": "Use kiln.",
  "skills/kiln/SKILL.md": "---\nname: kiln\ndescription: Caches builds.\n---\nUse kiln.",
  "packages/kiln/package.json": '{"name":"@a/kiln","types":"index.d.ts"}',
  "packages/kiln/index.d.ts": "export declare function bake(): void;",
  "apps/site/public/llms.txt": "# kiln",
  "apps/site/content/(guide)/bake.mdx": '# Bake\n\n```js\nimport { bake } from "@a/kiln";\n```\n',
  "apps/site/content/(guide)/mise à jour.md": "# Purge",
  "apps/site/content/(guide)/zh-CN/bake.md": "# 烘焙",
  "test/fixtures/docs/a.md": "# A fixture",
};

test("a docs tree, agent files and types each get their part of the config", async () => {
  const { cwd, config } = await init(SITE);
  expect(config).toMatchObject({
    product: { name: "kiln", description: "Kiln caches compiled artifacts between builds." },
    api: { packages: ["./packages/kiln"] },
    contexts: { memory: { control: true }, with_llms: {}, with_agents_md: {}, with_skills: {} },
  });
  const project = await loadProject({ path: cwd, env: {} });
  expect((await readSource({ project, id: "docs" })).documents.map(({ file }) => file)).toEqual([
    "README.md",
    "apps/site/content/(guide)/bake.mdx",
    "apps/site/content/(guide)/mise à jour.md",
  ]);
});

test("--docs names the docs, and a package that is not built is left as a comment", async () => {
  const { "packages/kiln/index.d.ts": _, ...files } = SITE;
  expect((await init(files)).stdout).toMatch(/API check: off.*Build it first/);
  const { config } = await init(files, { args: ["--docs", "test/fixtures/docs/"] });
  expect(config.sources.docs).toMatchObject({ glob: "test/fixtures/docs/**/*.md" });
  const { exitCode, stderr } = await pickled(["init", "--docs", "nope"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("--docs names nope")]);
});

test.each([
  ["claude-code", { "bin/claude": "#!/bin/sh", "bin/codex": "#!/bin/sh" }, {}],
  ["codex-cli", { "bin/codex": "#!/bin/sh" }, { env: { ANTHROPIC_API_KEY: "dummy" } }],
  ["anthropic", {}, { env: { ANTHROPIC_API_KEY: "dummy" } }],
  ["openai", { ".env": "OPENAI_API_KEY=dummy" }, {}],
  ["keyword", {}, {}],
  ["command", { "bin/claude": "#!/bin/sh" }, { args: ["--provider", "command"] }],
])("picks %s", async (provider, files, options) => {
  const { agents } = (await init(files, options)).config;
  expect([Object.values(agents)[0], agents.search]).toMatchObject([
    { provider },
    { provider: "keyword" },
  ]);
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
