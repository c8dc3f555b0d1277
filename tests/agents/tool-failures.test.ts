import { startDocsServer } from "@pickled/testkit/docs-server";
import { mcpCall } from "@pickled/testkit/model-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLAUDE, CODEX, runCell } from "./run.ts";
import { startSite } from "./site.ts";

const ANSWER = "Run npm install acme.";
const NO_PROVENANCE = { status: "scored", verdict: "NO", provenanceOk: false };

/** A model that gives the right answer whatever its one call returns. */
const answerAnyway = (call) => (request) =>
  request.toolResults.length > 0 || request.tools.length === 0
    ? ANSWER
    : { toolCalls: [call(request)] };

test.each([
  [200, { verdict: "YES" }],
  [404, NO_PROVENANCE],
  [503, { status: "error" }],
])("Claude Code fetches a page that answers %i", async (status, expected) => {
  const { url, certificate } = await startSite(status, ANSWER);
  const { trial, requests } = await runCell({
    agent: CLAUDE,
    context: { mode: "web" },
    env: (base) => ({
      ANTHROPIC_BASE_URL: base,
      ANTHROPIC_API_KEY: "dummy-key-1",
      NODE_EXTRA_CA_CERTS: certificate,
    }),
    reply: answerAnyway(() => ({
      name: "WebFetch",
      arguments: { url, prompt: "How is it installed?" },
    })),
  });
  expect(trial, requests.at(-1).toolResults[0]?.text).toMatchObject(expected);
});

describe.each([CLAUDE, CODEX])("$provider", (agent) => {
  test.each([
    ["has no such page", false, NO_PROVENANCE],
    ["dies during the call", true, { status: "error" }],
  ])("an MCP server that %s", async (_, dies, expected) => {
    const docs = await startDocsServer({
      pages: {},
      onCall: () => (dies ? docs.close() : undefined),
    });
    onTestFinished(docs.close);
    const reply = answerAnyway((request) =>
      mcpCall(request, "docs", "read_page", { page: "install" }),
    );
    const { trial } = await runCell({
      agent,
      reply,
      context: { mode: "mcp", servers: { docs: { url: docs.url } } },
    });
    expect(trial).toMatchObject(expected);
    expect(docs.calls).toHaveLength(1);
  });
});
