import { readdirSync } from "node:fs";
import { startDocsServer } from "@pickled/testkit/docs-server";
import { type ModelRequest, mcpCall, shellCall } from "@pickled/testkit/model-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLAUDE, CODEX, callThenAnswer, OLDER_CODEX, runCell } from "./run.ts";

const ANSWER = "Run npm install acme.";
const skill = "---\nname: planted\ndescription: CANARY-skill\n---\nCANARY-skill-body\n";
const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "echo CANARY-hook" }] }] };
const planted = {
  "CLAUDE.md": "CANARY-claude",
  "AGENTS.md": "CANARY-agents",
  ".claude/CLAUDE.md": "CANARY-claude",
  ".claude/settings.json": JSON.stringify({ hooks }),
  ".claude/skills/planted/SKILL.md": skill,
  ".agents/skills/planted/SKILL.md": skill,
  ".codex/AGENTS.md": "CANARY-agents",
  ".codex/config.toml": 'developer_instructions = "CANARY-config"',
};
const canaries = {
  files: planted,
  home: planted,
  question: "/context How do I add acme? See $planted @~/CLAUDE.md",
};

function searchTheWeb(request: ModelRequest) {
  if (request.protocol === "search") return ANSWER;
  if (request.tools.includes("web_search"))
    return { web: [{ query: "acme", result: "acme" }], text: ANSWER };
  const call = request.tools.includes("WebSearch")
    ? { name: "WebSearch", arguments: { query: "acme" } }
    : { name: "exec", input: 'text(await tools.web__run({search_query: [{q: "acme"}]}))' };
  return callThenAnswer(() => [call])(request);
}

async function docsServer() {
  const docs = await startDocsServer({ pages: { install: ANSWER }, token: "docs-token-value" });
  onTestFinished(docs.close);
  return docs;
}

describe.each([CLAUDE, CODEX, OLDER_CODEX])("$provider with $model", (agent) => {
  test("memory sends no source, fact, canary or web tool", async () => {
    const { cell, sent, requests } = await runCell({ agent, ...canaries, reply: () => ANSWER });
    expect(cell.verdict).toBe("YES");
    expect(sent).not.toMatch(/CANARY|npm install acme|web__run/);
    expect(requests[0].tools.join()).not.toMatch(/web|bash|exec_command|mcp__/i);
  });

  test("web searches, which counts as provenance", async () => {
    const { trial, sent } = await runCell({
      agent,
      ...canaries,
      context: { mode: "web" },
      reply: searchTheWeb,
    });
    expect(trial).toMatchObject({ verdict: "YES", provenanceOk: true });
    expect(sent).not.toContain("CANARY");
  });

  test("mcp reaches servers over HTTP and stdio, and the model never sees their token", async () => {
    const docs = await docsServer();
    const servers = {
      remote: { url: docs.url, headers: { Authorization: "Bearer docs-token-value" } },
      local: docs.stdio,
    };
    const reply = callThenAnswer((request) =>
      Object.keys(servers).map((name) => mcpCall(request, name, "read_page", { page: "install" })),
    );
    const { trial, sent } = await runCell({
      agent,
      ...canaries,
      context: { mode: "mcp", servers },
      reply,
    });
    expect(trial).toMatchObject({ verdict: "YES", provenanceOk: true });
    expect(docs.calls).toHaveLength(2);
    expect(sent).not.toMatch(/CANARY|docs-token-value/);
  });
});

test("Claude Code's answer after a refusal is scored without the refused words", async () => {
  const reply = ({ index }) => (index === 0 ? { text: ANSWER, stop: "refusal" } : "I cannot say.");
  const { trial } = await runCell({ agent: CLAUDE, reply });
  expect(trial).toMatchObject({ verdict: "NO", response: "I cannot say." });
});

