import { makeFolder, writeFiles } from "@pickled/testkit";
import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { parseYaml } from "../src/internal.ts";
import { migrateConfig } from "../src/migrate/migrate.ts";
import { damaged, failure, load, SMALL } from "./helpers.ts";

const migrate = (text, env = {}) =>
  migrateConfig({ path: makeFolder({ "pickled.yml": text }), env });

async function migrated(old) {
  const { text, notes, loadError } = await migrate(old);
  expect(loadError).toBeUndefined();
  for (const note of notes) expect(text).toContain(`# - ${note.replace(/^\S+ {2}/, "")}`);
  return { ...(await load(text)).config, text, notes: notes.join("\n") };
}

const TOOL = `tool: { name: kiln, description: A build cache }
targets:
  fast: { category: cli, provider: claude-code, model: haiku, maxTurns: 4 }
`;

const ACCESS = `product: { name: kiln, description: A build cache }
sources: { guide: ./guide.md, site: "https://kiln.example/llms.txt" }
agents:
  fast: { provider: claude-code, model: haiku }
access:
  blind: { source: none, tools: none }
  handed: { source: guide, tools: none }
  browse: { source: site, tools: web }
  served: { source: none, tools: mcp, servers: { docs: { url: "https://kiln.example/mcp" } } }
`;

test("scenarios with no checks are listed and kept as comments", async () => {
  const old = `${TOOL}contexts:
  online: { allowedTools: [WebSearch, WebFetch, Bash] }
matrix: { target: [fast], context: [online] }
scenarios:
  - { name: First run, prompt: "How do I\\nstart?" }
`;
  const { text, notes, loadError } = await migrate(old);
  expect(notes).toEqual([
    expect.stringMatching(/^pickled\.yml:5:13 .*Bash left out/),
    expect.stringMatching(/^pickled\.yml:8:5 .*"First run" has no checks/),
  ]);
  expect(loadError).toContain("no task");
  const finished = text.replaceAll("  # ", "  ").replace("expects: []", "expects: [f]");
  const { config } = await load(
    `${finished}facts: { f: { statement: s, match: { allOf: [warm] } } }`,
  );
  expect(config.questions).toMatchObject([
    { id: "first_run", question: "How do I\nstart?", contexts: ["online"] },
  ]);
  expect(config.contexts.online.mode).toBe("web");
});

test("traps become misstatements, and citation checks are listed", async () => {
  const { questions, misstatements, contexts, thresholds, notes } = await migrated(`${TOOL}
docs: { sources: { guide: ./guide.md, other: ./other.md } }
scenarios:
  - name: Flags
    prompt: Which flags exist?
    requiredSources: [guide]
    traps:
      - { id: old, match: "--preheat", reason: Removed }
      - { id: slogan, pattern: 'zero\\s+config', flags: gi }
      - { id: hard, pattern: '(?<!not )free' }
  - { name: Flags, prompt: And now?, traps: [{ id: old, match: "--fire", reason: Removed }] }
threshold: 72.5
`);
  expect(questions).toMatchObject([
    { id: "flags", agents: ["fast"], contexts: ["given_guide"], rejects: ["old", "slogan"] },
    { id: "flags_2", contexts: ["given_guide", "given_other"], rejects: ["old_2"] },
  ]);
  expect(misstatements.old).toEqual({ statement: "Removed", match: { anyOf: ["--preheat"] } });
  expect(misstatements.slogan.match).toEqual({ regex: ["(?i)zero\\s+config"] });
  expect(contexts.given_guide).toMatchObject({ mode: "inject", source: "guide" });
  expect(thresholds).toEqual({ questions: 73 });
  expect(notes).toMatch(/cite guide.*\n.*\(\?<!not \)free.*\n.*several sources/);
});

test("a matrix becomes one context for each source and toolset, and variables stay", async () => {
  const old = `${TOOL}  odd: { provider: abacus }
docs:
  sources:
    site: https://kiln.example/docs
    code: { type: codebase, path: "src/**", exclude: ["**/*.test.ts"], maxBytes: 900, audit: { traps: false } }
toolsets:
  none: {}
  index:
    mcpServers:
      docs: { type: http, url: "https://kiln.example/mcp", headers: { X-Key: "\${DOCS_KEY}" } }
scenarios:
  - name: Ports
    prompt: Which port?
    matrix: { interfaces: [fast, odd], sources: [none, site], toolsets: [none, index] }
    expected: { includes: [8080], symbols: [1.10], excludes: ["a, b: c"], mood: calm }
    verifiers: { sources: [site] }
`;
  const { questions, contexts, sources, facts, misstatements, agents, notes } = await migrated(old);
  expect(questions[0]).toMatchObject({
    agents: ["fast"],
    contexts: ["memory", "index", "given_site", "index_site"],
  });
  expect(contexts.index_site).toMatchObject({ mode: "mcp", source: "site", servers: { docs: {} } });
  expect(sources).toMatchObject({ site: { kind: "url" }, code: { glob: "src/**", maxBytes: 900 } });
  expect(agents.fast.maxTurns).toBe(4);
  expect(Object.values(facts).map(({ match }) => match.allOf)).toEqual([["8080"], ["1.10"]]);
  expect(misstatements.a_b_c.match.anyOf).toEqual(["a, b: c"]);
  expect(notes).toMatch(/abacus.*\n.*code\.audit.*\n.*expected\.mood.*\n.*verifiers/);
  expect((await migrate(old, { DOCS_KEY: "hunter2-hunter2" })).text).toContain(
    "X-Key: ${DOCS_KEY}",
  );
});

