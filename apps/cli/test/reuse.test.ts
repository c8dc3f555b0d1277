import { writeFiles } from "@pickled/testkit";
import { describe, expect, test } from "vitest";
import { cellsOf, KEY, RIGHT, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

const numbered = (request) => `${RIGHT} Answer ${request.index}.`;

describe("--reuse", () => {
  test("a docs change pays only for the cells that it touches, and web cells are always asked", async () => {
    const suite = await startSuite({
      config: suiteConfig({ count: 2, contexts: ["blind", "handed", "browsing"] }),
    });
    const first = await suite.json(["check"]);
    writeFiles(suite.dir, { "README.md": "New docs." });
    const { receipt } = await suite.json(["check", "--reuse"]);
    const { runId } = first.receipt;
    expect(trialsOf(receipt).map(({ reusedFrom }) => reusedFrom)).toEqual([
      runId,
      undefined,
      undefined,
      runId,
      undefined,
      undefined,
    ]);
    expect(suite.server.count).toBe(10);
    expect(receipt.usage.costUsd).toBeLessThan(first.receipt.usage.costUsd);
  });

  test("one answer never stands for two trials, however often it was reused", async () => {
    const config = suiteConfig({ count: 1 });
    const suite = await startSuite({ config, reply: numbered });
    await suite.run(["check"]);
    await suite.run(["check", "--reuse"]);
    config.questions.push({ ...config.questions[0], id: "twin" });
    suite.configure(config);
    const { receipt } = await suite.json(["check", "--reuse", "--trials", "2", "-v"]);
    expect(new Set(trialsOf(receipt).map(({ response }) => response)).size).toBe(4);
    expect(suite.server.count).toBe(4);
  });

  test("a renamed question keeps its answer, and an error is not kept", async () => {
    const config = suiteConfig({ count: 2 });
    const suite = await startSuite({
      config,
      reply: ({ index }) => (index === 1 ? { error: { status: 400 } } : RIGHT),
    });
    await suite.run(["check", "--concurrency", "1"]);
    config.questions[0].id = "renamed";
    suite.configure(config);
    expect((await suite.json(["check", "--reuse"])).receipt.summary.yes).toBe(2);
    expect(suite.server.count).toBe(3);
  });

  test("a command agent is asked again once its script changes", async () => {
    const config = suiteConfig({
      count: 1,
      agents: { mine: { provider: "command", command: ["./agent.sh"] } },
    });
    const suite = await startSuite({ config, files: { "agent.sh": "#!/bin/sh\necho no idea\n" } });
    await suite.run(["check"]);
    writeFiles(suite.dir, { "agent.sh": `#!/bin/sh\necho ${RIGHT}\n` });
    expect((await suite.json(["check", "--reuse"])).receipt.summary.yes).toBe(1);
  });
});

describe("rescore", () => {
  const yarnFacts = { install: { statement: "Yarn.", match: { allOf: ["yarn add"] } } };

  test("scores the last run against today's facts, with no request, and shows what moved", async () => {
    const suite = await startSuite({ config: suiteConfig({ count: 1, contexts: ["handed"] }) });
    await suite.run(["check"]);
    expect((await suite.json(["rescore"])).receipt.rescored.moved).toEqual([]);
    suite.configure(
      suiteConfig({
        count: 1,
        contexts: ["handed"],
        facts: yarnFacts,
        thresholds: { questions: 50 },
      }),
    );
    const { exitCode, stdout } = await suite.run(["rescore", "-o", "again.json"]);
    const receipt = JSON.parse(suite.read("again.json"));
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/q0.*(YES|Well grounded).*(NO|Ungrounded)/);
    expect(trialsOf(receipt)).toMatchObject([
      { verdict: "NO", diagnosis: [{ id: "install", cause: "not-in-source" }] },
    ]);
    expect(suite.server.count).toBe(1);
  });

  test("takes a verbose receipt, and says why a CI-safe one will not do", async () => {
    const suite = await startSuite();
    await suite.run(["check", "-v", "-o", "full.json"]);
    await suite.run(["report", "full.json", "--json", "-o", "safe.json"]);
    expect((await suite.json(["rescore", "--from", "full.json"])).receipt.summary.yes).toBe(3);
    expect(await suite.run(["rescore", "--from", "safe.json"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("--verbose"),
    });
  });

  test("keeps the errors of an earlier Pickled's receipt, and scrubs its answers before it scores them", async () => {
    const suite = await startSuite({ config: suiteConfig({ count: 2 }) });
    const { receipt } = await suite.json(["check", "-v"]);
    const [answered, errored] = cellsOf(receipt);
    answered.trials[0].response = `With ${KEY}: ${RIGHT}`;
    Object.assign(errored, {
      error: "The server is down.",
      verdict: "NO",
      totalTrials: 0,
      trials: [],
    });
    writeFiles(suite.dir, {
      "old.json": JSON.stringify({ ...receipt, receiptVersion: undefined }),
    });
    const again = (await suite.json(["rescore", "--from", "old.json", "-v"])).receipt;
    expect(cellsOf(again).map(({ error }) => error)).toEqual([undefined, "The server is down."]);
    suite.reply = () => answered.trials[0].response;
    const [live] = trialsOf((await suite.json(["check", "-v"])).receipt);
    expect(live.decisions).toBeDefined();
    expect(trialsOf(again)[0]).toMatchObject({
      response: live.response,
      decisions: live.decisions,
    });
  });

  test("never scores an answer against a reworded question", async () => {
    const config = suiteConfig({ count: 2 });
    const suite = await startSuite({ config });
    await suite.run(["check"]);
    config.questions[1].question = "Something else?";
    suite.configure(config);
    const { receipt } = await suite.json(["rescore"]);
    expect(cellsOf(receipt).map(({ error }) => error)).toEqual([
      undefined,
      expect.stringContaining("reworded"),
    ]);
  });
});
