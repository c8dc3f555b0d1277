import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { decideOutcome, readReceipt, renderReceipt } from "@pickled/receipts";
import { git } from "@pickled/testkit";
import { describe, expect, test } from "vitest";
import { buildParts } from "../../../apps/cli/test/support/suite.ts";
import { findReceipt, planTasks, rescoreRun } from "../src/index.ts";
import { openSuite, RIGHT, suiteConfig } from "./support.ts";

const PAGE = `# Start\n\nTo start, in any case: ${RIGHT}\n`;
const DOCS = { "docs/start.md": PAGE, "docs/other.md": "# Other\n\nWorkers drain the queue.\n" };
const search = { search: { provider: "keyword" } };
const fromDocs = ({ text }) => (text.includes("npm install acme") ? RIGHT : "Use yarn.");

function commit({ dir }) {
  git(dir, "add", "--all");
  git(dir, "commit", "--quiet", "--message", "Change");
}

async function openRepository({ files = DOCS, reply = fromDocs, ...overrides } = {}) {
  const sources = { readme: { codebase: "docs/**/*.md" } };
  const config = suiteConfig({ count: 1, contexts: ["blind", "handed"], sources, ...overrides });
  const suite = await openSuite({ config, files, reply });
  await suite.load();
  git(suite.dir, "init", "--quiet");
  commit(suite);
  const compare = async (more) => (await suite.run({ base: "HEAD", ...more })).receipt;
  return Object.assign(suite, { compare, remove: (path) => rmSync(join(suite.dir, path)) });
}

test("a deleted page that no question needs passes, and is said to be unmeasured", async () => {
  const suite = await openRepository({ agents: search });
  suite.remove("docs/other.md");
  const text = await renderReceipt({ receipt: await suite.compare(), format: "terminal" });
  expect(text).toContain("No question needed the 1 removed file");
});

test("a deleted page fails and leads the fixes, and restoring it shows the gain", async () => {
  const suite = await openRepository({ agents: search });
  suite.remove("docs/start.md");
  const readState = () => [
    git(suite.dir, "--no-optional-locks", "status", "--short"),
    readFileSync(join(suite.dir, ".git/index")),
  ];
  const state = readState();
  const worse = await suite.compare();
  expect(readState()).toEqual(state);
  expect(decideOutcome(worse)).toBe("failed");
  expect(worse.comparison).toMatchObject({
    worse: [{ context: "handed", files: [{ file: "docs/start.md", change: "removed" }] }],
    base: { unchangedCells: 1, lostFacts: [{ id: "install", file: "docs/start.md", line: 3 }] },
  });
  suite.write({ "run.json": await renderReceipt({ receipt: worse, format: "json" }) });
  const saved = await readReceipt({ path: join(suite.dir, "run.json") });
  for (const format of ["terminal", "markdown", "html", "junit"])
    expect(await renderReceipt({ receipt: saved, format })).toContain(
      "Lost since HEAD: docs/start.md:3",
    );
  expect((await findReceipt({ name: "latest", path: suite.dir })).runId).toBe(worse.runId);

  commit(suite);
  suite.write({ "docs/start.md": PAGE });
  expect((await suite.compare()).comparison).toMatchObject({
    outcome: "passed",
    better: [{ context: "handed", files: [{ file: "docs/start.md", change: "added" }] }],
    base: { gainedFacts: [{ id: "install" }] },
  });
});

test("a lost fact fails even where the model still knows it", async () => {
  const suite = await openRepository({ reply: () => RIGHT });
  suite.write({ "docs/start.md": "# Start\n" });
  const { comparison, fixes } = await suite.compare();
  expect([comparison.outcome, comparison.worse]).toEqual(["failed", []]);
  expect(fixes).toMatchObject([{ id: "install", regression: { statedAt: { line: 3 } } }]);
});

test("the recorded run gives the same verdict, until it is judged anew", async () => {
  const suite = await openRepository({ reply: () => RIGHT });
  suite.write({ "docs/start.md": "# Start\n" });
  const { comparison, fixes } = await suite.compare();
  const findLatest = () => findReceipt({ name: "latest", path: suite.dir });
  expect(decideOutcome(await findLatest())).toBe("failed");
  const recorded = await findLatest();
  expect([recorded.comparison, recorded.fixes]).toEqual([comparison, fixes]);
  const rescored = await rescoreRun({ project: await suite.load() });
  expect([rescored.comparison, rescored.fixes ?? []]).toEqual([undefined, []]);

  suite.write({ "docs/start.md": PAGE });
  await suite.run({ resume: true });
  expect((await findLatest()).comparison).toBeUndefined();
});

test("one cell's drop fails under keyword, and is left to chance under a model", async () => {
  const stale = { "docs/start.md": `${PAGE}\nTo start, you can use acme-legacy.\n` };
  const reply = ({ text }) => (text.includes("acme-legacy") ? "Use acme-legacy." : RIGHT);
  const outcomes = [];
  for (const overrides of [{ agents: search }, {}]) {
    const suite = await openRepository({ reply, ...overrides });
    suite.write(stale);
    const { comparison, fixes } = await suite.compare();
    expect(fixes[0]).toMatchObject({
      id: "legacy",
      regression: { files: [{ file: "docs/start.md" }] },
    });
    outcomes.push(comparison.verdict);
  }
  expect(outcomes).toEqual(["regression", "inconclusive"]);
});

