import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, pickled } from "@pickled/testkit";
import { startDocsServer } from "@pickled/testkit/docs-server";
import { mcpCall, startModelServer } from "@pickled/testkit/model-server";
import { expect, onTestFinished, test } from "vitest";
import { agentEnvironment } from "./environment.ts";
import { CLAUDE, CODEX, OLDER_CODEX, runCell } from "./run.ts";

const ANSWER = "Run npm install acme.";

async function startGateway() {
  const gateway = await startModelServer({ reply: ({ key }) => `${ANSWER} ${key}` });
  onTestFinished(gateway.close);
  return gateway;
}

const STORED_LOGIN = JSON.stringify({
  claudeAiOauth: { accessToken: "dummy-personal", expiresAt: 4e12, scopes: ["user:inference"] },
});

test.each([
  ["a token", (url) => ({ env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: "gateway-key" } })],
  ["a helper", (url) => ({ env: { ANTHROPIC_BASE_URL: url }, apiKeyHelper: "echo gateway-key" })],
])(
  "Claude Code uses the gateway in its settings, with %s, and no other setting",
  async (_, make) => {
    const gateway = await startGateway();
    const settings = { ...make(gateway.url), language: "CANARY-language" };
    const { trial, requests } = await runCell({
      agent: CLAUDE,
      reply: () => "The personal account answered.",
      env: (url) => ({ ANTHROPIC_BASE_URL: url }),
      home: {
        ".claude/settings.json": JSON.stringify(settings),
        ".claude/.credentials.json": STORED_LOGIN,
      },
    });
    expect([trial.verdict, requests.length]).toEqual(["YES", 0]);
    expect(gateway.requests).toMatchObject([{ key: "gateway-key" }]);
    expect(gateway.requests[0].raw).not.toContain("CANARY");
    expect(trial.response).not.toContain("gateway-key");
  },
);

test("an agent's own baseUrl gets nothing from Claude Code's settings", async () => {
  const settings = { apiKeyHelper: "echo secret", env: { ANTHROPIC_AUTH_TOKEN: "secret" } };
  const home = { ".claude/settings.json": JSON.stringify(settings) };
  const { requests } = await runCell({ agent: CLAUDE, reply: () => ANSWER, home });
  expect(JSON.stringify(requests[0].headers)).not.toContain("secret");
});

test("a cloud's switch reaches Claude Code", async () => {
  const { requests } = await runCell({
    agent: CLAUDE,
    reply: () => ANSWER,
    env: (url) => ({
      ANTHROPIC_BASE_URL: `${url}/direct`,
      CLAUDE_CODE_USE_MANTLE: "1",
      CLAUDE_CODE_SKIP_MANTLE_AUTH: "1",
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_REGION: "us-east-1",
      ANTHROPIC_BEDROCK_MANTLE_BASE_URL: `${url}/mantle`,
    }),
  });
  expect(requests.at(-1).path).toMatch(/^\/mantle/);
});

test("Codex uses the provider in its config.toml", async () => {
  const gateway = await startGateway();
  const config = `model_provider = "work"
developer_instructions = "CANARY"
[model_providers.work]
name = "Work"
base_url = "${gateway.url}/v1"
env_key = "WORK_GATEWAY"
query_params = { api-version = "1" }`;
  const { trial } = await runCell({
    agent: CODEX,
    reply: () => "Unused.",
    env: () => ({ WORK_GATEWAY: "gateway-key" }),
    home: { ".codex/config.toml": config },
  });
  expect(trial).toMatchObject({ verdict: "YES", response: `${ANSWER} [redacted]` });
  expect(gateway.requests).toMatchObject([
    { key: "gateway-key", path: "/v1/responses?api-version=1" },
  ]);
  expect(gateway.requests[0].raw).not.toContain("CANARY");
});

test.each([CLAUDE, CODEX, OLDER_CODEX])(
  "$model is blamed for a long MCP result only as far as it saw it",
  async (agent) => {
    const filler = "Some words about queues.\n".repeat(4000);
    const content = [{ type: "text", text: `${filler}${ANSWER}\n${filler}LAST-LINE` }];
    const docs = await startDocsServer({
      pages: {},
      instructions: "Search before you answer.",
      onCall: () => ({ content, structuredContent: { page: "STRUCTURE" } }),
    });
    onTestFinished(docs.close);
    const { trial, sent } = await runCell({
      agent,
      context: { mode: "mcp", servers: { docs: { url: docs.url } } },
      question: `How do I add acme? See @${makeFolder({ notes: "CANARY-file" })}/notes`,
      reply: (request) =>
        request.toolResults.length > 0
          ? "Use yarn."
          : { toolCalls: [mcpCall(request, "docs", "read_page", { page: "install" })] },
    });
    for (const part of ["Search before you answer.", "LAST-LINE", "STRUCTURE"])
      expect(sent.includes(part), part).toBe(true);
    expect(sent.includes("CANARY")).toBe(false);
    const sawIt = agent === CLAUDE;
    expect(sent.includes(ANSWER)).toBe(sawIt);
    expect(trial.diagnosis).toMatchObject([{ cause: sawIt ? "not-used" : "unknown" }]);
  },
);

test("a fetch that Claude Code upgrades to TLS, and so fails, is an error", async () => {
  const { url } = await startGateway();
  const { trial } = await runCell({
    agent: CLAUDE,
    context: { mode: "web" },
    reply: ({ toolResults }) =>
      toolResults.length > 0
        ? ANSWER
        : { toolCalls: [{ name: "WebFetch", arguments: { url, prompt: "Read it." } }] },
  });
  expect(trial, JSON.stringify(trial.toolCalls)).toMatchObject({ status: "error" });
});

test("init takes Codex's model from its catalogue", async () => {
  const cwd = makeFolder();
  await pickled(["init", "--provider", "codex-cli"], { cwd, env: agentEnvironment() });
  expect(readFileSync(join(cwd, "pickled.yml"), "utf8")).toContain(`model: ${CODEX.model}`);
});
