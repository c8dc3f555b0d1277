import { fileURLToPath } from "node:url";
import { pickled, writeFiles } from "@pickled/testkit";
import { expect, test } from "vitest";
import { startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

const fence = (code) => `\`\`\`js\nimport { queue } from "acme";\n${code}\n\`\`\`\n`;
const TYPES = `export declare const queue: {
  add(name: string, options?: { delayMs?: number }): void;
  /** @deprecated Use add. */ push(name: string): void;
};`;
const FILES = {
  "package.json": '{ "name": "acme", "version": "3.0.0", "types": "index.d.ts" }',
  "index.d.ts": TYPES,
  "README.md": `# acme\n\nWait first:\n\n${fence('queue.add("a", { delay: 1 });')}`,
};
const ANSWERS = {
  "Is it right?": fence('queue.add("PRIVATE-CODE");'),
  "Is it taught?": fence('queue.add("PRIVATE-CODE", { delay: 5 });'),
  "Is it invented?": fence('queue.drain("PRIVATE-CODE");'),
  "Is it old?": fence('queue.push("a");'),
  "Is it prose?": "Add a job to the queue.",
};

const configure = (api = {}) => ({
  ...suiteConfig(),
  api: { packages: ["."], ...api },
  defaults: { agents: ["api"], contexts: ["handed"] },
  questions: Object.keys(ANSWERS),
});
const start = (files = {}) =>
  startSuite({
    config: configure(),
    files: { ...FILES, ...files },
    reply: ({ text }) => Object.entries(ANSWERS).find(([question]) => text.includes(question))[1],
  });
const listVetoes = (receipt) => trialsOf(receipt).map(({ veto, verdict }) => veto ?? verdict);

test("a plain list of questions is held to the package's types, and can be scored again", async () => {
  const suite = await start();
  const { receipt } = await suite.json(["check"]);
  expect(listVetoes(receipt)).toEqual(["YES", "unknown-api", "unknown-api", "YES", "no-api-use"]);
  expect(receipt.api.packages).toEqual([{ name: "acme", version: "3.0.0" }]);
  expect(receipt.fixes).toMatchObject([
    { id: "add({ delay: … })", cause: "taught-by-source", file: "README.md", line: 7 },
    { id: "queue.drain", cause: "from-model" },
  ]);
  expect(receipt.apiNames).toMatchObject([
    {
      name: "add({ delay: … })",
      nearest: "delayMs",
      by: [{ agent: "api", context: "handed", trials: 1 }],
    },
    { name: "queue.drain" },
    { name: "queue.push", problem: "deprecated", advice: "Use add." },
  ]);
  expect(JSON.stringify(receipt)).not.toContain("PRIVATE-CODE");
  const { stdout } = await suite.run(["report", "latest"]);
  expect(stdout).toContain("Correct README.md:7");
  expect(stdout).toContain("5 questions have no facts");
  expect(stdout).toContain("Invented names, not in acme 3.0.0");

  suite.configure(configure({ deprecated: "veto" }));
  writeFiles(suite.dir, { "index.d.ts": TYPES.replace("add(", "drain(name: string): void; add(") });
  const again = await suite.json(["rescore"]);
  expect(listVetoes(again.receipt)).toEqual([
    "YES",
    "unknown-api",
    "YES",
    "deprecated-api",
    "no-api-use",
  ]);
  expect(suite.server.count).toBe(5);
});

test("an invented name vetoes an answer that holds every fact", async () => {
  const config = suiteConfig({ count: 1, api: { packages: ["."] } });
  const reply = () => `Run npm install acme.\n\n${fence("queue.drain();")}`;
  const { receipt } = await (await startSuite({ config, files: FILES, reply })).json(["check"]);
  expect(trialsOf(receipt)).toMatchObject([{ verdict: "NO", factsCovered: ["install"] }]);
});

test("code that the compiler fails on has no verdict where the question has no facts", async () => {
  const code = fence('queue.add("PRIVATE-CODE");\n@ namespace await');
  const questions = [
    { id: "bare", question: "Is it bare?" },
    { id: "guarded", question: "Is it guarded?", rejects: ["legacy"] },
    { id: "told", question: "Is it told?", expects: ["install"] },
  ];
  const config = { ...configure(), questions };
  const files = { ...FILES, "README.md": code, "AGENTS.md": code };
  const suite = await startSuite({ config, files, reply: () => `Run npm install acme.\n${code}` });
  const failed = expect.stringContaining("the TypeScript compiler failed on its code");
  const { receipt } = await suite.json(["check"]);
  expect(trialsOf(receipt)).toMatchObject([
    { status: "error", error: failed },
    { status: "error", error: failed },
    { verdict: "YES" },
  ]);
  expect(JSON.stringify(receipt)).not.toContain("PRIVATE-CODE");
  expect((await suite.json(["test"])).receipt.warnings).toContainEqual(
    expect.objectContaining({ code: "source-api-unchecked", message: failed }),
  );
  expect((await suite.json(["audit"])).receipt.findings).toMatchObject([{ message: failed }]);

  const withFacts = questions.map((one) => ({ ...one, expects: ["install"] }));
  suite.configure({ ...config, questions: withFacts });
  expect(trialsOf((await suite.json(["rescore"])).receipt)).toMatchObject(
    Array(3).fill({ verdict: "YES", api: { unread: "compiler-failed" } }),
  );
});

test("test and audit name each line of code that uses a wrong name", async () => {
  const suite = await start({ "AGENTS.md": `# Notes\n\n${fence('queue.push("a");')}` });
  const tested = await suite.json(["test", "--strict"]);
  expect(tested.exitCode).toBe(1);
  expect(tested.receipt.warnings).toMatchObject([
    { code: "source-uses-unknown-api", file: "README.md", line: 7 },
  ]);
  expect((await suite.json(["audit"])).receipt.findings).toMatchObject([
    { rule: "source-uses-deprecated-api", file: "AGENTS.md", line: 5 },
  ]);
});

test.each([["check"], ["check", "--plan"], ["test"], ["doctor"]])(
  "%s refuses a package that is not built, and spends nothing",
  async (...args) => {
    const suite = await start({
      "package.json": '{ "name": "acme", "exports": "./dist/index.js" }',
    });
    const { exitCode, stdout, stderr } = await suite.run(args);
    expect(exitCode).toBeGreaterThan(0);
    expect(stdout + stderr).toContain("Build it first");
    expect(suite.server.count).toBe(0);
  },
);

test("the example's recipes use an option that does not exist", async () => {
  const config = fileURLToPath(new URL("../../../examples/tiny-retry/api.yml", import.meta.url));
  const { stderr } = await pickled(["test", config]);
  expect(stderr).toMatch(/docs\/recipes.md:10 .*maxDelay.* nearest real name is maxDelayMs/);
});

test("a warning about a project context names its files", async () => {
  const contexts = { rules: { mode: "project", instructions: "ship/rules.md" } };
  const suite = await startSuite({
    config: { ...suiteConfig({ count: 1, contexts: ["rules"] }), contexts },
    files: { "ship/rules.md": "# Rules\n\nInstall acme-legacy.\n" },
  });
  const { stderr } = await suite.run(["test"]);
  expect(stderr).toContain('The text of ship/rules.md never states the fact "install"');
  expect(stderr).toMatch(/ship\/rules.md:3 .*This line asserts the misstatement "legacy"/);
  expect(stderr).not.toContain("context:");
});
