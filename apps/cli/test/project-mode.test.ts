import { expect, test } from "vitest";
import { buildParts, cellsOf, RIGHT, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

const SKILL = `---\nname: acme\ndescription: Installing acme\n---\n# Installing\n\n${RIGHT}\n`;
const files = { "ship/rules.md": "Jobs are retried.\n", "skills/acme/SKILL.md": SKILL };
const contexts = {
  blind: { mode: "memory", control: true },
  rules: { mode: "project", instructions: "ship/rules.md" },
  skill: { mode: "project", skills: ["skills"] },
  bundled: { mode: "project", instructions: "ship/rules.md", source: "readme" },
};
const configure = (names, more = {}) => ({
  ...suiteConfig({ contexts: names, ...more }),
  contexts,
});

/** A model that reads a file in the first two questions, and answers with what it read. */
const readThenAnswer = (file) => (request) => {
  if (request.toolResults.length > 0) return request.toolResults[0].text;
  const canRead = request.tools.includes("read") && !request.text.includes("case #2");
  return canRead ? { toolCalls: [{ name: "read", arguments: { file } }] } : "Try yarn.";
};

test("an API agent's loads are counted, and a miss in an unloaded skill has its cause", async () => {
  const reply = readThenAnswer(".agents/skills/acme/SKILL.md");
  const suite = await startSuite({ config: configure(["skill"]), files, reply });
  const { receipt } = await suite.json(["check"]);
  expect(suite.server.requests[0].text).toContain("- acme: Installing acme");
  expect(suite.server.requests[0].text).not.toContain(RIGHT);
  expect(receipt.skills).toMatchObject([
    { skill: "acme", offered: 3, loaded: 2, scoreLoaded: 100, scoreNotLoaded: 0 },
  ]);
  const fix = { cause: "skill-not-loaded", skill: "acme", file: "skills/acme/SKILL.md", line: 7 };
  expect(receipt.fixes).toMatchObject([fix]);
  expect((await suite.json(["rescore"])).receipt.fixes).toMatchObject([fix]);
  expect((await suite.run(["report", "latest"])).stdout).toMatch(
    /its description.*2 of 3 \(67%\)/s,
  );
});

test("a source lies on disk, and an edit to any shipped file ends the reuse of answers", async () => {
  const reply = readThenAnswer("README.md");
  const suite = await startSuite({ config: configure(["bundled"]), files, reply });
  const { receipt } = await suite.json(["check"]);
  expect(trialsOf(receipt).map(({ project }) => project.filesRead)).toEqual([
    ["README.md"],
    ["README.md"],
    [],
  ]);
  expect(receipt.fixes).toMatchObject([{ cause: "not-retrieved", file: "README.md" }]);
  const calls = suite.server.requests.length;
  await suite.run(["check", "--reuse"]);
  expect(suite.server.requests).toHaveLength(calls);
  suite.configure({
    ...configure(["bundled"]),
    contexts: { bundled: { ...contexts.bundled, skills: ["skills/acme"] } },
  });
  await suite.run(["check", "--reuse"]);
  expect(suite.server.requests).toHaveLength(2 * calls);
});

test("a command agent finds the files in its folder, and its use of them is hidden", async () => {
  const path = ".agents/skills/acme/SKILL.md";
  const agents = { own: { provider: "command", command: ["cat", path] } };
  const config = configure(["skill"], { agents, count: 1 });
  const suite = await startSuite({ config, files: { ...files, [path]: "The host's own." } });
  const { receipt } = await suite.json(["check"]);
  expect(trialsOf(receipt)).toMatchObject([{ verdict: "YES", project: { useIsHidden: true } }]);
  expect(receipt.skills[0].loaded).toBeUndefined();
});

test("a fixture's AGENTS.md loads only in a project context, and no diff holds our files", async () => {
  const parts = buildParts("cat AGENTS.md; echo > done.txt");
  const build = { ...parts.build, contexts: ["blind", "rules", "skill"] };
  const config = {
    ...configure([], { agents: { builder: parts.agent }, count: 0 }),
    builds: [build],
  };
  const own = { "fixture/AGENTS.md": "Use tabs.\n" };
  const suite = await startSuite({ config, files: { ...files, ...parts.files, ...own } });
  expect((await suite.run(["build", "--plan"])).stdout).toContain("AGENTS.md: kept out in blind.");
  const attempts = trialsOf((await suite.json(["build", "--verbose"])).receipt);
  expect(attempts.map(({ response }) => response)).toEqual([
    "",
    "Use tabs.\n\n\nJobs are retried.",
    "Use tabs.",
  ]);
  for (const { changedFiles } of attempts)
    expect(changedFiles).toMatchObject([{ path: "done.txt" }]);
});

test.each([
  [{}, "skills holds no SKILL.md"],
  [{ "skills/acme/SKILL.md": "" }, "skills/acme/SKILL.md is empty"],
  [{ "skills/a/SKILL.md": SKILL, "skills/b/SKILL.md": SKILL }, 'both named "acme"'],
])("a faulty skill stops its cells before any call, and names the fix", async (files, words) => {
  const suite = await startSuite({ config: configure(["skill"]), files });
  const { exitCode, receipt } = await suite.json(["check"]);
  expect(exitCode).toBe(3);
  expect(cellsOf(receipt)[0].error).toContain(words);
  expect(suite.server.requests).toEqual([]);
});

test("contexts are ranked, a control stays out of the gate, and lift is over any one", async () => {
  const config = configure(["blind", "rules", "bundled"], { count: 12 });
  const suite = await startSuite({ config, files, reply: readThenAnswer("README.md") });
  const { exitCode, receipt } = await suite.json(["check", "--threshold", "45"]);
  expect([exitCode, receipt.summary.score, receipt.summary.total]).toEqual([0, 46, 24]);
  expect(receipt.ranking).toMatchObject([
    { context: "bundled", rank: 1, tiedWith: [], costUsdPerTrial: expect.any(Number) },
    { context: "blind", rank: 2, control: true, tiedWith: ["rules"] },
    { context: "rules", rank: 2, tiedWith: ["blind"], tokensPerTrial: expect.any(Number) },
  ]);
  const versus = await suite.json(["report", "latest", "--versus", "bundled"]);
  expect(versus.receipt.lift).toMatchObject([{ context: "blind", lift: -91.7 }, { lift: -91.7 }]);
  const junit = await suite.run(["report", "latest", "--format", "junit"]);
  expect(junit.stdout.match(/<skipped/g)).toHaveLength(12);

  const calls = suite.server.requests.length;
  const slip = await suite.run(["check", "--versus", "bundle"]);
  expect([slip.exitCode, suite.server.requests.length]).toEqual([2, calls]);
  expect(slip.stderr).toContain('--versus names "bundle"');
  const alone = ["check", "--context", "blind", "--reuse"];
  expect((await suite.run(alone)).exitCode).toBe(0);
  expect((await suite.run([...alone, "--threshold", "1"])).exitCode).toBe(3);
});
