import { describe, expect, test } from "vitest";
import { RIGHT, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

const priced = {
  api: {
    provider: "anthropic",
    model: "claude-haiku-4-5",
    maxTokens: 10_000,
    price: { input: 0, output: 10 },
  },
};
/** Ten cents at that price. */
const dime = () => ({ text: RIGHT, usage: { output: 10_000 }, delayMs: 20 });

describe("--plan", () => {
  test("needs no key, lists the cells and estimates each agent's input", async () => {
    const suite = await startSuite({
      config: suiteConfig({ count: 1, contexts: ["blind", "handed"] }),
      files: { "README.md": "word ".repeat(8000) },
    });
    const { exitCode, receipt } = await suite.json(["check", "--plan", "--trials", "2"], {
      ANTHROPIC_API_KEY: undefined,
    });
    expect({ exitCode, status: receipt.status, requests: suite.server.count }).toEqual({
      exitCode: 0,
      status: "planned",
      requests: 0,
    });
    expect(receipt.plan.cells).toEqual(
      ["blind", "handed"].map((context) => ({ task: "q0", agent: "api", context, trials: 2 })),
    );
    const [estimate] = receipt.plan.estimates;
    expect(estimate).toMatchObject({ agent: "api", executions: 4, lowerBound: false });
    expect(estimate.inputTokens).toBeGreaterThan(16_000);
    expect(estimate.costUsd).toBeCloseTo(estimate.inputTokens / 1e6, 6);
  });

  test("leaves a remote source unread and its cost unknown, and only warns of a missing one", async () => {
    const suite = await startSuite();
    suite.configure(
      suiteConfig({
        contexts: ["handed"],
        sources: { readme: { url: `${suite.server.url}/docs` } },
      }),
    );
    const [remote] = (await suite.json(["check", "--plan"])).receipt.plan.estimates;
    expect([remote.inputTokens, remote.costUsd]).toEqual([undefined, undefined]);
    suite.configure(
      suiteConfig({ contexts: ["handed"], sources: { readme: { path: "./gone.md" } } }),
    );
    expect(await suite.run(["check", "--plan"])).toMatchObject({
      exitCode: 0,
      stderr: expect.stringMatching(/warning: .*gone\.md/),
    });
  });
});

describe("--max-cost", () => {
  test("allows for trials in flight and for earlier spend, and leaves a run to resume", async () => {
    const suite = await startSuite({
      config: suiteConfig({ count: 10, agents: priced }),
      reply: dime,
    });
    const capped = await suite.json(["check", "--max-cost", "0.45", "--concurrency", "8"]);
    expect(capped).toMatchObject({
      exitCode: 3,
      receipt: { status: "partial" },
      stderr: expect.stringContaining("--resume"),
    });
    expect(suite.server.count).toBe(4);
    await suite.run(["check", "--max-cost", "0.45", "--resume"]);
    expect(suite.server.count).toBe(4);
    const done = await suite.json(["check", "--max-cost", "1", "--resume"]);
    expect(done).toMatchObject({ exitCode: 0, receipt: { status: "complete" } });
    expect(done.receipt.usage.costUsd).toBeCloseTo(1);
    expect(suite.server.count).toBe(10);
  });

  test("warns of a server that reports no usage, and still counts its earlier answers on resume", async () => {
    const choice = {
      index: 0,
      finish_reason: "stop",
      message: { role: "assistant", content: "An answer." },
    };
    const agents = {
      api: {
        provider: "openai",
        api: "chat",
        model: "home-made",
        maxTokens: 50,
        price: { input: 10, output: 1000 },
      },
    };
    const suite = await startSuite({
      config: suiteConfig({ count: 10, agents }),
      reply: () => ({
        raw: { contentType: "application/json", body: JSON.stringify({ choices: [choice] }) },
      }),
    });
    const { exitCode, stderr } = await suite.run(["check", "--max-cost", "0.2"]);
    expect([exitCode, stderr.match(/of unknown cost/g)?.length]).toEqual([3, 1]);
    const paid = suite.server.count;
    expect((await suite.run(["check", "--max-cost", "0.2", "--resume"])).exitCode).toBe(3);
    expect(suite.server.count).toBe(paid);
  });

  test("says once that it does not limit a loopback model", async () => {
    const agents = { api: { provider: "anthropic", model: "home-made" } };
    const suite = await startSuite({ config: suiteConfig({ agents }) });
    const { exitCode, stderr } = await suite.run(["check", "--max-cost", "0.2"]);
    expect([exitCode, stderr.match(/counts as free, so --max-cost/g)?.length]).toEqual([0, 1]);
  });

  test("is divided among shards", async () => {
    const suite = await startSuite({
      config: suiteConfig({ count: 10, agents: priced }),
      reply: dime,
    });
    await suite.run(["check", "--max-cost", "0.4", "--shard", "1/2"]);
    expect(suite.server.count).toBe(2);
  });

  test("is refused for an unknown price, which a report never shows as zero", async () => {
    const suite = await startSuite({
      config: suiteConfig({
        count: 1,
        agents: { api: { provider: "anthropic", model: "claude-home-made" } },
      }),
    });
    expect(await suite.run(["check", "--max-cost", "1"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("price:"),
    });
    expect(suite.server.count).toBe(0);
    expect((await suite.run(["check"])).stdout).toMatch(/Cost: unknown/);
  });
});

test("one call warms the prompt cache, and the others read it", async () => {
  const suite = await startSuite({
    config: suiteConfig({ count: 6, contexts: ["handed"] }),
    files: { "README.md": "word ".repeat(8000) },
    reply: () => ({ text: RIGHT, delayMs: 100 }),
    promptCache: true,
  });
  const trials = trialsOf((await suite.json(["check"])).receipt);
  expect(trials.map(({ tokens }) => tokens.cacheRead > 9000)).toEqual([
    false,
    true,
    true,
    true,
    true,
    true,
  ]);
});