test("checks are shared, and a fail example that only misses a fact is listed", async () => {
  const { questions, contexts, facts, notes, text } = await migrated(`${ACCESS}questions:
  # Asked most often.
  - id: start
    ask: How do I start?
    agents: [fast]
    access: [blind, handed]
    checks:
      mustMention: [kiln warm]
      mustMentionOneOf: [{ label: names a store, values: [disk, bucket] }]
      mustNotMention: [preheat]
    examples: { pass: [kiln warm on disk], fail: [Use preheat., No idea.] }
  - { id: again, ask: Again?, agents: [fast], access: [served], checks: { mustMention: [kiln warm] }, examples: { fail: [No.] } }
`);
  expect(Object.values(contexts).map(({ mode }) => mode)).toEqual([
    "memory",
    "inject",
    "web",
    "mcp",
  ]);
  expect(Object.keys(facts)).toEqual(["kiln_warm", "names_a_store"]);
  expect(questions.map(({ examples }) => examples.fail)).toEqual([["Use preheat."], ["No."]]);
  expect(notes).toContain('"No idea."');
  expect(text).toContain("  # Asked most often.\n  - id: start");
});

test("build tasks keep their workspace and commands, and share the threshold", async () => {
  const { builds, thresholds } = await migrated(`${ACCESS}tasks:
  - { id: ask, prompt: How?, agents: [fast], access: [blind], checks: { mustMention: [warm] } }
  - id: make
    kind: build
    prompt: Add a cache.
    agents: [fast]
    access: [handed]
    trials: 2
    workspace: { path: ./app, setup: [npm ci] }
    verify: [npm test, { name: types, run: tsc }]
threshold: 60
`);
  expect(builds).toMatchObject([
    { goal: "Add a cache.", trials: 2, workspace: { path: "./app", setup: ["npm ci"] } },
  ]);
  expect(builds[0].verifier.failToPass).toMatchObject([
    { run: "npm test" },
    { name: "types", run: "tsc" },
  ]);
  expect(thresholds).toEqual({ questions: 60, builds: 60 });
});

test("a file with no targets and one source gets the old defaults", async () => {
  const { agents, questions, notes } = await migrated(`tool: { name: k, description: d }
docs: { source: ./README.md }
scenarios: [{ name: Démarrage 快速, prompt: How?, expected: { includes: [warm] } }]
`);
  expect(agents.default).toMatchObject({ provider: "claude-code", model: "sonnet" });
  expect(questions).toMatchObject([{ id: "démarrage_快速", contexts: ["given_docs"] }]);
  expect(notes).toContain('"default" was added');
});

test("a file that lacks only its version keeps its text", async () => {
  const { text } = await migrate(`# Ours\n${SMALL.replace("schemaVersion: 2\n", "")}`);
  expect(text).toBe(`# Ours\n${SMALL}`);
});

test("a half-migrated file keeps what was already version 2", async () => {
  const { questions } = await migrated(
    `${SMALL}  - { id: old, ask: Why?, agents: [search], access: [blind], checks: { mustMention: [install] } }\n`,
  );
  expect(questions.map(({ expects }) => expects)).toEqual([["install"], ["install_2"]]);
});

test("other YAML is refused", async () => {
  expect((await failure(migrate("services: { web: {} }"))).message).toContain("no Pickled config");
});

test("a value of any shape, anywhere, gives valid YAML and never a crash", async () => {
  const scenario = {
    name: "n",
    prompt: "p",
    matrix: { sources: ["guide"], toolsets: ["index"] },
    expected: { includes: ["a"], anyOf: [{ label: "l", values: ["b"] }] },
    traps: [{ id: "t", pattern: "c", flags: "i" }],
    examples: { pass: ["a b"], fail: ["c"] },
  };
  const sound = {
    ...parseYaml({ text: ACCESS, label: "old" }).value,
    toolsets: { index: { mcpServers: { docs: { command: "x" } } } },
    scenarios: [scenario],
    tasks: [{ kind: "build", prompt: "g", workspace: { path: "w" }, verify: ["v"] }],
    threshold: 60,
  };
  const path = makeFolder();
  const property = fc.asyncProperty(damaged(sound), async (old) => {
    writeFiles(path, { "pickled.yml": dump(old) });
    const { text } = await migrateConfig({ path, env: {} });
    expect(parseYaml({ text, label: "new" }).value.schemaVersion).toBe(2);
  });
  await fc.assert(property, { seed: 3, numRuns: 400 });
});
