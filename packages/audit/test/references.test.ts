import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepository } from "@pickled/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { auditProject } from "../src/index.ts";
import { parseMarkdown } from "../src/markdown/parse.ts";
import { findingsIn, lines } from "./support.ts";

const DOCS = {
  ".gitignore": "site/\nCLAUDE.local.md\n",
  "docs/guide.md": lines(
    "# Guide",
    "## Set `up` & run",
    "## Notes",
    "## Notes",
    '<a id="legacy"></a>',
    "## Été",
  ),
  "docs/mon café.md": "",
  "src/a.ts": "",
};

test("every kind of file is found at any depth, unless git ignores it", async () => {
  const paths = [
    "a/AGENTS.md",
    "b/CLAUDE.md",
    "GEMINI.md",
    "llms.txt",
    "docs/llms-full.txt",
    ".claude/skills/x/SKILL.md",
    ".claude/rules/deep/style.md",
    "web/.cursor/rules/style.mdc",
    ".github/copilot-instructions.md",
    ".github/instructions/go.instructions.md",
  ];
  const others = ["README.md", "site/AGENTS.md", "CLAUDE.local.md", "node_modules/x/AGENTS.md"];
  const files = Object.fromEntries(
    [...paths, ...others].map((path) => [path, "# T\n\n[x](gone.md)\n"]),
  );
  const { findings } = await auditProject({
    path: makeFolder({ ...files, ".gitignore": "site/\n*.local.md" }),
  });
  expect(findings.filter(({ rule }) => rule === "broken-link").map(({ file }) => file)).toEqual(
    paths.sort(),
  );
});

test("dead links and anchors are reported on their own lines", async () => {
  const text = lines(
    "# Acme",
    "A `span over",
    "two lines`, [moved](guide.md#notes) and",
    "[slip](docs/guide.md#note) ![logo](logo.png)",
    "",
    "| a |",
    "| - |",
    "| [here](#acm) |",
    "",
    '[by name][ref] <a href="src/b.ts">b</a>',
    "",
    "[ref]: ./docs/gone.md",
  );
  expect(await findingsIn(makeRepository({ ...DOCS, "AGENTS.md": text }))).toEqual([
    "AGENTS.md:3 broken-link guide.md#notes → docs/guide.md#notes",
    "AGENTS.md:4 broken-anchor docs/guide.md#note → docs/guide.md#notes",
    "AGENTS.md:4 broken-link logo.png",
    "AGENTS.md:8 broken-anchor #acm → #acme",
    "AGENTS.md:10 broken-link ./docs/gone.md",
    "AGENTS.md:10 broken-link src/b.ts",
  ]);
});

test("sound links are left alone, however the file was saved", async () => {
  const text = lines(
    "[a](docs/guide.md#set-up--run) [b](docs/guide.md#notes-1) [c](docs/guide.md#legacy) [d](docs/guide.md#%C3%A9t%C3%A9)",
    "[e](docs/mon%20caf%C3%A9.md) [f](<docs/mon cafe\u0301.md>) [g](/docs/guide.md?plain=1) [h](src/a.ts#L3) [i](docs/)",
    "[j](https://a.example/x.md) [k](mailto:a@b.example) [l](../../issues) [m](site/index.md) [n](url) [o](/pricing)",
    "`[p](gone.md)` <!-- [q](gone.md) -->",
    "",
    "<summary><h3>More <b>help</b></h3></summary>",
    "",
    "[s](#more-help)",
    "```md",
    "[r](gone.md) @gone.md",
    "```",
  );
  const rule = lines(
    "---",
    "globs: *.ts, {a",
    "---",
    "[a](mdc:docs/guide.md) @a.ts [b](mdc:docs/gone.md)",
  );
  const files = {
    ...DOCS,
    "CLAUDE.md": `\ufeff${text.replaceAll("\n", "\r\n")}`,
    ".cursor/rules/a.mdc": rule,
  };
  expect(await findingsIn(makeRepository(files))).toEqual([
    ".cursor/rules/a.mdc:4 broken-link mdc:docs/gone.md",
  ]);
});

test("imports are followed, and dead ones and cycles reported", async () => {
  const root = makeRepository({
    ...DOCS,
    "CLAUDE.md": lines(
      "@docs/a.md and @guide.md, or @src/b.ts.",
      "Ask @octocat or me@mail.md about @types/node, @three.js, @acme/ui/theme.css and @pytest.mark.skip.",
      "`@gone.md` @~/.claude/mine.md @CLAUDE.local.md",
    ),
    "docs/a.md": "@b.md [x](gone.md)\n",
    "docs/b.md": "\n@../CLAUDE.md\n",
  });
  expect(await findingsIn(root)).toEqual([
    "CLAUDE.md:1 broken-import @guide.md → @docs/guide.md",
    "CLAUDE.md:1 broken-import @src/b.ts",
    "docs/a.md:1 broken-link gone.md",
    "docs/b.md:2 broken-import-cycle @../CLAUDE.md",
  ]);
});

