import { readFileSync } from "node:fs";
import { isRunning } from "@pickled/system/internal";
import { makeFolder } from "@pickled/testkit";
import { startDocsServer } from "@pickled/testkit/docs-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { scripted, sourceOf } from "./support.ts";

const ANTHROPIC = { provider: "anthropic", model: "claude-haiku-4-5" };
const RESPONSES = { provider: "openai", model: "gpt-5.5", api: "responses" };
const readPage = { toolCalls: [{ name: "mcp__docs__read_page", arguments: { page: "install" } }] };
const readThenAnswer = ({ toolResults }) => toolResults[0]?.text ?? readPage;

async function docsServer(options = {}) {
  const docs = await startDocsServer({ pages: { install: "npm i acme" }, ...options });
  onTestFinished(docs.close);
  return docs;
}

describe.each([ANTHROPIC, RESPONSES, { ...RESPONSES, api: "chat" }])("$provider $api", (agent) => {
  test("sends the source and a placeholder key, and prices disjoint tokens", async () => {
    const usage = { input: 100, cacheRead: 1000, output: 10 };
    const price = { input: 1, cacheRead: 0.1, output: 10 };
    const { ask, server } = await scripted({ ...agent, price, temperature: 0 }, () => ({
      text: "Hi",
      usage,
    }));
    const evidence = await ask({ mode: "inject", source: sourceOf("The source.") });
    expect(evidence).toMatchObject({
      answer: "Hi",
      stopReason: "completed",
      tokens: usage,
      costUsd: 0.0003,
    });
    expect(server.requests[0]).toMatchObject({
      key: "pickled-placeholder-key",
      body: { temperature: 0 },
    });
    expect(server.requests[0].text).toContain("The source.");
  });

  test.each(["refusal", "max-tokens"])("reports %s", async (stop) => {
    const { ask } = await scripted(agent, () => ({ text: "Some", stop }));
    expect((await ask()).stopReason).toBe(stop);
  });

  test.each(["<html>", "{}", "null", "", '{"content":[', '{"error":{"message":"x"}}'])(
    "refuses a 200 of %j",
    async (body) => {
      const { ask } = await scripted(agent, () => ({ raw: { body } }));
      await expect(ask()).rejects.toMatchObject({ code: "reply-malformed" });
    },
  );

  test("calls a tool from the second page of a list, and retries only the call that failed", async () => {
    const docs = await docsServer();
    const { ask, server } = await scripted(agent, (request) =>
      request.index === 1 ? { error: { status: 500 } } : readThenAnswer(request),
    );
    const evidence = await ask({ mode: "mcp", servers: { docs: { url: docs.url, headers: {} } } });
    expect(evidence).toMatchObject({
      answer: "npm i acme",
      toolCalls: [{ kind: "mcp", status: "ok" }],
    });
    expect([server.count, docs.calls.length]).toEqual([3, 1]);
  });

  test("makes no request after a 401", async () => {
    const { ask, server } = await scripted(agent, () => ({ error: { status: 401 } }));
    await expect(ask()).rejects.toThrow("HTTP 401");
    await expect(ask()).rejects.toThrow("HTTP 401");
    expect(server.count).toBe(1);
  });

  test("times out, and rejects with the reason of an abort", async () => {
    const { ask } = await scripted({ ...agent, timeout: 0.3 }, () => ({
      text: "Late",
      delayMs: 60_000,
    }));
    await expect(ask()).rejects.toMatchObject({ code: "agent-timeout" });
    await expect(ask(undefined, "?", AbortSignal.timeout(20))).rejects.toMatchObject({
      name: "TimeoutError",
    });
  });
});

test.each([ANTHROPIC, RESPONSES])(
  "$provider tells a web search that worked from an outage",
  async (agent) => {
    const { ask } = await scripted(agent, ({ index }) => ({
      text: "Hi",
      web: [{ query: "acme", error: index ? "too_many_requests" : undefined }],
    }));
    expect((await ask({ mode: "web" })).toolCalls).toMatchObject([
      { kind: "web", status: "ok", resultIsPartial: true },
    ]);
    await expect(ask({ mode: "web" })).rejects.toMatchObject({
      code: "tools-unavailable",
      usage: { tokens: {} },
    });
  },
);

