import { createServer } from "node:http";
import { listen } from "@pickled/testkit/loopback";
import { describe, expect, onTestFinished, test } from "vitest";
import { RIGHT, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

const ANTHROPIC = { provider: "anthropic", model: "claude-haiku-4-5" };
const RESPONSES = { provider: "openai", model: "gpt-5.5" };
const CHAT = { ...RESPONSES, api: "chat" };

async function serve(handler) {
  const server = await listen(createServer(handler));
  onTestFinished(server.close);
  return server.url;
}

/** One trial against a server that gives these bodies in turn, as a user's own mock or gateway would. */
async function askGateway(agent, bodies, { status = 200, context = { mode: "memory" } } = {}) {
  const baseUrl = await serve((request, response) => {
    request
      .resume()
      .on("end", () => response.writeHead(status).end(JSON.stringify(bodies.shift())));
  });
  const config = {
    ...suiteConfig({ count: 1, agents: { api: { ...agent, baseUrl } } }),
    contexts: { blind: context },
  };
  const { receipt } = await (await startSuite({ config })).json(["check", "--verbose"]);
  return trialsOf(receipt)[0];
}

const textParts = [{ type: "text", text: RIGHT }];
const chat = (content, finish_reason = "stop") => ({
  choices: [{ message: { content }, finish_reason }],
});
const said = (text, phase) => ({
  type: "message",
  phase,
  content: [{ type: "output_text", text }],
});

describe("a gateway's reply", () => {
  test.each([
    ["with no stop reason", ANTHROPIC, { content: textParts }],
    [
      "in a list of parts",
      CHAT,
      chat([{ type: "thinking", thinking: "acme-legacy?" }, ...textParts]),
    ],
    ["after thoughts", CHAT, chat(`<think>\nacme-legacy?\n</think>\n\n${RIGHT}`)],
    [
      "after commentary",
      RESPONSES,
      { output: [said("acme-legacy?", "commentary"), said(RIGHT, "final_answer")] },
    ],
    ["in output_text alone", RESPONSES, { object: "response", output: [], output_text: RIGHT }],
  ])("is scored by its answer %s", async (_, agent, body) => {
    expect(await askGateway(agent, [body])).toMatchObject({ verdict: "YES", response: RIGHT });
  });

  test("earns nothing for thoughts that were cut off", async () => {
    const trial = await askGateway(CHAT, [chat(`<think>${RIGHT}`, "length")]);
    expect(trial).toMatchObject({ status: "error", error: expect.stringContaining("maxTokens") });
  });

  test("has its tool call run even where it says that the turn is over", async () => {
    const search = {
      type: "tool_use",
      id: "1",
      name: "mcp__docs__search",
      input: { query: "install" },
    };
    const bodies = [[search], textParts].map((content) => ({ content, stop_reason: "end_turn" }));
    const trial = await askGateway(ANTHROPIC, bodies, {
      context: { mode: "mcp", source: "readme" },
    });
    expect(trial).toMatchObject({ verdict: "YES", provenanceOk: true });
  });

  test.each([
    [200, CHAT, chat(null, "tool_calls"), "not a model's reply", ""],
    [200, ANTHROPIC, { error: { message: "No route" } }, "not a model's reply", "No route"],
    [
      200,
      RESPONSES,
      { status: "failed", error: { code: "insufficient_quota" } },
      "out of credit",
      "quota",
    ],
    [400, CHAT, { message: "The maximum context length is 4096" }, "prompt is too long", "4096"],
    [404, RESPONSES, {}, "ends in /v1. Set api: chat", ""],
    [308, ANTHROPIC, {}, "a redirect", ""],
  ])("of HTTP %i is an error that names its fix (%#)", async (status, agent, body, fix, quoted) => {
    const { error, detail = "" } = await askGateway(agent, [body], { status });
    expect(error).toContain(fix);
    expect(detail).toContain(quoted);
  });
});

test("doctor names the setting that keeps a server or a command from starting", async () => {
  const site = await serve((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<p>Docs"),
  );
  const servers = {
    unset: { url: `\${DOCS_URL}` },
    page: { url: site },
    login: { url: site.replace("//", "//me:pw@") },
    pasted: { url: site, headers: { "X-Team": "“docs”" } },
    line: { command: "node server.js" },
  };
  const agents = { api: ANTHROPIC, line: { provider: "command", command: ["node agent.js"] } };
  const contexts = { blind: { mode: "memory" }, served: { mode: "mcp", servers } };
  const config = { ...suiteConfig({ agents, count: 1 }), contexts };
  config.questions.push({
    ...config.questions[0],
    id: "served",
    agents: ["api"],
    contexts: ["served"],
  });
  const { stdout, exitCode } = await (await startSuite({ config })).run(["doctor"]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/"unset" has no valid url/);
  expect(stdout).toMatch(/"page" answered, but not in MCP/);
  expect(stdout).toMatch(/"login" .* Authorization header/);
  expect(stdout).toMatch(/"pasted" .* X-Team header/);
  expect(stdout).toMatch(/"line" .* put the rest in args/);
  expect(stdout).toMatch(/"node agent.js" .* its own entry/);
});

test("the bundle reads .env, a web page, a glob and a regex", async () => {
  const site = await serve((_, response) => {
    response.writeHead(200, { "content-type": "text/html" }).end(`<h1>Install</h1><p>${RIGHT}</p>`);
  });
  const config = {
    ...suiteConfig({ count: 1, contexts: ["site", "code"] }),
    sources: { site: { url: `\${SITE}/` }, code: { codebase: "*.md" } },
    contexts: {
      site: { mode: "inject", source: "site" },
      code: { mode: "inject", source: "code" },
    },
    facts: {
      install: { statement: "It installs from npm.", match: { regex: ["(?i)NPM\\s+install"] } },
    },
  };
  const suite = await startSuite({
    config,
    files: { ".env": `SITE=${site}\r\n` },
    reply: ({ text }) => text,
  });
  const { receipt } = await suite.json(["check", "--verbose"]);
  expect(trialsOf(receipt)).toMatchObject([
    { verdict: "YES", response: expect.stringContaining("# Install\n") },
    { verdict: "YES", response: expect.stringContaining("==> README.md <==") },
  ]);
});

test.each([
  [ANTHROPIC, /^Anthropic\/JS /],
  [RESPONSES, /^OpenAI\/JS /],
])("the bundled SDK names itself: %j", async (api, userAgent) => {
  const suite = await startSuite({ config: suiteConfig({ count: 1, agents: { api } }) });
  await suite.run(["check"]);
  expect(suite.server.requests[0].headers["user-agent"]).toMatch(userAgent);
});