test("a linked file is audited once, and a link out of the repository is not read", async () => {
  const root = makeRepository({ "AGENTS.md": "[x](gone.md)\n" });
  symlinkSync("AGENTS.md", join(root, "CLAUDE.md"));
  symlinkSync("nowhere.md", join(root, "GEMINI.md"));
  symlinkSync(
    join(makeFolder({ private: "[x](private-name.md)" }), "private"),
    join(root, "llms.txt"),
  );
  expect(await findingsIn(root)).toEqual([
    "AGENTS.md:1 broken-link gone.md",
    "GEMINI.md:1 broken-link",
    "llms.txt:1 unreadable-file",
  ]);
});

test("a link's line is right whatever comes before it", () => {
  const piece = fc.constantFrom(
    "a",
    " ",
    "\n",
    "  \n",
    "\\\n",
    "\n\n",
    "`b\nc`",
    "*d*",
    "\n> ",
    "\n- ",
    "[e\nf](g)",
    "<i\n>",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const text = `${pieces.join("")} [x](target.md)`;
      const link = parseMarkdown(text).links.find(({ text }) => text === "target.md");
      fc.pre(link !== undefined);
      expect(link.line).toBe(text.split("\n").length);
    }),
    { seed: 6, numRuns: 2000 },
  );
});

test("a secret in a dead link is not shown", async () => {
  const path = makeFolder({ "AGENTS.md": "[a](gone.md?key=hunter2-hunter2)" });
  const { findings } = await auditProject({ path, env: { DOCS_TOKEN: "hunter2-hunter2" } });
  expect(findings).toMatchObject([{ ref: "gone.md?key=[redacted]" }]);
  expect(findings[0].message).not.toContain("hunter2");
});

test("commands, subagents and a skill's references are read, but not its templates", async () => {
  const dead = "See [this](gone.md).\n";
  const root = makeRepository({
    ".claude/agents/reviewer.md": dead,
    ".claude/commands/release.md": dead,
    "skills/ship/SKILL.md":
      "---\nname: ship\ndescription: Ships.\n---\n`more/a.md`, [b](template.md)",
    "skills/ship/more/a.md": `[up](more/a.md) ${dead}`,
    "skills/ship/template.md": dead,
  });
  expect(await findingsIn(root)).toEqual([
    ".claude/agents/reviewer.md:1 broken-link gone.md",
    ".claude/commands/release.md:1 broken-link gone.md",
    "skills/ship/more/a.md:1 broken-link gone.md",
  ]);
});

test("an anchor that a browser would reach is sound", async () => {
  const page = lines("## ⚠️ Care", "## Set up {: #go }", "<a", "name=old></a>", "## What's v1.2?");
  const anchors = ["care", "go", "old", "what-s-v1-2", "top"].map((one) => `[a](docs/a.md#${one})`);
  const text = lines("## ⚠️ Care", "[a](#-care) [b](#%EF%B8%8F-care)", ...anchors, "[c](#care)");
  expect(await findingsIn(makeFolder({ "AGENTS.md": text, "docs/a.md": page }))).toEqual([
    "AGENTS.md:8 broken-anchor #care → #-care",
  ]);
});

test("a generated llms.txt is found though git ignores it, once, with one warning a kind", async () => {
  const index = lines("# Acme", "## Docs", "- [a](a.md)", "- [b](b.md)", "- one", "- two");
  const root = makeFolder({
    ".gitignore": "dist/\nout/\ntmp/\n/llms.txt\n",
    "llms.txt": "Acme",
    "docs/.vitepress/dist/llms.txt": index,
    "docs/.vitepress/dist/a.md": "",
    "out/llms.txt": index,
    "tmp/clone/llms.txt": "Theirs",
  });
  expect(await findingsIn(root)).toEqual([
    "docs/.vitepress/dist/llms.txt:4 broken-link b.md",
    "docs/.vitepress/dist/llms.txt:5 llms-txt-format",
    "llms.txt:1 llms-txt-format",
  ]);
});

test.each([
  ["AGENTS.md", true],
  ["Read [the rules](./AGENTS.md).", true],
  ["Read `@AGENTS.md`.", true],
  ["@AGENTS.md", false],
  ["@more.md, which brings in AGENTS.md", false],
  ["In step with AGENTS.md.\nUse tabs.", false],
])("a CLAUDE.md of %j lacks its import: %s", async (text, lacks) => {
  const root = makeFolder({ "AGENTS.md": "Use tabs.", "CLAUDE.md": text, "more.md": "@AGENTS.md" });
  expect(await findingsIn(root)).toEqual(lacks ? ["CLAUDE.md:1 missing-import"] : []);
});
