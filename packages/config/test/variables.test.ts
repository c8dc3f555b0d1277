import { expect, test } from "vitest";
import { isSecretName, lookupVariable, providerKeyNames } from "../src/internal.ts";
import { build, load, question, refusal } from "./helpers.ts";

const phrase = (text) => ({ facts: { install: { statement: "s", match: { allOf: [text] } } } });

test("only ${UPPER_SNAKE_CASE} is replaced, once, and after parsing", async () => {
  const description = "${A}|$A|${a}|${A:-y}|$${A}|${B}";
  const { config, warnings } = await load(
    { product: { name: "k", description } },
    { env: { A: "x: [$&", B: "${A}" } },
  );
  expect(config.product.description).toBe("x: [$&|$A|${a}|${A:-y}|${A}|${A}");
  expect(warnings).toEqual([]);
});

test("a variable may stand for a number or a provider", async () => {
  const agents = { api: { provider: "${WHO}", model: "${SIZE}", maxTurns: "${SIZE}" } };
  const { config } = await load({ agents }, { env: { WHO: "openai", SIZE: "7" } });
  expect(config.agents.api).toEqual({ id: "api", provider: "openai", model: "7", maxTurns: 7 });
});

test("an unset variable warns once, and the file still loads", async () => {
  const sources = { a: { url: "${SITE}/llms.txt" }, b: { path: "${SITE}" } };
  const { config, warnings } = await load({ sources });
  expect(config.sources.a.url).toBe("/llms.txt");
  expect(warnings).toEqual([
    expect.stringMatching(/^pickled\.yml:\d+:\d+ {2}\$\{SITE\} is not set/),
  ]);
});

test("expansion in a question warns, and a phrase that ends up empty is an error", async () => {
  const { warnings } = await load(
    { questions: [{ ...question, question: "Is ${DIR} read?" }] },
    { env: { DIR: "/x" } },
  );
  expect(warnings).toEqual([expect.stringContaining("write $${DIR}")]);
  expect(await refusal(phrase("${DIR}"))).toMatch(/is empty.*\n.*\$\{DIR\} is not set/);
});

test("${PICKLED_PROJECT_DIR} is left for the shell", async () => {
  const line = 'npm pack "${PICKLED_PROJECT_DIR}"';
  const builds = [
    {
      ...build,
      workspace: { path: "f", setup: [line] },
      verifier: { failToPass: [{ run: line }] },
    },
  ];
  const { config, warnings } = await load({ builds }, { env: { PICKLED_PROJECT_DIR: "/outer" } });
  expect([
    config.builds[0].workspace.setup[0],
    config.builds[0].verifier.failToPass[0].run,
  ]).toEqual([line, line]);
  expect(warnings).toEqual([]);
});

test(".env is read as people save it, loses to the environment, and stays out of it", async () => {
  const env = { B: "real", E: "" };
  const files = {
    ".env": "\uFEFFA = café \r\n# note\r\nexport B=\"file\"\r\nC='x # y' # z\r\nE=file\r\n",
  };
  const project = await load(
    { product: { name: "k", description: "${A}|${B}|${C}" } },
    { env, files },
  );
  expect(project.config.product.description).toBe("café|real|x # y");
  expect(lookupVariable(project, "A")).toEqual({ value: "café", origin: ".env" });
  expect(lookupVariable(project, "B")).toEqual({ value: "real", origin: "environment" });
  expect(["E", "constructor"].map((name) => lookupVariable(project, name))).toEqual([
    undefined,
    undefined,
  ]);
  expect([env, process.env.C]).toEqual([{ B: "real", E: "" }, undefined]);
});

test("a .env folder is passed over, and a UTF-16 one is named", async () => {
  expect((await load({}, { files: { ".env/bin/python": "" } })).dotenv).toEqual({});
  expect(await refusal({}, { files: { ".env": Buffer.from("\uFEFFA=1", "utf16le") } })).toMatch(
    /^\.env .*UTF-16/,
  );
});

test("secrets are provider keys, and long values with telling names", async () => {
  const servers = {
    a: {
      url: "https://me:url-password@kiln.example/${TEAM}",
      headers: { Authorization: "Bearer typed-in-file" },
    },
    b: {
      command: "x",
      args: ["${DOCS_TOKEN}"],
      env: { "db-password": "env-password", PIN_KEY: "short", AREA: "north-west" },
    },
  };
  const project = await load(
    {
      agents: { api: { provider: "openai", model: "m", apiKeyEnv: "GATE" } },
      contexts: { blind: { mode: "mcp", servers } },
    },
    {
      env: {
        GATE: "gate-value",
        ANTHROPIC_API_KEY: "from-real-env",
        TEAM: "platform-team",
        DOCS_TOKEN: "docs-token",
      },
      files: { ".env": "ANTHROPIC_API_KEY=from-dot-env\nUNUSED_SECRET=never-expanded" },
    },
  );
  const expected =
    "Bearer typed-in-file,docs-token,env-password,from-dot-env,from-real-env,gate-value,typed-in-file,url-password";
  expect(project.credentials.toSorted()).toEqual(expected.split(","));
  expect(project.secrets).toEqual([...project.credentials, "never-expanded"]);
  expect(providerKeyNames(project)).toEqual(
    expect.arrayContaining(["GATE", "CLAUDE_CODE_OAUTH_TOKEN", "CODEX_API_KEY"]),
  );
  expect(["X-Api-Key", "apikey", "KEYWORD"].map(isSecretName)).toEqual([true, true, false]);
});

test.each([
  [phrase("${MY_TOKEN}"), "holds a secret"],
  [{ questions: [{ ...question, examples: { pass: ["use ${MY_TOKEN}"] } }] }, "holds a secret"],
  [{ builds: [{ ...build, goal: "${MY_TOKEN}" }] }, "holds a secret"],
  [{ questions: [{ ...question, agents: ["${MY_TOKEN}"] }] }, "[redacted]"],
  [{ agents: { api: { provider: "${MY_TOKEN}" } } }, "[redacted]"],
  ["headers: { a: hunter2-hunter2\n", "not valid YAML"],
  ["password: *hunter2-hunter2\n", "not valid YAML"],
])("the error for %j prints no secret", async (config, words) => {
  const message = await refusal(config, { env: { MY_TOKEN: "hunter2-hunter2" } });
  expect(message).toContain(words);
  expect(message).not.toContain("hunter2");
});
