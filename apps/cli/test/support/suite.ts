import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, pickled, writeFiles } from "@pickled/testkit";
import { startModelServer } from "@pickled/testkit/model-server";
import { onTestFinished } from "vitest";

export const KEY = "sk-dummy-key-for-tests";
export const RIGHT = "Run npm install acme.";

/** A config of `count` questions for one Anthropic agent. JSON is YAML too. */
export function suiteConfig({ count = 3, contexts = ["blind"], question = {}, ...overrides } = {}) {
  return {
    schemaVersion: 2,
    product: { name: "acme", description: "A job queue" },
    sources: { readme: { path: "./README.md" } },
    agents: { api: { provider: "anthropic", model: "claude-haiku-4-5" } },
    contexts: {
      blind: { mode: "memory" },
      handed: { mode: "inject", source: "readme" },
      browsing: { mode: "web" },
    },
    facts: {
      install: { statement: "It installs from npm.", match: { allOf: ["npm install acme"] } },
    },
    misstatements: {
      legacy: { statement: "Names the retired package.", match: { anyOf: ["acme-legacy"] } },
    },
    questions: Array.from({ length: count }, (_, index) => ({
      id: `q${index}`,
      question: `How do I start, case #${index}?`,
      agents: Object.keys(overrides.agents ?? { api: 0 }),
      contexts,
      expects: ["install"],
      rejects: ["legacy"],
      ...question,
    })),
    ...overrides,
  };
}

/** Which question a request asks. */
export const caseOf = (request) => Number(/case #(\d+)/.exec(request.text)[1]);

/** A project and a scripted model behind it. `suite.reply` can be changed between runs. */
export async function startSuite({
  config = suiteConfig(),
  reply = () => RIGHT,
  files = {},
  promptCache = false,
} = {}) {
  const dir = makeFolder({ "README.md": `# acme\n\n${RIGHT}\n`, ...files });
  const server = await startModelServer({ reply: (request) => suite.reply(request), promptCache });
  onTestFinished(() => server.close());
  const env = {
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_BASE_URL: server.url,
    OPENAI_API_KEY: KEY,
    OPENAI_BASE_URL: server.url,
  };
  const suite = {
    dir,
    server,
    reply,
    configure: (next) => writeFiles(dir, { "pickled.yml": JSON.stringify(next, null, 1) }),
    run: (args, moreEnv = {}) => pickled(args, { cwd: dir, env: { ...env, ...moreEnv } }),
    async json(args, moreEnv = {}) {
      const { exitCode, stdout, stderr } = await suite.run([...args, "--json"], moreEnv);
      if (stdout === "") throw new Error(`No JSON, exit ${exitCode}: ${stderr}`);
      return { exitCode, stderr, receipt: JSON.parse(stdout) };
    },
    read: (path) => readFileSync(join(dir, path), "utf8"),
    runFolders: () =>
      readdirSync(join(dir, ".pickled/runs")).map((id) => join(dir, ".pickled/runs", id)),
  };
  suite.configure(config);
  return suite;
}

export const cellsOf = (receipt) =>
  (receipt.questions ?? receipt.builds).flatMap((task) => task.cells);

export const trialsOf = (receipt) =>
  cellsOf(receipt).flatMap((cell) => cell.trials ?? cell.attempts);

/** A receipt without what differs between any two runs. */
export const timeless = (receipt) =>
  JSON.parse(JSON.stringify(receipt), (key, value) =>
    ["runId", "startedAt", "durationMs"].includes(key) ? undefined : value,
  );

/** A build that a `command` agent passes by writing `done.txt`. */
export function buildParts(agentLine = "echo PRIVATE-DIFF > done.txt; echo PRIVATE-ANSWER") {
  return {
    files: {
      "fixture/notes.txt": "notes\n",
      "fixture/check.sh": "#!/bin/sh\necho PRIVATE-OUTPUT\ntest -f done.txt\n",
    },
    agent: { provider: "command", command: ["sh", "-c", agentLine] },
    build: {
      id: "finish",
      goal: "Finish the job.",
      agents: ["builder"],
      contexts: ["blind"],
      workspace: { path: "./fixture" },
      verifier: { failToPass: [{ run: "./check.sh" }] },
    },
  };
}