describe("what is paid for", () => {
  test("is each input once", async () => {
    const suite = await openRepository({ contexts: ["blind", "handed", "browsing"] });
    expect((await suite.compare()).comparison).toMatchObject({ outcome: "passed", pairs: 0 });
    expect(suite.server.count).toBe(3);
    suite.write({ "docs/new.md": "New." });
    await suite.compare({ selection: { contexts: ["blind", "handed"] } });
    expect(suite.server.count).toBe(4);
  });

  test("counts both sides in a plan and under the caps, and resumes", async () => {
    const api = {
      provider: "anthropic",
      model: "m",
      maxTokens: 1000,
      price: { input: 0, output: 10 },
    };
    const reply = () => ({ text: RIGHT, usage: { output: 1000 } });
    const suite = await openRepository({ count: 2, contexts: ["handed"], agents: { api }, reply });
    suite.write({ "docs/new.md": "New." });
    const { plan } = await planTasks({
      project: await suite.load(),
      kind: "questions",
      base: "HEAD",
    });
    expect(plan.estimates).toMatchObject([{ executions: 4 }]);
    await expect(suite.compare({ maxCells: 3 })).rejects.toThrow("4 executions");
    expect(decideOutcome(await suite.compare({ maxCostUsd: 0.03 }))).toBe("not-measured");
    expect(suite.server.count).toBe(3);
    const { comparison } = await suite.compare({ resume: true, maxCostUsd: 0.04 });
    expect([comparison.outcome, comparison.pairs, suite.server.count]).toEqual(["passed", 2, 4]);
  });

  test("is nothing where the ref is unknown, or git keeps no source", async () => {
    const suite = await openRepository({ files: { ...DOCS, ".gitignore": "docs/\n" } });
    await expect(suite.compare({ base: "--all" })).rejects.toThrow("names no commit");
    await expect(suite.compare()).rejects.toThrow("git keeps no source");
    expect(suite.server.count).toBe(0);
  });
});

test("an error at the ref is no pass", async () => {
  const reply = ({ text }) => (text.includes("Workers") ? { error: { status: 400 } } : RIGHT);
  const suite = await openRepository({ reply });
  suite.remove("docs/other.md");
  expect(decideOutcome(await suite.compare())).toBe("not-measured");
});

test("a moved file is compared with what it was, by the ref's own config", async () => {
  const sources = { readme: { path: "docs/start.md" } };
  const suite = await openRepository({ agents: search, sources });
  renameSync(join(suite.dir, "docs/start.md"), join(suite.dir, "docs/guide.md"));
  sources.readme.path = "docs/guide.md";
  expect(decideOutcome(await suite.compare())).toBe("none");
  suite.write({ "docs/guide.md": "# Start\n" });
  expect(decideOutcome(await suite.compare())).toBe("failed");
});

test("a project context's files are compared, though a skill is new", async () => {
  const files = { "ship/AGENTS.md": PAGE, ...DOCS };
  const suite = await openRepository({ files, agents: search, contexts: ["blind"] });
  suite.config.contexts.shipped = {
    mode: "project",
    instructions: "ship/AGENTS.md",
    skills: ["ship/queue"],
  };
  suite.config.questions[0].contexts = ["shipped"];
  suite.write({
    "ship/AGENTS.md": "# Start\n",
    "ship/queue/SKILL.md": "---\nname: queue\ndescription: On queues.\n---\nDrain them.\n",
  });
  expect((await suite.compare()).comparison).toMatchObject({
    outcome: "failed",
    base: { lostFacts: [{ file: "ship/AGENTS.md" }] },
  });
});

test("a build runs on both sides, and its required facts count", async () => {
  const { files, agent, build } = buildParts("if grep -q 'npm install'; then touch done.txt; fi");
  const builds = [{ ...build, contexts: ["handed"], requires: ["install"] }];
  const suite = await openRepository({
    files: { ...files, ...DOCS },
    count: 0,
    agents: { builder: agent },
    builds,
  });
  suite.remove("docs/start.md");
  expect((await suite.compare({ kind: "builds", sandbox: "off" })).comparison).toMatchObject({
    outcome: "failed",
    worse: [{ task: "finish", files: [{ file: "docs/start.md" }] }],
  });
});

test("a list's new entry, and a generated one, hide no loss in the others", async () => {
  const files = { ...DOCS, ".gitignore": "llms.txt\n", "llms.txt": "An index." };
  const suite = await openRepository({ files, agents: search });
  Object.assign(suite.config.sources, { faq: { path: "faq.md" }, index: { path: "llms.txt" } });
  suite.config.contexts.all = { mode: "inject", source: ["readme", "faq", "index"] };
  suite.config.questions[0].contexts = ["all"];
  suite.write({ "faq.md": "# FAQ\n" });
  suite.remove("docs/start.md");
  expect((await suite.compare()).comparison.base).toMatchObject({
    files: [{ file: "docs/start.md" }, { file: "faq.md" }],
    lostFacts: [{ id: "install" }],
  });
  expect(suite.said).toContain("git does not keep llms.txt");
});
