import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assignRoles, readDocument } from "../src/internal.ts";

const fence = (code, info = "js") => `\`\`\`${info}\n${code}\n\`\`\`\n`;
const indent = (text) => text.replace(/^(?=.)/gm, "    ");
const listStatuses = (file, text) => readDocument({ file, text }).codeBlocks.map((b) => b.status);
const OLD = fence("boot()");
const NEW = fence("open()");

test.each([
  ["LF", (text) => text],
  ["a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("sections and code keep their lines with %s", (_, save) => {
  const text = `---\ntitle: "Acme"\n---\nHi.\n\nStart\n-----\n\n    boot()\n\n### \`open\` {#o}\n\n1. Run:\n\n${indent(fence("a\n  b", 'TS title="x.ts"'))}`;
  expect(readDocument({ file: "a.md", text: save(text) })).toMatchObject({
    role: "current",
    sections: [
      { trail: ["Acme"], firstLine: 1, lastLine: 5 },
      { trail: ["Acme", "Start"], firstLine: 6, lastLine: 10 },
      { trail: ["Acme", "Start", "`open`"], firstLine: 11 },
    ],
    codeBlocks: [
      { language: "", firstLine: 9, text: "boot()" },
      { language: "ts", firstLine: 16, text: "a\n  b", labels: ["x.ts"] },
    ],
  });
});

test("reStructuredText has headings, entries, directives and literal blocks", () => {
  const text = [
    "====\nAcme\n====\n\nStart\n-----\n\nRun::\n\n    open()\n",
    ".. function:: boot()\n\n   .. code-block:: python\n      :linenos:\n\n      boot()\n",
    "   .. deprecated:: 2.0\n      Use :func:`open`.\n\n.. function:: open()\n\n   >>> open()\n",
  ].join("\n");
  const { sections, codeBlocks } = readDocument({ file: "api.rst", text });
  expect(sections.slice(1).map(({ trail, status }) => [trail.join(" > "), status])).toEqual([
    ["Acme", "current"],
    ["Acme > Start", "current"],
    ["Acme > Start > `boot()`", "deprecated"],
    ["Acme > Start > `open()`", "current"],
  ]);
  expect(codeBlocks).toMatchObject([
    { firstLine: 10, text: "open()", status: "current" },
    { firstLine: 17, text: "boot()", language: "python", status: "deprecated" },
    { firstLine: 24, text: ">>> open()", status: "current" },
  ]);
});

describe("a page's role", () => {
  test.each([
    ["CHANGELOG.md", "Hi."],
    ["docs/03_release-notes/index.md", "Hi."],
    ["https://acme.dev/docs/migrating-to-v2", "Hi."],
    ["blog/hello.md", "Hi."],
    ["notes/2024-05-01-hello.md", "Hi."],
    ["upgrading.md", "# Upgrading\n\n## From 1.x"],
    ["a.mdx", "---\ntitle: Introducing Acme 4\n---"],
    ["a.md", "---\ndate: 2024-05-01\nauthor: Acme\n---"],
    ["a.rst", "Migration Guide\n===============\n"],
    ["a.md", "# Acme\n\n> These are legacy docs for Acme 3."],
    ["a.md", "# Past\n\n## 1.2.0\n\n## 1.1.0\n\n## 1.0.0"],
  ])("%s with %j is historical", (file, text) => {
    expect(readDocument({ file, text }).role).toBe("historical");
    expect(readDocument({ file, text, role: "current" }).role).toBe("current");
  });

  test.each([
    ["migrations.md", "# Migrations\n\nA migration changes your tables."],
    ["api/history.md", "# History\n\nThe router keeps a stack."],
    ["tutorial/blog.md", "# Build a blog"],
    ["a.md", "---\ndate: 2024-05-01\n---\n# Start"],
    ["a.md", "# Acme\n\nIf you want the docs for an older version, see this page."],
    ["llms-full.txt", "# Changelog\n\nOld.\n\n# Usage\n\nNew."],
    [undefined, "# Migration guide"],
  ])("%s with %j is current", (file, text) => {
    expect(readDocument({ file, text }).role).toBe("current");
  });

  test("a version's folder is old beside a later one, or beside an unversioned copy", () => {
    const files = ["d/v9/a.md", "d/v10/a.md", "e/1.x/a.md", "e/a.md", "api/v1/users.md"];
    files.push("f/4x/a.md", "f/5x/a.md");
    const pages = assignRoles(files.map((file) => ({ file, text: "" })));
    expect(pages.flatMap(({ file, role }) => (role ? file : []))).toEqual([
      files[0],
      files[2],
      files[5],
    ]);
  });
});

test.each([
  ["a heading", "a.md", "## Booting (deprecated)"],
  ["a badge", "a.md", '## Booting <Badge type="warning" text="deprecated" />'],
  ["a container", "a.md", "## boot()\n\n::: warning\n**`app.boot()` is deprecated**.\n:::"],
  ["a titled container", "a.mdx", "## Booting\n\n:::caution[Deprecated]\nUse `open`.\n:::"],
  ["a component", "a.mdx", "## Booting\n\n<Callout>\n  This has been deprecated.\n</Callout>"],
  ["an admonition", "a.md", '## Booting\n\n!!! warning "Deprecated"\n\n    Use `open`.'],
  ["an alert", "a.md", "## Booting\n\n> [!WARNING]\n> Deprecated since 2.0."],
  ["a MyST directive", "a.md", "## Booting\n\n```{deprecated} 2.0\nUse `open`.\n```"],
])("%s deprecates its section and those under it", (_, file, opening) => {
  const text = `# Acme\n\n${opening}\n\n${OLD}\n### More\n\n${OLD}\n## Opening\n\n${NEW}`;
  expect(listStatuses(file, text)).toEqual(["deprecated", "deprecated", "current"]);
});

test.each([
  ["`boot()` is deprecated.", ["deprecated", "current"]],
  ["Node 16 support is deprecated.", ["current", "current"]],
  ["- `fast`: This option is deprecated.", ["current", "current"]],
  ["A field that is deprecated gets a warning.", ["current", "current"]],
])("the notice %j covers only what it names", (notice, statuses) => {
  expect(listStatuses("a.md", `# Start\n\n${notice}\n\nSo:\n\n${OLD}\n${NEW}`)).toEqual(statuses);
});

test.each([
  ["a.mdx", `<Tab value="Acme 3">\n${OLD}</Tab>\n<Tab value="Acme 4">\n${NEW}</Tab>`],
  ["a.md", `=== "v1"\n\n${indent(OLD)}\n=== "v2"\n\n${indent(NEW)}`],
  ["a.md", fence("boot()", "js [v1.x]") + fence("open()", "js [v2.x]")],
  ["a.md", fence("// Acme 3\nboot()") + fence("// Acme 4\nopen()")],
  ["a.md", `## Migrating from v1\n\n${OLD}\n## Usage\n\n${NEW}`],
  [
    "a.rst",
    ".. tab:: v1\n\n   .. code:: js\n\n      boot()\n\n.. tab:: v2\n\n   ::\n\n      open()",
  ],
])("an old version's code is told from the new in %s: %j", (file, text) => {
  expect(listStatuses(file, text)).toEqual(["old-version", "current"]);
});

test("tabs for two versions of a language are both current", () => {
  const text = `=== "Python 3.9"\n\n${indent(OLD)}\n=== "Python 3.12"\n\n${indent(NEW)}`;
  expect(listStatuses("a.md", text)).toEqual(["current", "current"]);
});

test.each([
  ["a.md", `<!-- pickled-ignore -->\n${OLD}\n${NEW}`],
  ["a.md", `## Old <!-- pickled-ignore -->\n\n${OLD}\n## New\n\n${NEW}`],
  ["a.mdx", `{/* pickled-ignore */}\n\n${OLD}\n${NEW}`],
  ["a.md", fence("boot() // pickled-ignore") + NEW],
  ["a.md", `<!--\n${OLD}-->\n${NEW}`],
  ["a.rst", ".. pickled-ignore\n\n.. code:: js\n\n   boot()\n\n.. code:: js\n\n   open()"],
])("a comment hides one block in %s: %j", (file, text) => {
  expect(listStatuses(file, text)).toEqual(["ignored", "current"]);
});

test("an answer's block may hold a bad way and a good one", () => {
  const text = `Don't do this:\n\n${OLD}\nHere:\n\n${fence("// BAD\nboot()\n// GOOD\nopen()")}`;
  const [bad, mixed] = readDocument({ text }).codeBlocks;
  expect(bad.status).toBe("counter-example");
  expect([mixed.status, mixed.lineStatuses[1], mixed.lineStatuses[3]]).toEqual([
    "current",
    "counter-example",
    "current",
  ]);
});

test("on any page, sections cover each line once and code stands where it is said to", () => {
  const line = fc.constantFrom(
    ...["", "", "# A", "### B", "===", "---", "```js", "```", "    x", "\ty", "text::", "> q"],
    ...[":::note", ":::", "!!! tip", "<Tab>", "</Tab>", ".. code:: py", ".. data:: d", "- i"],
    ...["This is deprecated.", "<!-- pickled-ignore -->", ">>> z", "title: t", ".. note"],
  );
  const file = fc.constantFrom("a.md", "a.mdx", "a.rst");
  fc.assert(
    fc.property(file, fc.array(line, { minLength: 1, maxLength: 30 }), (file, lines) => {
      const { sections, codeBlocks } = readDocument({ file, text: lines.join("\n") });
      const ends = [0, ...sections.map(({ lastLine }) => lastLine)];
      expect(sections.map(({ firstLine }) => firstLine - 1)).toEqual(ends.slice(0, -1));
      for (const { firstLine, text } of codeBlocks)
        for (const [at, own] of text.split("\n").entries())
          expect(lines[firstLine - 1 + at]).toContain(own);
    }),
    { seed: 14, numRuns: 500 },
  );
});
