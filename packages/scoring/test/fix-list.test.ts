import { describe, expect, test } from "vitest";
import { checkContract, diagnoseTrial, indexSource, rankFixes } from "../src/internal.ts";

const toDocuments = (files) => Object.entries(files).map(([file, text]) => ({ file, text }));
const show = (places) => places.map(({ file, line }) => `${file}:${line}`);
const CODE = "```js\nacme.boot()\n```\n";
const boot = { match: { anyOf: ["acme.boot("] } };

function sortLines(files, match = boot.match) {
  const found = Object.entries(indexSource(toDocuments(files)).findMisstatement(match));
  return Object.fromEntries(found.flatMap(([kind, all]) => (all[0] ? [[kind, show(all)]] : [])));
}

describe("a line that holds a misstatement", () => {
  test.each([
    ["@job", "```py\n@job\n```\n\nCall `@Job.run` first.", { stale: ["a.md:2"] }],
    ["-r", "```sh\nacme -r\nacme -R\n```", { stale: ["a.md:2"] }],
    [
      '"skip":',
      '```json\n{ "skip": [] }\n```\n\n- `"skip"`: leaves the space as it is.',
      { stale: ["a.md:2"], doubtful: ["a.md:5"] },
    ],
  ])("is blamed only where %s is written as that name", (phrase, text, sorted) => {
    expect(sortLines({ "a.md": text }, { anyOf: [phrase] })).toEqual(sorted);
  });

  test("is blamed in a translation that leaves a few sentences in English", () => {
    const pages = ["a", "b", "c"].flatMap((name) => {
      const kept = "This one line was left in English.";
      const translated = Array(4).fill("最初に起動してください。").join("\n\n");
      return [
        [`docs/${name}.md`, kept],
        [`docs/ja/${name}.md`, `${CODE}\n${kept}\n\n${translated}`],
      ];
    });
    expect(Object.keys(sortLines(Object.fromEntries(pages)))).toEqual(["stale"]);
  });

  test.each([
    ["a.md", `# Start\n\n${CODE}`, { stale: ["a.md:4"] }],
    ["a.md", "Call `acme.boot()` first.", { stale: ["a.md:1"] }],
    ["a.rst", "Start\n=====\n\nRun this::\n\n    acme.boot()\n", { stale: ["a.rst:6"] }],
    ["a.md", "## go\n\n`go()` is deprecated. Use `acme.boot()` instead.", { stale: ["a.md:3"] }],
    ["CHANGELOG.md", CODE, { past: ["CHANGELOG.md:2"] }],
    ["versioned_docs_archived/a.md", CODE, { past: ["versioned_docs_archived/a.md:2"] }],
    ["legacy-docs/a.md", CODE, { past: ["legacy-docs/a.md:2"] }],
    [
      "a.md",
      `> These are the docs for Acme 1.x, which is no longer maintained.\n\n${CODE}`,
      { past: ["a.md:4"] },
    ],
    ["a.md", "## `acme.boot()`\n\nEsta función está obsoleta.", { doubtful: ["a.md:1"] }],
    [
      "a.md",
      `## 起動\n\n:::danger\nこの形式は非推奨です。\n:::\n\n例:\n\n${CODE}`,
      { doubtful: ["a.md:10"] },
    ],
    [
      "a.rst",
      ">>> acme.boot()\n<started by acme.boot()>",
      { stale: ["a.rst:1"], doubtful: ["a.rst:2"] },
    ],
    [
      "a.md",
      `## Open\n\nYou can use \`acme.boot()\` here.\n\n## Boot (deprecated)\n\n${CODE}`,
      { doubtful: ["a.md:3"], warnings: ["a.md:8"] },
    ],
    ["a.md", `# A\n\n## Upgrading to v2\n\n${CODE}`, { past: ["a.md:6"] }],
    ["a.md", `## Booting\n\n> **Deprecated**\n\nRun:\n\n${CODE}`, { warnings: ["a.md:8"] }],
    ["a.md", `For backwards compatibility this works too:\n\n${CODE}`, { doubtful: ["a.md:4"] }],
    ["a.md", "`open()` is faster than `acme.boot()`.", { doubtful: ["a.md:1"] }],
    ["a.md", "| `acme.boot()` | `acme.open()` |", { doubtful: ["a.md:1"] }],
    ["a.rst", ".. versionchanged:: 2\n   Call ``acme.boot()``.", { doubtful: ["a.rst:2"] }],
    [
      "a.md",
      `## boot\n\n::callout\n**Deprecated:** Go on.\n::\n\n${CODE}`,
      { warnings: ["a.md:8"] },
    ],
    [
      "a.md",
      `## boot\n\n{{< note >}}\nDeprecated.\n{{< /note >}}\n\n${CODE}`,
      { warnings: ["a.md:8"] },
    ],
    ["a.md", "`acme.boot()`\n: @@flag deprecation@@", { doubtful: ["a.md:1"] }],
    [
      "a.rst",
      "``go``\n  .. deprecated:: 2\n\n``run``\n  Call ``acme.boot()``.",
      { stale: ["a.rst:5"] },
    ],
    [
      "a.md",
      `\`open()\` is the same as \`acme.boot()\`:\n\n${CODE}`,
      { doubtful: ["a.md:1", "a.md:4"] },
    ],
    ["a.md", "```js\n// It then does what acme.boot() did.\n```", { doubtful: ["a.md:2"] }],
    ["a.md", "It works in clusters (starting with `acme.boot()`).", { doubtful: ["a.md:1"] }],
    [
      "a.md",
      `## Keys\n\nThis is only for older versions.\n\nSet a key:\n\n${CODE}`,
      { doubtful: ["a.md:8"] },
    ],
    ["a.md", `## Keys\n\n- Older versions are slow.\n\nRun:\n\n${CODE}`, { stale: ["a.md:8"] }],
    ["SUMMARY.md", "- [acme.boot()](boot.md)", { doubtful: ["SUMMARY.md:1"] }],
    ["a.md", "## Ports and acme.boot()\n\nPick a port.", { doubtful: ["a.md:1"] }],
    ["a.md", `## Differences from acme.boot()\n\n${CODE}`, { doubtful: ["a.md:1", "a.md:4"] }],
    [
      "a.md",
      "Call `acme.boot()`. It is slow. Such starts are discouraged.",
      { doubtful: ["a.md:1"] },
    ],
    ["a.md", "Wrap your app with `acme.boot()`, or use `acme.boot()`.", { stale: ["a.md:1"] }],
    ["is-boot-deprecated.md", CODE, { doubtful: ["is-boot-deprecated.md:2"] }],
    ["a.md", "```text\n- NEVER call `acme.boot()`.\n```", { doubtful: ["a.md:2"] }],
    ["a.md", "| `acme.boot()` | Starts the app. |", { stale: ["a.md:1"] }],
    ["a.md", "In the early days, apps began at `acme.boot()`.", { doubtful: ["a.md:1"] }],
    ["a.md", `# Advisories\n\n## 4.x\n\n${CODE}`, { doubtful: ["a.md:6"] }],
    ["a.md", "```sh\n# generate a changelog.\nacme.boot()\n```", { stale: ["a.md:3"] }],
    ["design/start.md", CODE, { doubtful: ["design/start.md:2"] }],
    ["contributing.md", CODE, { doubtful: ["contributing.md:2"] }],
    ["errors/twice.md", CODE, { doubtful: ["errors/twice.md:2"] }],
    ["a.md", "Call `acme.boot()`. <!-- pickled-ignore -->", {}],
  ])("in %s, %j is sorted as %j", (file, text, sorted) => {
    expect(sortLines({ [file]: text })).toEqual(sorted);
  });

  test("is another name where its case differs in code", () => {
    const files = { "a.md": "```ts\nlet bootState: BootState\nbootState = 1\n```" };
    expect(sortLines(files, { anyOf: ["BootState"] })).toEqual({ stale: ["a.md:2"] });
  });

  test("is another name in another case, if the source has both spellings", () => {
    const match = { anyOf: ["boot_delay"] };
    const files = { "a.md": "Set `BOOT_DELAY`." };
    expect(sortLines(files, match)).toEqual({ stale: ["a.md:1"] });
    expect(sortLines({ ...files, "b.md": "Set `boot_delay`." }, match)).toEqual({
      stale: ["b.md:1"],
    });
  });

  test("may be no name at all in prose, a path or an address", () => {
    const text =
      "Open a connection.\n\nRun `ls src/connect`.\n\nSee https://example.com/connect now.";
    expect(sortLines({ "a.md": text }, { anyOf: ["connect"] })).toEqual({
      doubtful: ["a.md:1", "a.md:3"],
    });
  });

  test("is past in the copy that Docusaurus keeps of the last version", () => {
    const copy = "versioned_docs/version-2.x/a.md";
    expect(sortLines({ "docs/a.md": "", [copy]: CODE })).toEqual({ past: [`${copy}:2`] });
  });

  test.each([
    ["versioned_docs/version-v1.x", "versioned_docs/version-v2.x"],
    ["acme-1.9", "acme-1.10"],
    ["v1-docs", "v2-docs"],
    ["docs_v1", "docs"],
  ])("is past in %s beside %s", (old, current) => {
    expect(sortLines({ [`${old}/a.md`]: CODE, [`${current}/a.md`]: CODE })).toEqual({
      past: [`${old}/a.md:2`],
      stale: [`${current}/a.md:2`],
    });
  });

  test("is stale in numbered folders that are no versions", () => {
    expect(sortLines({ "step-1/a.md": CODE, "step-2/a.md": "" })).toEqual({
      stale: ["step-1/a.md:2"],
    });
  });

  test("is doubtful under a lone version's folder, unless that holds most of the pages", () => {
    const files = { "v1/a.md": CODE, "b.md": "" };
    expect(sortLines(files)).toEqual({ stale: ["v1/a.md:2"] });
    expect(sortLines({ ...files, "c.md": "" })).toEqual({ doubtful: ["v1/a.md:2"] });
  });

  describe("in folders that hold the same pages", () => {
    const copy = (folder, words = "This page tells you all about") =>
      ["a", "b", "c"].map((name) => [`${folder}/${name}.md`, `${words} ${name}.\n`]);
    const sortCopies = (...copies) => {
      const files = Object.fromEntries(copies.flat());
      for (const [[first]] of copies) files[first] += CODE;
      return sortLines(files);
    };

    test.each([
      ["docs", "docs/maple"],
      ["docs", "site/r12"],
      ["docs/latest", "docs/maple"],
      ["docs/core", "frozen/2023-10"],
    ])("is stale in %s and doubtful in its copy %s", (current, other) => {
      expect(sortCopies(copy(current), copy(other))).toEqual({
        stale: [`${current}/a.md:3`],
        doubtful: [`${other}/a.md:3`],
      });
    });

    test("is doubtful in each where no name tells the current one", () => {
      expect(sortCopies(copy("maple"), copy("oak"))).toEqual({
        doubtful: ["maple/a.md:3", "oak/a.md:3"],
      });
    });

    test("is doubtful on a page that only the copy has", () => {
      const files = Object.fromEntries([...copy("docs"), ...copy("r12"), ["r12/x/d.md", CODE]]);
      expect(sortLines(files)).toEqual({ doubtful: ["r12/x/d.md:2"] });
    });

    test("is stale in each translation", () => {
      expect(sortCopies(copy("en"), copy("de", "Auf dieser Seite steht alles zu"))).toEqual({
        stale: ["en/a.md:3", "de/a.md:3"],
      });
    });
  });

  describe("and only mentions it", () => {
    const mention = { "a.md": "Plugins load during `acme.boot()`." };

    test("is doubtful where nothing teaches it", () => {
      expect(sortLines(mention)).toEqual({ doubtful: ["a.md:1"] });
    });

    test("is stale where the docs teach it", () => {
      expect(sortLines({ ...mention, "b.md": CODE })).toEqual({ stale: ["a.md:1", "b.md:2"] });
    });

    test("is doubtful where they warn against it as often", () => {
      const files = { ...mention, "b.md": CODE, "c.md": "`acme.boot()` is deprecated." };
      expect(sortLines(files)).toMatchObject({ stale: ["b.md:2"], doubtful: ["a.md:1"] });
    });

    test("beside a caution is stale only where other sections teach it", () => {
      const caution = { "a.md": `${CODE}\nCalling \`acme.boot()\` can be a security risk.` };
      expect(sortLines(caution)).toMatchObject({ doubtful: ["a.md:2"] });
      expect(sortLines({ ...caution, "b.md": CODE + CODE }).stale).toContain("a.md:2");
    });

    test("is doubtful in the past tense", () => {
      const files = { "a.md": "Back then we had `acme.boot()`.", "b.md": CODE };
      expect(sortLines(files)).toEqual({ stale: ["b.md:2"], doubtful: ["a.md:1"] });
    });
  });

  test("is doubtful where a plain word is a part of another name", () => {
    const files = { "a.md": "```py\nself.cache = 1\nopen(cache=True)\n```" };
    expect(sortLines(files, { anyOf: ["cache"] })).toEqual({
      stale: ["a.md:3"],
      doubtful: ["a.md:2"],
    });
  });

  test("needs all of its phrases near each other, or in the headings above", () => {
    const match = { allOf: ["free plan", "SSO"] };
    const filler = "More text. ".repeat(80);
    expect(sortLines({ "a.md": `The free plan.\n\n${filler}\n\nIt has SSO.` }, match)).toEqual({});
    expect(sortLines({ "a.md": `# Free plan\n\n${filler}\n\nIt has SSO.` }, match)).toEqual({
      stale: ["a.md:5"],
    });
  });
});

