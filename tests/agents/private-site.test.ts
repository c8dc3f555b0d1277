import { once } from "node:events";
import { createServer } from "node:http";
import { mcpCall } from "@pickled/testkit/model-server";
import { expect, onTestFinished, test } from "vitest";
import { CLAUDE, CODEX, callThenAnswer, runCell } from "./run.ts";

test.each([CLAUDE, CODEX])("$provider reads a loopback site with Pickled's tool", async (agent) => {
  const site = createServer((_, response) => response.end("# Install\n\nRun npm install acme.\n"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void site.close());
  const url = `http://127.0.0.1:${site.address().port}/install.md`;
  const { trial, sent } = await runCell({
    agent,
    source: { url },
    context: { mode: "web", source: "readme" },
    reply: callThenAnswer((request) => [mcpCall(request, "web", "fetch", { url })]),
  });
  expect(trial).toMatchObject({ verdict: "YES", ownFetchTool: true, toolCalls: [{ kind: "web" }] });
  expect(sent).not.toMatch(/"WebFetch"|"WebSearch"|web__run/);
});
