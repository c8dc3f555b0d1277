import { expect, test } from "vitest";
import { findContextWindow, findPrice } from "../src/internal.ts";

const describeAgent = (agent, env = {}) => ({
  project: { env: { OPENAI_API_KEY: "key", ...env }, dotenv: {} },
  agent: { id: "a", provider: "openai", ...agent },
});
const LOCAL = "http://localhost:11434/v1";

test.each([
  [{ model: "deepseek-r1:8b", baseUrl: LOCAL }, {}, 0],
  [{ model: "gpt-5.5", baseUrl: "http://[::1]:8080" }, {}, 0],
  [{ model: "deepseek-r1:8b" }, { OPENAI_BASE_URL: "http://127.0.0.1:1/v1" }, 0],
  [{ model: "gpt-oss:20b", baseUrl: LOCAL, apiKeyEnv: "OPENAI_API_KEY" }, {}, 0],
  [{ model: "deepseek-r1:8b", baseUrl: LOCAL, price: { input: 3, output: 4 } }, {}, 3],
  [{ model: "gpt-5.5", baseUrl: LOCAL, apiKeyEnv: "OPENAI_API_KEY" }, {}, 5],
  [{ model: "gpt-5.5", baseUrl: "https://localhost.example.com" }, {}, 5],
  [{ model: "gpt-6.3-astra" }, {}, 8],
  [{ model: "claude-fable-5-2" }, {}, 8],
  [{ model: "claude-opus-5-6" }, {}, 4],
  [{ model: "claude-sonnet-5-6" }, {}, 2],
  [{ model: "anthropic/claude-sonnet-5.6" }, {}, 2],
  [{ model: "claude-opus-5-6[1m]" }, {}, 4],
  [{ model: "openai/gpt-6.3-astra" }, {}, 8],
  [{ model: "no-such-model" }, {}, undefined],
])("%j with %j costs $%s a million tokens in", async (agent, env, input) => {
  expect((await findPrice(describeAgent(agent, env)))?.input).toBe(input);
});

test("a listed model has a window, whatever its price, and a local one has none", async () => {
  const price = { input: 1, output: 1 };
  expect(await findContextWindow(describeAgent({ model: "claude-haiku-4-5", price }))).toBe(
    200_000,
  );
  const local = describeAgent({ model: "deepseek-r1:8b", baseUrl: LOCAL });
  expect(await findContextWindow(local)).toBeUndefined();
});
