import fc from "fast-check";
import { expect, test } from "vitest";
import { planTasks } from "../src/index.ts";
import { openSuite, suiteConfig } from "./support.ts";

const big = { "README.md": "word ".repeat(40_000) };

function planShards(project, count) {
  const plan = async (_, index) => {
    const selection = { shard: { index: index + 1, count } };
    return (await planTasks({ project, kind: "questions", selection })).plan;
  };
  return Promise.all(Array.from({ length: count }, plan));
}

test.each([
  ["a priced agent", { provider: "anthropic", model: "claude-haiku-4-5" }],
  ["an agent of unknown price", { provider: "anthropic", model: "home-made" }],
  ["a free agent", { provider: "keyword" }],
])("two shards share the inject cells of %s", async (_, api) => {
  const config = suiteConfig({ count: 6, contexts: ["blind", "handed"], agents: { api } });
  const plans = await planShards(await (await openSuite({ config, files: big })).load(), 2);
  const injected = plans.map(({ cells }) => cells.filter(({ context }) => context === "handed"));
  expect(injected.map(({ length }) => length)).toEqual([3, 3]);
});

test("shards hold each cell once, and differ by less than the dearest cell", async () => {
  const priced = (input) => ({ provider: "anthropic", model: "m", price: { input, output: 0 } });
  const agents = { cheap: priced(1), dear: priced(15) };
  const config = suiteConfig({ count: 5, contexts: ["blind", "handed"], agents });
  const project = await (await openSuite({ config, files: big })).load();
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 24 }), async (count) => {
      const plans = await planShards(project, count);
      const cells = plans.flatMap((plan) => plan.cells.map((cell) => JSON.stringify(cell)));
      expect([cells.length, new Set(cells).size]).toEqual([20, 20]);
      const costs = plans.map((plan) => plan.estimates.reduce((sum, one) => sum + one.costUsd, 0));
      expect(Math.max(...costs) - Math.min(...costs)).toBeLessThan((15 * 50_300) / 1e6);
    }),
    { seed: 1, numRuns: 6 },
  );
});

test("a resumed shard keeps its cells, though the estimate has moved", async () => {
  const priced = { provider: "anthropic", model: "m", price: { input: 1, output: 1 } };
  const config = suiteConfig({ count: 1, agents: { a: priced, b: { ...priced, model: "n" } } });
  const suite = await openSuite({ config });
  const selection = { shard: { index: 1, count: 2 } };
  await suite.run({ selection });
  config.agents.b.price = { input: 9, output: 9 };
  await suite.run({ selection, resume: true });
  expect(suite.server.count).toBe(1);
});
