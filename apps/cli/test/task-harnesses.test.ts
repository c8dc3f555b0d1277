import { writeFiles } from "@pickled/testkit";
import { mcpCall } from "@pickled/testkit/model-server";
import { expect, test } from "vitest";
import { caseOf, RIGHT, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

const writeHarness = (check) => ({
  "harnesses/way.yml": JSON.stringify({
    slug: "way",
    description: "d",
    version: 1,
    checks: [check],
  }),
});
const SEARCHED = writeHarness({ id: "searched", check: "tool-called", tool: "search" });
const configure = (more = {}) => ({
  ...suiteConfig({ count: 2, contexts: ["served"], question: { harnesses: ["way"] }, ...more }),
  contexts: { served: { mode: "mcp", source: "readme" }, blind: { mode: "memory" } },
});

/** Searches in the first question, and only reads in the second. */
function reply(request) {
  if (request.toolResults.length > 0) return RIGHT;
  const [tool, input] = caseOf(request) === 0 ? ["search", { query: "PRIVATE" }] : ["read", {}];
  return { toolCalls: [mcpCall(request, "docs", tool, input)] };
}

test("a failed check fails a right answer, and a changed one grades it again for free", async () => {
  const suite = await startSuite({ config: configure(), files: SEARCHED, reply });
  const { receipt } = await suite.json(["check"]);
  expect(trialsOf(receipt)).toMatchObject([
    { verdict: "YES", checks: [{ harness: "way", id: "searched", status: "pass" }] },
    { verdict: "NO", veto: "check", reason: "failed the check way/searched" },
  ]);
  expect(JSON.stringify(receipt)).not.toContain("PRIVATE");
  expect((await suite.run(["report", "latest"])).stdout).toContain("failed the check way/searched");

  const calls = suite.server.requests.length;
  writeFiles(suite.dir, writeHarness({ check: "tool-not-called", tool: "search" }));
  for (const args of [["rescore"], ["check", "--resume"]]) {
    const again = (await suite.json(args)).receipt;
    expect(trialsOf(again).map(({ verdict }) => verdict)).toEqual(["NO", "YES"]);
    expect(again.questions[0].contractHash).not.toBe(receipt.questions[0].contractHash);
  }
  expect(suite.server.requests).toHaveLength(calls);
});

test("a check that cannot be applied is an error that keeps the answer", async () => {
  const slip = { check: "tool-not-called", tool: "search", arguments: { qurey: "x" } };
  const config = configure({ count: 1 });
  const suite = await startSuite({ config, files: writeHarness(slip), reply });
  const { exitCode, receipt } = await suite.json(["check"]);
  expect([exitCode, trialsOf(receipt)[0].status]).toEqual([3, "error"]);
  expect(JSON.stringify(receipt.questions)).not.toContain(RIGHT);
  await suite.run(["check", "--resume"]);
  writeFiles(suite.dir, SEARCHED);
  for (const args of [["rescore"], ["check", "--resume"]])
    expect(trialsOf((await suite.json(args)).receipt)).toMatchObject([{ verdict: "YES" }]);
  expect(suite.server.requests).toHaveLength(2);
});

test("a prohibition is not passed where Codex's session file cannot be read", async () => {
  const events = [
    { type: "item.completed", item: { id: "0", type: "agent_message", text: RIGHT } },
    { type: "turn.completed", usage: { input_tokens: 9, output_tokens: 5 } },
  ];
  const lines = events.map((event) => `echo '${JSON.stringify(event)}'`).join("\n");
  const suite = await startSuite({
    config: configure({
      count: 1,
      agents: { codex: { provider: "codex-cli", model: "gpt-5.5" } },
      contexts: ["blind"],
    }),
    files: {
      ...writeHarness({ check: "tool-not-called", tool: "shell" }),
      "bin/codex": `#!/bin/sh\n[ "$1" = --version ] && echo 9.0.0 && exit\n${lines}\n`,
    },
  });
  const env = { PATH: `${suite.dir}/bin:${process.env.PATH}` };
  const { exitCode, receipt } = await suite.json(["check", "--verbose"], env);
  expect(exitCode).toBe(3);
  expect(trialsOf(receipt)).toMatchObject([
    { error: expect.stringContaining("session file"), callsMissing: true, response: RIGHT },
  ]);
});

test("an unknown harness, or a check of calls that an agent hides, is refused for free", async () => {
  const suite = await startSuite({
    config: configure({ question: { harnesses: ["wya"] } }),
    files: SEARCHED,
  });
  for (const command of ["test", "check"]) {
    const { exitCode, stderr } = await suite.run([command]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Did you mean "way"?')]);
  }
  const agents = { own: { provider: "command", command: ["echo", RIGHT] } };
  suite.configure(configure({ agents, contexts: ["blind"] }));
  expect((await suite.run(["check"])).stderr).toContain('the command agent "own" shows none');
  expect(suite.server.requests).toEqual([]);
});