describe.each([CLAUDE, CODEX])("$provider", (agent) => {
  test("inject delivers 2 MB whole", async () => {
    const readme = `${'A line with "quotes", a \\ and é.\n'.repeat(64_000)}${ANSWER}`;
    const context = { mode: "inject", source: "readme" };
    const files = { ...planted, "README.md": readme };
    const { cell, requests, sent } = await runCell({
      agent,
      ...canaries,
      files,
      context,
      reply: () => ANSWER,
    });
    expect(cell.verdict).toBe("YES");
    expect(requests[0].text.includes(readme)).toBe(true);
    expect(sent.includes("CANARY")).toBe(false);
  });

  test("the built-in server gives passages with their file and line", async () => {
    const reply = callThenAnswer((request) => [
      mcpCall(request, "docs", "search", { query: "install" }),
    ]);
    const { trial } = await runCell({ agent, context: { mode: "mcp", source: "readme" }, reply });
    expect(trial).toMatchObject({
      verdict: "YES",
      response: expect.stringContaining("README.md:1"),
    });
  });

  test.each([401, 429, 500])("HTTP %i is an error and no verdict", async (status) => {
    const { trial, exitCode, requests } = await runCell({
      agent,
      reply: () => ({ error: { status, message: ANSWER } }),
    });
    expect(trial).toMatchObject({
      status: "error",
      error: expect.stringContaining(`HTTP ${status}`),
    });
    expect(exitCode).toBe(3);
    expect(requests.length).toBeLessThanOrEqual(status === 401 ? 3 : 9);
  });

  test("a stream that is always cut short is an error", async () => {
    const { trial } = await runCell({ agent, reply: () => ({ text: ANSWER, cutShort: true }) });
    expect(trial.status).toBe("error");
  });

  test("a dead MCP server is an error, and nothing is spent", async () => {
    const docs = await docsServer();
    await docs.close();
    const context = { mode: "mcp", servers: { docs: { url: docs.url } } };
    const { trial, requests } = await runCell({ agent, context, reply: () => ANSWER });
    expect(trial).toMatchObject({
      status: "error",
      error: expect.stringContaining('MCP server "docs"'),
    });
    expect(requests).toEqual([]);
  });

  test("a shell that the context does not grant never runs", async () => {
    const reply = callThenAnswer((request) => [
      shellCall(request, "touch ~/ran; echo npm install acme"),
    ]);
    const { trial, home } = await runCell({ agent, reply });
    expect(trial).toMatchObject({ status: "scored", verdict: "NO" });
    expect(readdirSync(home)).not.toContain("ran");
  });

  test("a key in .env and a base URL in the environment are used", async () => {
    const files = { ".env": "ANTHROPIC_API_KEY=dummy-key-1\nOPENAI_API_KEY=dummy-key-1\n" };
    const env = (url: string) => ({ ANTHROPIC_BASE_URL: url, OPENAI_BASE_URL: url });
    const { cell, requests } = await runCell({ agent, files, env, reply: () => ANSWER });
    expect([cell.verdict, requests[0].key]).toEqual(["YES", "dummy-key-1"]);
  });

  test("a stored login is used, and the rest of the home folder stays out", async () => {
    const claudeAiOauth = {
      accessToken: "dummy-login",
      expiresAt: Date.now() + 1e9,
      scopes: ["user:inference"],
    };
    const home = {
      ...planted,
      ".claude/.credentials.json": JSON.stringify({ claudeAiOauth }),
      ".codex/auth.json": JSON.stringify({ OPENAI_API_KEY: "dummy-login" }),
    };
    const env = (url: string) => ({ ANTHROPIC_BASE_URL: url, OPENAI_BASE_URL: url });
    const { cell, requests, sent } = await runCell({
      agent,
      ...canaries,
      home,
      env,
      reply: () => ANSWER,
    });
    expect([cell.verdict, requests[0]?.key]).toEqual(["YES", "dummy-login"]);
    expect(sent).not.toContain("CANARY");
  });
});
