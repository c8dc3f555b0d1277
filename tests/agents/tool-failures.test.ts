import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { makeFolder } from "@pickled/testkit";
import { startDocsServer } from "@pickled/testkit/docs-server";
import { listen } from "@pickled/testkit/loopback";
import { mcpCall } from "@pickled/testkit/model-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLAUDE, CODEX, runCell } from "./run.ts";

const ANSWER = "Run npm install acme.";
const NO_PROVENANCE = { status: "scored", verdict: "NO", provenanceOk: false };

/** A model that gives the right answer whatever its one call returns. */
const answerAnyway = (call) => (request) =>
  request.toolResults.length > 0 || request.tools.length === 0
    ? ANSWER
    : { toolCalls: [call(request)] };

/** WebFetch speaks only HTTPS. */
async function startSite(status: number) {
  const cwd = makeFolder();
  const options =
    "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=site -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", options.split(" "), { cwd, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
  const site = await listen(
    createServer({ key, cert }, (_, response) => response.writeHead(status).end(ANSWER)),
  );
  onTestFinished(site.close);
  return { url: `${site.url.replace("http", "https")}/install`, certificate: join(cwd, "cert") };
}

test.each([
  [200, { verdict: "YES" }],
  [404, NO_PROVENANCE],
  [503, { status: "error" }],
])("Claude Code fetches a page that answers %i", async (status, expected) => {
  const { url, certificate } = await startSite(status);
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
