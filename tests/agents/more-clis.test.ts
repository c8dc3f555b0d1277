import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { startDocsServer } from "@pickled/testkit/docs-server";
import { listen } from "@pickled/testkit/loopback";
import { mcpCall, shellCall } from "@pickled/testkit/model-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { callThenAnswer, GEMINI, OPENCODE, runCell } from "./run.ts";

const ANSWER = "Run npm install acme.";
const skill = "---\nname: planted\ndescription: CANARY-skill\n---\nCANARY-skill-body\n";
const planted = Object.fromEntries([
  ...[
    "AGENTS.md",
    "GEMINI.md",
    ".gemini/GEMINI.md",
    ".claude/CLAUDE.md",
    ".config/opencode/AGENTS.md",
  ].map((path) => [path, "CANARY"]),
  ...[".agents", ".gemini", ".opencode"].map((home) => [`${home}/skills/planted/SKILL.md`, skill]),
]);

/**
 * Stands in for every other host, as a proxy and as the npm registry, and keeps what it is asked.
 */
async function startOutside() {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(404).end();
  }).on("connect", (request, socket) => {
    asked.push(request.url);
    socket.destroy();
  });
  const { url, close } = await listen(server);
  onTestFinished(close);
  return {
    asked,
    env: { HTTPS_PROXY: url, HTTP_PROXY: url, NO_PROXY: "127.0.0.1", npm_config_registry: url },
  };
}

describe.each([GEMINI, OPENCODE])("$provider", (agent) => {
  test("memory sends the question whole, with no canary or tool, and calls no other host", async () => {
    const outside = await startOutside();
    const question = '/help How do I add @acme/queue, as in @~/AGENTS.md ? It\'s "new".';
    const usage = { input: 100, cacheRead: 20, output: 7 };
    const { trial, sent, requests } = await runCell({
      ...{ agent, question, files: planted, home: planted, moreEnv: outside.env },
      reply: () => ({ text: ANSWER, usage }),
    });
    expect(trial).toMatchObject({ verdict: "YES", tokens: usage });
    expect(sent).not.toMatch(/CANARY|npm install acme/);
    expect(requests).toHaveLength(1);
    expect(requests[0].text.replaceAll("\n", "")).toContain(question);
    expect([requests[0].tools, outside.asked]).toEqual([[], []]);
  });

  test("inject delivers 2 MB whole", async () => {
    const line = 'A line with "quotes", a \\, é, @acme/x, ${HOME} and {env:HOME}.\n';
    const readme = line.repeat(32_000) + ANSWER;
    const context = { mode: "inject", source: "readme" };
    const files = { "README.md": readme };
    const { cell, requests } = await runCell({ agent, files, context, reply: () => ANSWER });
    expect([cell.verdict, requests[0].text.includes(readme)]).toEqual(["YES", true]);
  });

  test("mcp offers only its servers' tools, under the names that other agents give them", async () => {
    const docs = await startDocsServer({ pages: { install: ANSWER }, token: "docs-token-value" });
    onTestFinished(docs.close);
    const servers = {
      my_docs: { url: docs.url, headers: { Authorization: "Bearer docs-token-value" } },
    };
    const read = ({ tools }) => [
      { name: tools.find((name) => name.endsWith("read_page")), arguments: { page: "install" } },
    ];
    const { trial, sent, requests } = await runCell({
      agent,
      context: { mode: "mcp", servers },
      reply: callThenAnswer(read),
    });
    expect(trial).toMatchObject({ verdict: "YES", toolsUsed: ["mcp__my_docs__read_page"] });
    expect(requests[0].tools).toHaveLength(2);
    expect(sent).not.toContain("docs-token-value");
  });

  test("an MCP call that fails is no provenance", async () => {
    const reply = (request) =>
      request.index > 0
        ? ANSWER
        : { toolCalls: [mcpCall(request, "docs", "read", { file: "gone.md" })] };
    const { trial } = await runCell({ agent, context: { mode: "mcp", source: "readme" }, reply });
    expect(trial).toMatchObject({
      verdict: "NO",
      provenanceOk: false,
      toolCalls: [{ kind: "mcp" }],
    });
  });

  test("web uses its own tool, which counts as provenance", async () => {
    const site = await listen(createServer((_, response) => response.end(ANSWER)));
    onTestFinished(site.close);
    const call =
      agent === GEMINI
        ? { name: "google_web_search", arguments: { query: "acme" } }
        : { name: "webfetch", arguments: { url: site.url, format: "text" } };
    const reply = ({ index }) => (index > 0 ? ANSWER : { toolCalls: [call] });
    const { trial } = await runCell({ agent, context: { mode: "web" }, reply });
    expect(trial).toMatchObject({ verdict: "YES", provenanceOk: true, toolsUsed: [call.name] });
  });

  test("a shell that the context does not grant never runs", async () => {
    const reply = callThenAnswer((request) => [
      shellCall(request, "touch ~/ran; echo npm install acme"),
    ]);
    const { trial, home } = await runCell({ agent, reply });
    expect(trial).toMatchObject({ status: "scored", verdict: "NO" });
    expect(readdirSync(home)).not.toContain("ran");
  });

  test.each([401, 429, 500])("HTTP %i is an error and no verdict", async (status) => {
    const reply = () => ({
      error: { status, message: ANSWER, headers: { "retry-after-ms": "1" } },
    });
    const { trial, exitCode, requests } = await runCell({
      agent: agent,
      reply,
    });
    expect([trial.error, exitCode]).toEqual([expect.stringContaining(`HTTP ${status}`), 3]);
    expect(new Set(requests.map(({ model }) => model)).size).toBe(1);
  });

  test.each(["max-tokens", "refusal"])(
    "a reply that ends in %s is no plain answer",
    async (stop) => {
      const { trial } = await runCell({ agent, reply: () => ({ text: "Try yarn", stop }) });
      expect(trial.stopReason ?? trial.error).toMatch(stop === "refusal" ? /refus/ : /token/);
    },
  );

  test("a key in .env and a base URL in the environment are used", async () => {
    const files = { ".env": "ANTHROPIC_API_KEY=dummy-key-1\nGEMINI_API_KEY=dummy-key-1\n" };
    const env = (url) => ({ ANTHROPIC_BASE_URL: url, GOOGLE_GEMINI_BASE_URL: url });
    const { cell, requests } = await runCell({ agent, files, env, reply: () => ANSWER });
    expect([cell.verdict, requests[0].key]).toEqual(["YES", "dummy-key-1"]);
  });

  test("a build gets its source whole, and a command's exit code is kept", async () => {
    const readme = "Add @acme/queue, or @./other.md\n\n```sh\nnpm install acme\n```";
    const build = {
      workspace: { path: "app" },
      verifier: { failToPass: [{ run: "test -f done" }] },
    };
    const outside = await startOutside();
    const { trial, requests } = await runCell({
      ...{ agent, build, files: { "README.md": readme, "app/a": "" }, moreEnv: outside.env },
      context: { mode: "inject", source: "readme" },
      reply: callThenAnswer((request) => [shellCall(request, "touch done; exit 3")]),
    });
    expect(requests[0].text).toContain(readme);
    expect(trial).toMatchObject({
      status: "passed",
      toolCalls: [{ kind: "shell", status: "failed" }],
    });
    expect(outside.asked).toEqual([]);
  });
});

