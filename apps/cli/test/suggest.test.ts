import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadProject } from "@pickled/config";
import { suggestTasks } from "@pickled/runner";
import { makeFolder, pickled } from "@pickled/testkit";
import { expect, test } from "vitest";

const code = (text) => `\n\`\`\`js\n${text}\n\`\`\`\n`;
const DOCS = {
  "docs/guide.md": `# Guide

## Caching the build output

Call \`cacheOutput\` once.
${code('import { cacheOutput } from "kiln";\nconst myCache = cacheOutput({ oldLimit: 5 });')}
## Limits

To cap the size of your cache, set \`maxBytes\`. To do so at once, call \`flushNow\`.

## Using the pruneAll function

Call \`pruneAll\`.
${code("pruneAll();")}
## Writing a good commit message

Be brief.
`,
  "docs/faq.rst":
    "FAQ\n===\n\nHow do I see cache hits?\n------------------------\n\nPass ``--show-hits``::\n\n    kiln --show-hits\n",
  "docs/about.md": "# About\n\nKiln is small.\n",
  "docs/migration.md": `# Migrating to v2\n\nThe \`oldLimit\` option has been renamed to \`maxBytes\`.\n\nTo keep the old layout, set \`legacyLayout\`.\n`,
};

const CONFIG = `# My suite
schemaVersion: 2
product: { name: kiln, description: A build cache }
sources: { docs: { codebase: docs } }
agents: { search: { provider: keyword } }
contexts: { docs: { mode: inject, source: docs } }
questions:
-   id: size # mine
    question: How large can it get?
    agents: [search]
    contexts: [docs]
    expects: [{ match: { allOf: [maxBytes] } }]

# The gate
thresholds: { questions: 1 }
`;

const suggest = async (files, options = {}) =>
  suggestTasks({ project: await loadProject({ path: makeFolder(files), env: {} }), ...options });

test("from no config to a fix in three commands", async () => {
  const cwd = makeFolder(DOCS);
  await pickled(["init", "--provider", "keyword"], { cwd });
  const { stderr } = await pickled(["suggest", "--write"], { cwd });
  expect(stderr).toMatch(/1 page has no question:\n {2}docs\/about.md\n/);
  const { questions, fixes } = JSON.parse((await pickled(["check", "--json"], { cwd })).stdout);
  expect(questions.map(({ question }) => question)).toEqual([
    "How do I see cache hits?",
    "How do I cache the build output?",
    "How do I cap the size of my cache?",
  ]);
  expect(fixes[0]).toMatchObject({ cause: "taught-by-source", file: "docs/guide.md", line: 9 });
  expect((await pickled(["suggest"], { cwd })).stdout).toBe("");
});

test("drafts skip what the suite covers, and keep to a limit", async () => {
  const { questions, misstatements } = await suggest({ ...DOCS, "pickled.yml": CONFIG });
  expect(questions).toMatchObject([
    { phrases: ["--show-hits"], file: "docs/faq.rst", line: 4 },
    { phrases: ["cacheOutput"], file: "docs/guide.md", line: 3, rejects: ["old-oldlimit"] },
  ]);
  expect(misstatements).toMatchObject([{ old: "oldLimit", today: "maxBytes" }]);
  expect((await suggest({ ...DOCS, "pickled.yml": CONFIG }, { limit: 1 })).questions).toHaveLength(
    1,
  );
});

test("a @deprecated note gives a misstatement with its replacement", async () => {
  const { misstatements } = await suggest({
    "docs/a.md": "# A",
    "pickled.yml": `${CONFIG}api: { packages: ["."] }`,
    "package.json": '{"name":"kiln"}',
    "index.d.ts":
      "/** @deprecated Use {@link bakeAll} instead. */\nexport function bakeEach(): void;",
  });
  expect(misstatements).toMatchObject([{ old: "bakeEach", today: "bakeAll" }]);
});

test.each([CONFIG, `\uFEFF${CONFIG.replaceAll("\n", "\r\n")}`])(
  "--write keeps every line of the file, in order",
  async (config) => {
    const cwd = makeFolder({ ...DOCS, "pickled.yml": config });
    expect((await pickled(["suggest", "--write"], { cwd })).exitCode).toBe(0);
    const before = config.split("\n").filter((line) => line.trim());
    const after = readFileSync(join(cwd, "pickled.yml"), "utf8").split("\n");
    expect(after.filter((line, at) => before.includes(line) && after.indexOf(line) === at)).toEqual(
      before,
    );
    expect(after.join("\n")).toMatch(/# The gate\r?\nthresholds/);
    expect((await loadProject({ path: cwd, env: {} })).config.questions).toHaveLength(3);
  },
);

test("--write leaves alone a file that it cannot extend", async () => {
  const config = CONFIG.replace(
    /questions:\n[\s\S]*/,
    "defaults: { agents: [search], contexts: [docs] }\nquestions: [{ id: a, question: Why?, expects: [{ match: { allOf: [x] } }] }]\n",
  );
  const cwd = makeFolder({ ...DOCS, "pickled.yml": config });
  const { exitCode, stderr } = await pickled(["suggest", "--write"], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("without --write")]);
  expect(readFileSync(join(cwd, "pickled.yml"), "utf8")).toBe(config);
});

test("a feature's page gives a question, and commented-out text gives nothing", async () => {
  const gone = (name) => `\`${name}\` has been renamed to \`bakeAll\`.`;
  const { questions, misstatements, yaml } = await suggest({
    "docs/cors.md": `# CORS Middleware\n${code('import { cors } from "kiln/cors";')}`,
    "docs/migration.mdx": `# Migrating\n\n${gone("bakeOne")}\n\n${gone("bakeTwo")}\n\n{/* Draft\n\n${gone("bakeSome")} */}\n`,
    "pickled.yml": CONFIG,
  });
  expect(questions).toMatchObject([
    { question: "How do I use the CORS middleware?", phrases: ["kiln/cors"] },
  ]);
  expect(misstatements.map(({ old }) => old)).toEqual(["bakeOne", "bakeTwo"]);
  expect(yaml.match(/^ {2}bakeall:/gm)).toHaveLength(1);
});

test("a fact is a named argument or any of equal names, never another package's", async () => {
  const python = (text) => `\n\`\`\`python\nimport kiln\n${text}\n\`\`\`\n`;
  const { questions } = await suggest({
    "docs/start.md": `# QuickStart

## Setting a default timeout

Pass \`timeout\`.
${python("kiln.bake(timeout=5)")}
## Showing upload progress

Use \`tqdm\`.
${python("from tqdm import tqdm\ntqdm(1)")}
## Defining your own help

Call \`set_help_text\` or \`set_help_page\`.
`,
    "pickled.yml": CONFIG,
  });
  expect(questions).toMatchObject([
    { question: "How do I set a default timeout?", phrases: ["timeout="] },
    { question: "How do I define my own help?", phrases: ["set_help_text", "set_help_page"] },
  ]);
});
