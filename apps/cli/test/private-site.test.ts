import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { RIGHT, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

async function serve(answer) {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, paths, close };
}

/** A docs site, another server that it points at, and a model that fetches `urls` and answers. */
async function startSite(agent, listUrls, answer = (results) => results.join("\n")) {
  const other = await serve((_, response) => response.end("OTHER-ORIGIN"));
  const pages = {
    "/": '<nav><a href="/install">Install</a></nav><main><h1>acme</h1><p>A queue.</p></main>',
    "/install": `<main><h1>Install</h1><p>${RIGHT}</p></main>`,
    "/refresh": `<meta http-equiv="refresh" content="0; url=${other.url}/">`,
  };
  const site = await serve(({ url }, response) => {
    if (url === "/away") return response.writeHead(302, { location: other.url }).end();
    response.writeHead(pages[url] ? 200 : 404, { "content-type": "text/html" });
    response.end(`<!doctype html>${pages[url]}`);
  });
  const config = {
    ...suiteConfig({ count: 1, contexts: ["site"], agents: { agent } }),
    sources: { preview: { url: `${site.url}/` } },
    contexts: { site: { mode: "web", source: "preview" } },
  };
  const reply = ({ toolResults }) =>
    toolResults.length > 0
      ? answer(toolResults.map(({ text }) => text))
      : { toolCalls: listUrls(site, other).map((url) => ({ name: "fetch", arguments: { url } })) };
  return { site, other, suite: await startSuite({ config, reply }) };
}

const ANTHROPIC = { provider: "anthropic", model: "claude-haiku-4-5" };

test.each([
  ANTHROPIC,
  { provider: "openai", model: "gpt-5.5" },
  { provider: "openai", model: "gpt-5.5", api: "chat" },
])("$provider $api reads a loopback site, and nothing off its origin", async (agent) => {
  const listUrls = (site, other) => [site.url, "/install", other.url, "/away", "/refresh"];
  const { suite, other } = await startSite(agent, listUrls);
  const { receipt } = await suite.json(["check", "--verbose"]);
  const [trial] = trialsOf(receipt);
  expect(suite.server.requests[0].tools).toEqual(["fetch"]);
  expect(trial).toMatchObject({ verdict: "YES", provenanceOk: true, ownFetchTool: true });
  expect(trial.toolCalls.map(({ status }) => status).join()).toBe("ok,ok,failed,failed,failed");
  expect(trial.toolCalls[0].result).toContain("(/install)");
  expect(other.paths).toEqual([]);
});

test("what the tool returned is evidence for a cause", async () => {
  const { suite } = await startSite(
    ANTHROPIC,
    () => ["/install"],
    () => "Try yarn.",
  );
  const [trial] = trialsOf((await suite.json(["check"])).receipt);
  expect(trial.diagnosis).toMatchObject([{ cause: "not-used", tool: "fetch" }]);
  expect((await suite.run(["report", "latest"])).stdout).toContain("Pickled's own fetch tool");
});

test("a missing page is the agent's miss, and a site that is down is an error", async () => {
  const { suite, site } = await startSite(ANTHROPIC, () => ["/nothing"]);
  expect(trialsOf((await suite.json(["check"])).receipt)).toMatchObject([{ verdict: "NO" }]);
  site.close();
  expect(trialsOf((await suite.json(["check"])).receipt)).toMatchObject([{ status: "error" }]);
});