describe("a fact", () => {
  const fact = {
    statement: "The cache keeps entries in Redis.",
    match: { allOf: ["cache", "Redis"] },
  };
  const find = (files, own = fact, matcher = "claim") =>
    indexSource(toDocuments(files)).findFact(own, { matcher, question: "Where are entries kept?" });

  const importing = (code) => `## Import\n\n\`\`\`\n${code}\n\`\`\`\n\n## Stores\n\n`;

  test("is placed in the docs before a copy that may be for another version", () => {
    const places = find({
      "docs/a.md": "# About\n\nAmong much else that it does, the cache can use Redis.",
      "docs/b.md": "# B",
      "docs/c.md": "# C",
      "old-site/v1/cache.md": "# Cache\n\nEntries are kept in Redis.",
    }).listPlaces();
    expect(show(places)[0]).toBe("docs/a.md:3");
  });

  test("is stated however its accents are stored", () => {
    const files = { "a.md": "The café's cache is small.".normalize("NFD") };
    expect(find(files, { match: { allOf: ["café's cache"] } }).isStated).toBe(true);
  });

  test.each([
    [{ "a.md": "# Cache\n\n## Stores\n\nRedis works." }, true],
    [{ "a.md": "---\ntitle: Cache\n---\n## Stores\n\nRedis works." }, true],
    [{ "a.rst": "Cache\n=====\n\nStores\n------\n\nRedis works." }, true],
    [{ "a.md": `${importing('import { keep } from "cache"')}Redis works with \`keep\`.` }, true],
    [{ "a.md": `${importing("from cache import keep")}Redis works with \`keep\`.` }, true],
    [{ "a.md": `${importing('const keep = require("cache")')}Redis works with \`keep\`.` }, true],
    [{ "a.md": `${importing('import { keep } from "cache"')}Redis works.` }, false],
    [{ "CHANGELOG.md": "- The cache is faster.\n- Redis 7 works." }, false],
    [{ "CHANGELOG.md": "[cache]: /a\n[Redis]: /b" }, false],
    [{ "CHANGELOG.md": "- Typos.\n- The cache is faster.\n\n  It is kept in Redis." }, true],
    [{ "CHANGELOG.md": "The cache has new stores:\n\n- Disk\n- Redis" }, true],
    [{ "a.md": "## Cache\n\nIt is small.\n\n## Queues\n\nRedis works." }, false],
    [{ "a.md": "The cache is small.", "b.md": "Redis works." }, false],
  ])("in %j is stated: %s", (files, isStated) => {
    expect(find(files).isStated).toBe(isStated);
  });

  test("is stated by a line that would earn it as an answer", () => {
    const files = { "a.md": "Never put the cache in Redis." };
    expect(find(files, fact, "substring").isStated).toBe(true);
    expect(find(files, fact, "claim").isStated).toBe(false);
  });

  test("is placed where it is most relevant, and on a current page first", () => {
    const places = find({
      "CHANGELOG.md": "# Cache\n\nThe cache keeps entries in Redis.",
      "about.md": "# About\n\nThanks to Redis, to the npm cache and to all our many sponsors.",
      "cache.md": "# Cache\n\nEntries are kept in Redis.",
    }).listPlaces();
    expect(show(places)[0]).toBe("cache.md:3");
  });

  test("that is missing belongs on the page about it, or nowhere", () => {
    const queue = "# Queues\n\nJobs wait in Redis.";
    const cache = "# Cache\n\nIntro.\n\nThe cache keeps entries in memory.";
    expect(find({ "queue.md": queue, "cache.md": cache }).findNearest()).toEqual({
      file: "cache.md",
      line: 5,
    });
    expect(find({ "a.md": "# Fish\n\nWe keep fish." }).findNearest()).toBeUndefined();
  });
});

