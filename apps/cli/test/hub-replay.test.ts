import { readdirSync } from "node:fs";
import { join } from "node:path";
import { startModelServer } from "@pickled/testkit/model-server";
import { expect, onTestFinished, test } from "vitest";
import { eventually, serveHub } from "./support/hub.ts";
import { faithfulReply, GOOD_TRACE } from "./support/traces.ts";

/** Starts a replay of two requests, and holds the answer to one of them. */
async function holdReplay(heldIndex) {
  let release = null;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const model = await startModelServer({
    async reply(request) {
      if (request.index === heldIndex) await released;
      return faithfulReply(request);
    },
  });
  onTestFinished(() => model.close());
  const env = { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: "sk-ant-dummy-key" };
  const hub = await serveHub({ env });
  const body = { harness: "looks-up", trace: GOOD_TRACE, replay: true };
  const { id } = (await hub.call("/v1/runs", { body })).json;
  await eventually(() => expect(model.count).toBe(heldIndex + 1));
  async function finish() {
    const { report } = await (await serveHub({ ...hub, env })).ended(id);
    expect(report.replay).toMatchObject({ verdict: "consistent", requests: 2 });
    await eventually(() => expect(readdirSync(join(hub.data, "queue"))).toEqual([]));
    return model.requests.map(({ toolResults }) => toolResults.length);
  }
  return { hub, release, finish };
}

test("after a kill, a replay sends only the request that had no answer", async () => {
  const { hub, finish } = await holdReplay(1);
  await hub.kill();
  expect(await finish()).toEqual([0, 1, 1]);
});

test("a hub that is stopped keeps the reply in flight", async () => {
  const { hub, release, finish } = await holdReplay(0);
  const stopped = hub.kill("SIGTERM");
  await eventually(() => expect(fetch(`${hub.url}/healthz`)).rejects.toThrow());
  release();
  await stopped;
  expect(await finish()).toEqual([0, 1]);
});
