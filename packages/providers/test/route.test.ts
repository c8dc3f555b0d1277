import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { hashRoute } from "../src/internal.ts";

const hash = (provider, { files, env }, model = "anthropic/m") =>
  hashRoute({ env: { HOME: makeFolder(files), ...env }, dotenv: {} }, { id: "a", provider, model });
const claude = (settings) => ({ files: { ".claude/settings.json": JSON.stringify(settings) } });
const codex = (toml) => ({ files: { ".codex/config.toml": toml } });
const work = (table) => codex(`model_provider = "work"\n[model_providers.work]\n${table}`);

test.each([
  ["claude-code", {}, claude({ env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:1" } })],
  ["claude-code", {}, claude({ modelOverrides: { "claude-haiku-4-5": "other" } })],
  ["claude-code", {}, claude({ env: { CLAUDE_CODE_USE_BEDROCK: 1 } })],
  ["claude-code", {}, claude({ env: { ANTHROPIC_CUSTOM_HEADERS: "x-provider: other" } })],
  ["claude-code", {}, { env: { ANTHROPIC_DEFAULT_SONNET_MODEL: "other" } }],
  ["codex-cli", {}, codex('openai_base_url = "http://127.0.0.1:1"')],
  ["codex-cli", work('base_url = "http://127.0.0.1:1"'), work('base_url = "http://127.0.0.1:2"')],
  ["opencode", {}, { env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:1" } }],
  ["gemini-cli", {}, { env: { GOOGLE_GEMINI_BASE_URL: "http://127.0.0.1:1" } }],
])("%s has another route from %j to %j", async (provider, before, after) => {
  expect(await hash(provider, after)).not.toBe(await hash(provider, before));
});

test.each([
  ["claude-code", {}, claude({ theme: "dark", apiKeyHelper: "true", env: { AWS_REGION: "x" } })],
  ["claude-code", {}, { env: { ANTHROPIC_API_KEY: "rotated", ANTHROPIC_MODEL: "overruled" } }],
  ["codex-cli", {}, codex('approval_policy = "never"')],
  ["codex-cli", work('experimental_bearer_token = "a"'), work("request_max_retries = 9")],
])("%s keeps its route from %j to %j", async (provider, before, after) => {
  expect(await hash(provider, after)).toBe(await hash(provider, before));
});
