import { expect, test } from "vitest";
import { CLAUDE, runCell } from "./run.ts";

test("Claude Code is stopped by its share of --max-cost, within one reply", async () => {
  const { trial, exitCode, requests } = await runCell({
    agent: CLAUDE,
    // With a key, a loopback server is a gateway to the real model, at the list price.
    env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "sk-dummy-key-for-tests" }),
    context: { mode: "mcp", source: "readme" },
    flags: ["--max-cost", "0.05"],
    reply: ({ tools }) => ({
      toolCalls: [
        { name: tools.find((name) => name.includes("search")), arguments: { query: "a" } },
      ],
      usage: { input: 0, output: 4000 },
    }),
  });
  expect([exitCode, requests.length]).toEqual([3, 3]);
  expect(trial).toMatchObject({ error: expect.stringContaining("cost cap") });
  expect(trial.costUsd).toBeCloseTo(0.06);
});

test("an answer that is whole is kept, though it passed the limit", async () => {
  const { trial } = await runCell({
    agent: CLAUDE,
    env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "sk-dummy-key-for-tests" }),
    flags: ["--max-cost", "0.01"],
    reply: () => ({ text: "Run npm install acme.", usage: { input: 0, output: 4000 } }),
  });
  expect(trial).toMatchObject({ verdict: "YES" });
});