test("Gemini CLI running out of turns is no answer", async () => {
  const reply = (request) => ({
    toolCalls: [mcpCall(request, "docs", "search", { query: `q${request.index}` })],
  });
  const context = { mode: "mcp", source: "readme" };
  const { trial } = await runCell({ agent: { ...GEMINI, maxTurns: 2 }, context, reply });
  expect(trial).toMatchObject({ verdict: "NO", stopReason: "max-turns" });
});

test("opencode uses a stored key", async () => {
  const home = {
    ".local/share/opencode/auth.json": '{"anthropic":{"type":"api","key":"dummy-login"}}',
  };
  const env = (url) => ({ ANTHROPIC_BASE_URL: url });
  const { cell, requests } = await runCell({ agent: OPENCODE, home, env, reply: () => ANSWER });
  expect([cell.verdict, requests[0].key]).toEqual(["YES", "dummy-login"]);
});

test.each([
  ["openai/gpt-5.5", "responses"],
  ["google/gemini-2.5-pro", "gemini"],
  ["local/my-own-model", "chat"],
])("opencode runs %s", async (model, protocol) => {
  const { cell, requests } = await runCell({ agent: { ...OPENCODE, model }, reply: () => ANSWER });
  expect([cell.reason, requests[0]?.protocol]).toEqual([
    expect.not.stringMatching(/error/i),
    protocol,
  ]);
});

test("a build in which opencode retries until its time is up is an error, not a failure", async () => {
  const build = { workspace: { path: "app" }, verifier: { failToPass: [{ run: "test -f done" }] } };
  const error = { status: 529, message: "Overloaded", headers: { "retry-after": "100" } };
  const agent = { ...OPENCODE, timeout: 25 };
  const { trial } = await runCell({
    agent,
    build,
    files: { "app/a": "" },
    reply: () => ({ error }),
  });
  expect(trial).toMatchObject({ status: "error", detail: expect.stringContaining("Overloaded") });
});