describe("the cause of a misstatement", () => {
  const diagnose = (files, more) =>
    diagnoseTrial({
      mode: "inject",
      source: toDocuments(files),
      misstatements: { boot },
      factsMissed: [],
      misstatementsHit: ["boot"],
      ...more,
    });

  test("names every stale line in one fix", () => {
    const diagnosis = diagnose({ "CHANGELOG.md": CODE, "a.md": CODE + CODE, "b.md": CODE });
    const [fix] = rankFixes([{ source: "docs", diagnosis }]);
    expect(show([fix, ...fix.otherLines])).toEqual(["a.md:2", "a.md:5", "b.md:2"]);
  });

  test("is unsure of a page about the past, and points to a warning that is there", () => {
    expect(diagnose({ "blog/a.md": CODE })).toMatchObject([
      { cause: "taught-by-source", uncertain: true, file: "blog/a.md" },
    ]);
    expect(diagnose({ "blog/a.md": CODE, "b.md": "`acme.boot()` was removed." })).toEqual([
      { id: "boot", cause: "from-model", file: "b.md", line: 1 },
    ]);
  });

  test("is unsure of a tool result that was cut from a changelog", () => {
    const result = "Call `acme.boot()` to start.";
    const toolCalls = [{ name: "search", kind: "mcp", status: "ok", result }];
    expect(diagnose({ "CHANGELOG.md": result }, { mode: "mcp", toolCalls })).toMatchObject([
      { uncertain: true, file: "CHANGELOG.md", toolCall: 0 },
    ]);
  });
});

test("words that a search brought together from two pages state no fact", () => {
  const files = { "a.md": "The cache is small.", "b.md": "Redis works." };
  const result = Object.values(files).join("\n\n");
  const diagnosis = diagnoseTrial({
    mode: "mcp",
    source: toDocuments(files),
    facts: { store: { match: { allOf: ["cache", "Redis"] } } },
    factsMissed: ["store"],
    misstatementsHit: [],
    toolCalls: [{ name: "search", kind: "mcp", status: "ok", result }],
  });
  expect(diagnosis).toMatchObject([{ cause: "not-in-source" }]);
});

test("every stale line is a warning, and a doubtful one has its own code", () => {
  const index = indexSource(toDocuments({ "a.md": CODE.repeat(9), "errors/b.md": CODE }));
  const sources = [{ id: "docs", index }];
  const warnings = checkContract({ question: "How?", misstatements: { boot }, sources });
  expect(warnings.map(({ code }) => code)).toEqual([
    ...Array(9).fill("source-asserts-misstatement"),
    "source-may-assert-misstatement",
  ]);
});
