import { join } from "node:path";
import { makeFolder } from "@pickled/testkit";
import fc from "fast-check";
import { dump } from "js-yaml";
import { describe, expect, test } from "vitest";
import { loadProject } from "../src/index.ts";
import { privatePaths } from "../src/internal.ts";
import { interpretConfig } from "../src/load/load-project.ts";
import { parseYaml } from "../src/yaml/read.ts";
import { base, build, damaged, failure, load, question, refusal, SMALL } from "./helpers.ts";

describe("a valid file", () => {
  test("gets its defaults, and no source or fixture is read", async () => {
    const verifier = {
      timeout: 20,
      failToPass: [{ run: "a" }],
      passToPass: [{ name: "b", run: "c", timeout: 5 }],
    };
    const { config, warnings } = await load({ builds: [{ ...build, verifier }] });
    expect(warnings).toEqual([]);
    expect(config.matcher).toBe("claim");
    expect(config.sources.readme).toEqual({
      id: "readme",
      kind: "path",
      path: "./README.md",
      maxBytes: 4 * 2 ** 20,
    });
    expect(config.questions).toEqual([
      { ...question, trials: 1, tags: [], rejects: [], examples: { pass: [], fail: [] } },
    ]);
    expect(config.builds[0].workspace).toEqual({ path: "./fixture", setup: [], timeout: 600 });
    expect(config.builds[0].verifier).toEqual({
      failToPass: [{ name: "a", run: "a", timeout: 20 }],
      passToPass: [{ name: "b", run: "c", timeout: 5 }],
      protect: [],
      allow: [],
    });
  });

  test("is found by its folder or by its own path", async () => {
    const dir = makeFolder({ "pickled.yaml": SMALL, "é b/other.yml": SMALL });
    expect((await loadProject({ path: dir })).file).toBe(join(dir, "pickled.yaml"));
    expect((await loadProject({ path: join(dir, "é b/other.yml") })).dir).toBe(join(dir, "é b"));
    const missing = await failure(loadProject({ path: join(dir, "é b") }));
    expect(missing).toMatchObject({
      code: "config-not-found",
      message: expect.stringContaining("pickled init"),
    });
  });

  test.each(["constructor", "__proto__", "1.10", "true"])("may use the id %s", async (id) => {
    const { config } = await load(SMALL.replaceAll(/\b(search|blind|install|setup)\b/g, id));
    expect(config.agents[id]).toEqual({ id, provider: "keyword" });
    expect(Object.keys(config.facts)).toEqual([id]);
    expect(config.questions[0]).toMatchObject({ id, agents: [id], contexts: [id], expects: [id] });
    expect(config.agents.toString).toBeUndefined();
  });

  test("may leave a section empty", async () => {
    expect((await load(`${SMALL}builds:\nmisstatements:\nthresholds:\n`)).config.builds).toEqual(
      [],
    );
  });

  test("names its answer key", async () => {
    const verifier = { ...build.verifier, hidden: "./secret-tests" };
    const builds = [{ ...build, verifier, referenceSolution: { patch: "fix.patch" } }];
    const project = await load(
      { builds },
      { files: { "pickled.yml.bak.2": "", "pickled.yml.md": "" } },
    );
    const names = [
      "pickled.yml",
      "pickled.yml.bak.2",
      ".env",
      ".pickled",
      "fix.patch",
      "secret-tests",
    ];
    expect(privatePaths(project)).toEqual(names.map((name) => join(project.dir, name)));
  });
});

