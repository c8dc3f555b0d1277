import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { auditProject } from "../src/index.ts";
import { CONFIG, findingsIn, lines } from "./support.ts";

const COMMANDS = {
  "package.json": JSON.stringify({
    scripts: { build: "", test: "" },
    devDependencies: { "@scope/bundler": "1" },
  }),
  "web/package.json": JSON.stringify({ name: "web", scripts: { dev: "" } }),
  Makefile: lines(
    "CC := cc",
    "all lint: deps",
    "\t$(CC) main.c",
    "test-%:",
    "\ttrue",
    "include tools.mk",
  ),
  "tools.mk": "fmt:\n",
  justfile: lines(
    "set shell := ['sh']",
    "alias b := bundle",
    "bundle mode='a':",
    "  true",
    "@serve:",
    "  true",
  ),
};

test("commands that do not exist are reported", async () => {
  const text = lines(
    "Run `npm run biuld`, `pnpm --filter web build` and `yarn check:all`.",
    "```sh",
    "$ CI=1 make -j4 lint docs  # then make more",
    "cd web && just serv",
    "```",
  );
  expect(await findingsIn(makeFolder({ ...COMMANDS, "AGENTS.md": text }))).toEqual([
    "AGENTS.md:1 missing-command npm run biuld → npm run build",
    "AGENTS.md:1 missing-command pnpm --filter web build",
    "AGENTS.md:1 missing-command yarn check:all",
    "AGENTS.md:3 missing-command make -j4 lint docs",
    "AGENTS.md:4 missing-command just serv → just serve",
  ]);
});

test("commands that exist, and words that are none, are left alone", async () => {
  const commands =
    `npm test;npm install;npm run <script>;npm run lint --if-present;pnpm -r build;pnpm dev;pnpm add x
    pnpm vitest run;pnpm bundler;yarn workspace web dev;bun test;bun run a.ts;make;make all V=1;make test-unit;make fmt
    make -C web all;just b;just bundle fast;just --list`.split(/;|\n +/);
  const text = lines(
    "Please make coffee, just once.",
    ...commands.map((command) => `- \`${command}\``),
  );
  expect(await findingsIn(makeFolder({ ...COMMANDS, "AGENTS.md": text }))).toEqual([]);
  expect(
    await findingsIn(makeFolder({ "Makefile.am": "docs:\n", "AGENTS.md": "`make check`" })),
  ).toEqual([]);
});

test("a section of few but long lines is over budget, and the config can change budgets", async () => {
  const text = lines("# Acme", "## Short", "a", "## Long", ...Array(20).fill("word ".repeat(100)));
  const files = { "AGENTS.md": text, "llms-full.txt": text.repeat(9) };
  expect(await findingsIn(makeFolder(files))).toEqual(["AGENTS.md:4 section-over-budget"]);
  const config = `${CONFIG}audit: { budgets: { sectionChars: 20000, fileLines: 10 } }`;
  expect(await findingsIn(makeFolder({ ...files, "pickled.yml": config }))).toEqual([
    "AGENTS.md:1 file-over-budget",
  ]);
});

test.each([
  ["Use spaces.\n", ["CLAUDE.md:1 diverged-pair"]],
  ["Use tabs.\r\n", []],
  ["@AGENTS.md\n\nUse plan mode.\n", []],
])("beside an AGENTS.md, a CLAUDE.md of %j gives %j", async (text, expected) => {
  expect(await findingsIn(makeFolder({ "AGENTS.md": "Use tabs.\n", "CLAUDE.md": text }))).toEqual(
    expected,
  );
});

test.each([
  [
    "llms.txt",
    "# Acme\n\n> A queue\n\n- a note\n\n## Docs\n\n- [Guide](https://a.example): start\n",
    undefined,
  ],
  ["llms.txt", "Acme is a queue.\n", "1 llms.txt must start"],
  ["llms.txt", "# Acme\n## Docs\n- Guide\n", "3 Under a ## heading"],
  ["llms.txt", "# Acme\n# Docs\n", "2 llms.txt has one title"],
  ["pdf/SKILL.md", "\ufeff---\r\nname: pdf\r\ndescription: Reads PDFs.\r\n---\r\n", undefined],
  ["pdf/SKILL.md", "# PDF\n", "1 A skill starts"],
  ["pdf/SKILL.md", "---\nname: pdf\n---\n", "1 The front matter has no description"],
  ["pdf/SKILL.md", "---\ndescription: a\nname: PDF Tool\n---\n", "3 A skill's name"],
  ["pdf/SKILL.md", "---\nname: word\ndescription: a\n---\n", '2 The name "word" differs'],
  [
    "pdf/SKILL.md",
    '---\nname: pdf\ndescription: For "PDF" files. Use when: asked\n---\n',
    "Put quotes around",
  ],
])("%s holding %j", async (path, text, expected) => {
  const { findings } = await auditProject({ path: makeFolder({ [path]: text }) });
  expect(findings.map(({ line, message }) => `${line} ${message}`)).toEqual(
    expected ? [expect.stringContaining(expected)] : [],
  );
});

test("a misstatement is reported where it is asserted, and not where it is warned against", async () => {
  const text = lines("Do not use acme-legacy.", "", "Install `acme-legacy` first.");
  const root = makeFolder({ "pickled.yml": CONFIG, "AGENTS.md": text });
  expect(await findingsIn(root)).toEqual(["AGENTS.md:3 misstatement old_name"]);
});

test("a comment silences one line", async () => {
  const text = lines(
    "[a](a.md) <!-- pickled-ignore -->",
    "[b](b.md)",
    "",
    "<!-- pickled-ignore -->",
    "[c](c.md)",
    "[d](d.md)",
  );
  expect(await findingsIn(makeFolder({ "AGENTS.md": text }))).toEqual([
    "AGENTS.md:2 broken-link b.md",
    "AGENTS.md:6 broken-link d.md",
  ]);
});

test("the config ignores files, rules and references", async () => {
  const root = makeFolder({
    "pickled.yml": `${CONFIG}audit: { ignore: [fixtures/], ignoreRules: [broken-anchor], ignoreRefs: ["api/**"] }`,
    "AGENTS.md": "[a](#a) [b](./api/v1/b.md) [c](c.md)",
    "test/fixtures/x/AGENTS.md": "[d](d.md)",
  });
  expect(await findingsIn(root)).toEqual(["AGENTS.md:1 broken-link c.md"]);
  const slip = makeFolder({ "pickled.yml": `${CONFIG}audit: { ignoreRules: [broken-lnk] }` });
  await expect(auditProject({ path: slip })).rejects.toThrow('Did you mean "broken-link"?');
});

test("an old config and an unreadable file are findings that stop nothing", async () => {
  const files = {
    "pickled.yml": "scenarios: []\n",
    "AGENTS.md": "[a](a.md)",
    "GEMINI.md": Buffer.from("# a", "utf16le"),
  };
  expect(await findingsIn(makeFolder(files))).toEqual([
    "AGENTS.md:1 broken-link a.md",
    "GEMINI.md:1 unreadable-file",
    "pickled.yml:1 unusable-config",
  ]);
});
