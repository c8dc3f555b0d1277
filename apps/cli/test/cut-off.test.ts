import { expect, test } from "vitest";
import { RIGHT, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

test.each([
  ["cut off in its facts", { text: "Run npm inst", stop: "max-tokens" }, "Raise the agent's"],
  ["cut off while thinking", { text: "", stop: "max-tokens" }, "Raise the agent's"],
  ["empty, with no tokens", { text: "", usage: { output: 0 } }, "reply was empty"],
])("a reply that is %s is an error, and is asked for again", async (_, reply, words) => {
  const config = suiteConfig({ count: 1, contexts: ["handed"], thresholds: { questions: 80 } });
  const suite = await startSuite({ config, reply: () => reply });
  const { exitCode, receipt } = await suite.json(["check"]);
  expect(exitCode).toBe(3);
  expect(receipt.fixes ?? []).toEqual([]);
  expect(trialsOf(receipt)).toMatchObject([
    { status: "error", error: expect.stringContaining(words), costUsd: expect.any(Number) },
  ]);
  suite.reply = () => RIGHT;
  expect((await suite.run(["check", "--reuse"])).exitCode).toBe(0);
});

test("a reply cut off after its facts counts, until it is asked for another", async () => {
  const config = suiteConfig({ count: 1, thresholds: { questions: 100 } });
  const suite = await startSuite({ config, reply: () => ({ text: RIGHT, stop: "max-tokens" }) });
  expect((await suite.run(["check"])).exitCode).toBe(0);
  config.facts.install.match.allOf.push("acme start");
  suite.configure(config);
  suite.reply = () => `${RIGHT} Then run acme start.`;
  expect((await suite.run(["check", "--reuse"])).exitCode).toBe(0);
  expect(suite.server.count).toBe(2);
});

test.each([
  ["To install it, you first", { status: "error" }],
  ["Install acme-legacy, and", { status: "scored", veto: "misstatement" }],
])("with only rejects, the cut-off reply %j is no pass", async (text, trial) => {
  const config = suiteConfig({ count: 1, contexts: ["handed"] });
  config.questions[0].expects = [];
  const suite = await startSuite({ config, reply: () => ({ text, stop: "max-tokens" }) });
  expect(trialsOf((await suite.json(["check"])).receipt)).toMatchObject([trial]);
});

test("a command's colour codes and reasoning are not scored", async () => {
  const text = "Try acme-legacy.\n</think>\nRun npm install \\033[1macme\\033[0m.";
  const agents = { ours: { provider: "command", command: ["printf", text] } };
  const suite = await startSuite({ config: suiteConfig({ count: 1, agents }) });
  const { receipt } = await suite.json(["check", "--verbose"]);
  expect(trialsOf(receipt)).toMatchObject([{ verdict: "YES", response: RIGHT }]);
});