describe("mistakes", () => {
  test("are all reported at once, in order, each with its place and a suggestion", async () => {
    const text = SMALL.replace("keyword", "keywrd")
      .replace("mode:", "mod:")
      .replace("[blind]", '[blind, "blnd"]')
      .replace("[install]", "[install]\n    trials: 0");
    expect((await refusal(text)).split("\n")).toEqual([
      'pickled.yml:4:23  agents.search.provider must be claude-code, codex-cli, gemini-cli, opencode, anthropic, openai, keyword or command, not "keywrd". Did you mean "keyword"?',
      'pickled.yml:6:12  contexts.blind has the unknown key "mod". Did you mean "mode"?',
      'pickled.yml:15:23  question "setup" names the context "blnd", which is not declared. Did you mean "blind"?',
      "pickled.yml:17:13  questions[0].trials must be at least 1, not 0.",
    ]);
  });

  const agent = (api) => ({ agents: { api } });
  const context = (blind) => ({ contexts: { blind } });
  const match = (written) => ({ facts: { install: { statement: "s", match: written } } });
  const servers = { docs: { url: "https://kiln.example/mcp" } };

  test.each([
    [{ product: { name: "kiln" } }, 'needs the key "description"'],
    [
      { sources: { a: { path: "a", url: "https://kiln.example" } } },
      "exactly one of path, url and codebase",
    ],
    [{ sources: { a: "./README.md" } }, "must be a mapping. Its keys are path, url, follow"],
    [{ sources: { a: { url: "kiln.example" } } }, "starts with http"],
    [{ sources: { a: { path: "https://kiln.example" } } }, 'Did you mean "url"?'],
    [{ sources: { a: { path: "a", exclude: [] } } }, "needs codebase"],
    [{ sources: { a: { codebase: "a", maxBytes: 4194305 } } }, "at most 4,194,304"],
    [agent({ provider: "openai" }), 'needs the key "model"'],
    [agent({ provider: "command" }), 'needs the key "command"'],
    [agent({ provider: "command", command: "./run" }), "must be a list"],
    [agent({ provider: "command", command: [""] }), "names no program"],
    [agent({ provider: "openai", model: "m", apiKeyEnv: "sk-1" }), "not the key itself"],
    [context({ mode: "inject" }), 'needs the key "source"'],
    [context({ mode: "inject", source: "toString" }), '"toString", which is not declared'],
    [context({ mode: "memory", source: "readme" }), "takes no source"],
    [context({ mode: "web", servers }), "takes no servers"],
    [context({ mode: "mcp" }), "at least one of servers and source"],
    [context({ mode: "mcp", servers: {} }), "needs a server or a source"],
    [context({ mode: "mcp", servers: { docs: {} } }), "exactly one of url and command"],
    [{ ...agent({ provider: "keyword" }), ...context({ mode: "web" }) }, "keyword has no web mode"],
    [
      { ...agent({ provider: "keyword" }), ...context({ mode: "mcp", servers }) },
      "a source with no servers",
    ],
    [
      { ...agent({ provider: "openai", model: "m", api: "chat" }), ...context({ mode: "web" }) },
      "api: chat has no web",
    ],
    [match({}), "at least one of allOf, anyOf and regex"],
    [match({ anyOf: [] }), "at least 1 entry"],
    [match({ allOf: [" "] }), "is empty"],
    [match({ allOf: [{ retries: 3 }] }), "Put quotes around"],
    [match({ regex: ["a(?=b)"] }), "not a usable pattern"],
    [{ questions: [{ ...question, expects: undefined }] }, "checks nothing"],
    [{ questions: [{ ...question, expects: [] }] }, "checks nothing"],
    [{ questions: [{ ...question, rejects: ["install"] }] }, "It is one of the facts"],
    [{ questions: undefined }, "no task"],
    [{ builds: [{ ...build, id: "setup" }] }, 'duplicate task id "setup"'],
    [{ builds: [{ ...build, agents: ["api"] }] }, "anthropic cannot edit files"],
    [{ builds: [{ ...build, requires: ["instal"] }] }, 'Did you mean "install"?'],
    [{ thresholds: { questions: 79.5 } }, "a whole number"],
    [{ threshold: 80 }, 'Did you mean "thresholds"?'],
    [{ schemaVersion: 3 }, "schemaVersion 3 is newer"],
    [{ schemaVersion: undefined }, "pickled migrate"],
    [{ toolsets: {} }, "pickled migrate"],
    [{ questions: [{ ...question, checks: {} }] }, "pickled migrate"],
  ])("%j gives one line that says: %s", async (config, words) => {
    const message = await refusal(config);
    expect(message).toMatch(/^pickled\.yml:\d+:\d+ {2}.*$/);
    expect(message).toContain(words);
  });

  test("past 200 are counted", async () => {
    const questions = Array.from({ length: 250 }, (_, id) => ({
      ...question,
      id: `q${id}`,
      agents: ["x"],
    }));
    expect(await refusal({ questions })).toMatch(/50 more, not listed\.$/);
  });

  test("of any shape, anywhere, give a located message and never a crash", async () => {
    const sound = {
      ...base,
      builds: [build],
      contexts: { blind: { mode: "mcp", source: "readme", servers } },
    };
    const property = fc.asyncProperty(damaged(sound), async (config) => {
      const document = parseYaml({ text: dump(config), label: "pickled.yml", scalars: "text" });
      await interpretConfig(document, { env: {}, dotenv: {} }).catch((error) => {
        expect(error.message).toMatch(/^pickled\.yml:\d+:\d+ {2}/);
      });
    });
    await fc.assert(property, { seed: 11, numRuns: 600 });
  });
});

test.each([
  [
    { agents: { api: { provider: "claude-code", model: "m", temperature: 0 } } },
    "temperature, which claude-code cannot",
  ],
  [{ contexts: { blind: { mode: "web", source: "readme" } } }, "is no URL"],
  [{ questions: [{ ...question, agents: ["api", "api"] }] }, "counts once"],
])("%j loads with a warning", async (written, words) => {
  const { config, warnings } = await load(written);
  expect(warnings).toEqual([expect.stringContaining(words)]);
  expect(config.questions[0].agents).toEqual(["api"]);
});
