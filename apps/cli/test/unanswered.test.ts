import { expect, test } from "vitest";
import { caseOf, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

test("an agent that gave no answer blames no line that states the fact", async () => {
  const search = { name: "mcp__docs__search", arguments: { query: "install" } };
  const replies = [
    { text: "", usage: { output: 300 } },
    { text: "To", stop: "refusal" },
  ];
  const config = suiteConfig({
    contexts: ["handed"],
    agents: { api: { provider: "anthropic", model: "claude-haiku-4-5", maxTurns: 2 } },
  });
  Object.assign(config.contexts, { served: { mode: "mcp", source: "readme" } });
  config.questions[2].contexts = ["served"];
  const suite = await startSuite({
    config,
    reply: (request) => replies[caseOf(request)] ?? { toolCalls: [search] },
  });
  const { receipt } = await suite.json(["check"]);
  expect(trialsOf(receipt).map(({ veto, diagnosis }) => [veto, diagnosis[0].cause])).toEqual([
    ["blank", "unknown"],
    ["refusal", "unknown"],
    ["max-turns", "unknown"],
  ]);
  expect(receipt.fixes ?? []).toEqual([]);
});