test("a paused turn goes on, and its parts are one answer", async () => {
  const { ask } = await scripted(ANTHROPIC, ({ index }) =>
    index ? "Two" : { text: "One", stop: "pause" },
  );
  expect((await ask({ mode: "web" })).answer).toBe("One\n\nTwo");
});

test("a second question reads the source from the cache", async () => {
  const { ask } = await scripted(ANTHROPIC, () => "Hi", { promptCache: true });
  const context = { mode: "inject", source: sourceOf("word ".repeat(4000)) };
  expect((await ask(context, "One?")).tokens.cacheWrite).toBeGreaterThan(5000);
  expect((await ask(context, "Two?")).tokens.cacheRead).toBeGreaterThan(5000);
});

test("a stdio server gets its variables, and a tool loop ends at maxTurns", async () => {
  const docs = await docsServer({ token: "a-token" });
  const { ask, server } = await scripted({ ...ANTHROPIC, maxTurns: 2 }, () => readPage);
  const evidence = await ask({ mode: "mcp", servers: { docs: docs.stdio } });
  expect(evidence).toMatchObject({
    stopReason: "max-turns",
    toolCalls: [{ result: "npm i acme" }],
  });
  expect(server.count).toBe(2);
});

test("what a stdio server started ends with the trial", async () => {
  const { command, args, env } = (await docsServer()).stdio;
  const pidFile = `${makeFolder()}/pid`;
  const docs = {
    command: "sh",
    args: ["-c", 'sleep 60 & echo $! > "$0"; "$@"', pidFile, command, ...args],
    env,
  };
  let leftover: number;
  const { ask } = await scripted(ANTHROPIC, () => {
    leftover = Number(readFileSync(pidFile, "utf8"));
    return isRunning(leftover) ? "Running" : "Gone";
  });
  expect((await ask({ mode: "mcp", servers: { docs } })).answer).toBe("Running");
  await expect.poll(() => isRunning(leftover), { timeout: 10_000 }).toBe(false);
});

test("a server that dies in a call, is dead or is missing is an error", async () => {
  const docs = await docsServer({ onCall: () => docs.close() });
  const { ask } = await scripted(ANTHROPIC, readThenAnswer);
  const context = { mode: "mcp", servers: { docs: { url: docs.url, headers: {} } } };
  await expect(ask(context)).rejects.toMatchObject({ code: "tools-unavailable" });
  await expect(ask(context)).rejects.toThrow("could not be reached");
  const missing = { command: "./no-such-server", args: [], env: {} };
  await expect(ask({ mode: "mcp", servers: { missing } })).rejects.toThrow("was not found");
});

test("Retry-After holds back other trials too, and does not use up their time", async () => {
  const limited = { error: { status: 429, headers: { "retry-after": "3" } } };
  const { ask, server } = await scripted({ ...ANTHROPIC, timeout: 2.5 }, ({ index }) => {
    return [{ text: "Hi", delayMs: 500 }, limited][index] ?? "Hi";
  });
  const askTwice = () => ask().then(() => ask());
  await Promise.all([askTwice(), askTwice()]);
  const [, refused, ...later] = server.requests.map(({ receivedAt }) => receivedAt);
  expect(later).toHaveLength(3);
  expect(Math.min(...later) - refused).toBeGreaterThan(2900);
});

test("a wait past the cap fails at once, and is still respected", async () => {
  const { ask, server } = await scripted(ANTHROPIC, () => ({
    error: { status: 429, headers: { "retry-after": "999" } },
  }));
  await expect(ask()).rejects.toThrow("over 120 s");
  await expect(ask()).rejects.toThrow("over 120 s");
  expect(server.count).toBe(1);
});

test("a permanent 429 ends, and later trials get one try", async () => {
  const { ask, server } = await scripted(ANTHROPIC, () => ({ error: { status: 429 } }));
  await Promise.all([1, 2, 3].map(() => expect(ask()).rejects.toThrow("HTTP 429")));
  const before = server.count;
  await expect(ask()).rejects.toThrow("HTTP 429");
  expect(server.count).toBe(before + 1);
});
