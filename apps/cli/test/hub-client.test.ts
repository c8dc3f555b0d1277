import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createApiKey } from "@pickled/hub";
import { makeFolder, pickled, writeFiles } from "@pickled/testkit";
import { listen } from "@pickled/testkit/loopback";
import { expect, onTestFinished, test } from "vitest";
import { heldModel, serveHub } from "./support/hub.ts";
import { GOOD_TRACE } from "./support/traces.ts";

const run = (file, ...more) => ["harness", "run", "looks-up", "--trace", file, ...more];

/** Stands in front of a hub, and lets a test change what passes through. */
async function proxyTo(
  hub,
  { request = (body) => body, reply = (json) => json, intercept = () => false },
) {
  const proxy = await listen(
    createServer(async (incoming, response) => {
      const body = await text(incoming);
      if (intercept(incoming, response)) return;
      const { status, json } = await hub.call(incoming.url, {
        body: body ? request(JSON.parse(body)) : undefined,
      });
      response
        .writeHead(status)
        .end(JSON.stringify(json.status === "completed" ? reply(json) : json));
    }),
  );
  onTestFinished(() => proxy.close());
  return { PICKLED_BASE_URL: proxy.url };
}

test("list, show and run use the hub, and its manifest verifies with the pinned key", async () => {
  const hub = await serveHub();
  const listed = await hub.cli(["harness", "list"], { PICKLED_API_KEY: undefined });
  expect(listed).toMatchObject({
    stdout: expect.stringContaining("looks-up"),
    stderr: expect.stringContaining("pinned"),
  });
  expect(JSON.parse((await hub.cli(["harness", "show", "looks-up", "--json"])).stdout).slug).toBe(
    "looks-up",
  );
  expect((await hub.cli(run("bad.json"))).exitCode).toBe(1);
  expect(
    (await hub.cli(run("good.json", "--manifest-dir", "kept", "-o", "result.json"))).exitCode,
  ).toBe(0);

  const folder = join("kept", readdirSync(join(hub.user.cwd, "kept"))[0]);
  const { pinnedKey } = JSON.parse((await hub.cli(["config", "show", "--json"])).stdout);
  const verify = () =>
    hub.cli([
      "verify",
      join(folder, "manifest.json"),
      "--key",
      pinnedKey,
      "--subject",
      "result.json",
    ]);
  expect((await verify()).exitCode).toBe(0);
  writeFiles(hub.user.cwd, { [join(folder, "trace.json")]: "{}" });
  expect(await verify()).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("trace.json differs"),
  });
});

test("401, 404, 413, 422 and 429 each reach the user with the fix", async () => {
  const hub = await serveHub({ flags: ["--max-bytes", "2000", "--rate-limit", "1"] });
  writeFiles(hub.user.cwd, {
    "big.json": JSON.stringify({ ...GOOD_TRACE, metadata: { pad: "x".repeat(8_000_000) } }),
  });
  for (const [args, env, exitCode, reason] of [
    [run("good.json"), { PICKLED_API_KEY: undefined }, 2, /pickled config set-key/],
    [
      run("good.json"),
      { PICKLED_API_KEY: "not-a-real-key" },
      2,
      /refused the key from PICKLED_API_KEY \(401\)/,
    ],
    [["harness", "run", "nope", "--trace", "good.json"], {}, 2, /404.*nope/],
    [run("good.json", "--replay", "--replay-model", "m"), {}, 2, /its own model/],
    [run("big.json"), {}, 2, /413.*limit/],
    [run("short.json"), {}, 2, /422.*assistant/s],
    [run("good.json", "good.json", "--timeout", "6"), {}, 3, /429.*--timeout/],
  ]) {
    const { secret } = await createApiKey({ data: hub.data, name: randomUUID() });
    expect(await hub.cli(args, { PICKLED_API_KEY: secret, ...env })).toMatchObject({
      exitCode,
      stderr: expect.stringMatching(reason),
    });
  }
});

test("Retry-After is honoured", async () => {
  const hub = await serveHub();
  const posts = [];
  const intercept = ({ method }, response) =>
    method === "POST" &&
    posts.push(performance.now()) === 1 &&
    response.writeHead(429, { "retry-after": "2" }).end();
  expect((await hub.cli(run("good.json"), await proxyTo(hub, { intercept }))).exitCode).toBe(0);
  expect(posts).toHaveLength(2);
  expect(posts[1] - posts[0]).toBeGreaterThan(1900);
});

test("a redirect is not followed", async () => {
  const hub = await serveHub();
  const paths = [];
  const intercept = ({ url, method }, response) =>
    paths.push(url) &&
    method === "POST" &&
    response.writeHead(307, { location: "/elsewhere" }).end();
  const result = await hub.cli(run("good.json"), await proxyTo(hub, { intercept }));
  expect(result).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("redirects to /elsewhere"),
  });
  expect(paths).not.toContain("/elsewhere");
});

test("a result that is not the signed grade of the trace sent is never shown", async () => {
  const hub = await serveHub();
  const withPayload = (json, payload) => ({ ...json, manifest: { ...json.manifest, payload } });
  for (const [change, reason] of [
    [{ request: (body) => ({ ...body, trace: GOOD_TRACE }) }, "another trace.json"],
    [{ request: (body) => ({ ...body, harness: "secret-leak" }) }, "another harness"],
    [
      { reply: (json) => ({ ...json, report: { ...json.report, passed: true } }) },
      "another report.json",
    ],
    [
      { reply: (json) => withPayload(json, json.manifest.payload.replace("ey", "ex")) },
      "signature does not hold",
    ],
    [{ reply: (json) => ({ ...json, manifest: undefined }) }, "no DSSE envelope"],
  ]) {
    const result = await hub.cli(run("bad.json"), await proxyTo(hub, change));
    expect(result).toMatchObject({
      exitCode: 3,
      stdout: "",
      stderr: expect.stringContaining(reason),
    });
  }
});

test("a changed hub key is refused until it is pinned again", async () => {
  const first = await serveHub();
  expect((await first.cli(run("good.json"))).exitCode).toBe(0);
  await first.kill();
  expect(await first.cli(run("good.json"))).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("Cannot reach"),
  });
  for (const name of ["signing.key", "signing.key.pub"]) rmSync(join(first.data, name));
  await serveHub(first);

  const refused = await first.cli(run("good.json"));
  expect(refused).toMatchObject({
    exitCode: 3,
    stdout: "",
    stderr: expect.stringContaining("has changed"),
  });
  const handedOver = { PICKLED_HUB_PUBLIC_KEY: join(first.data, "signing.key.pub") };
  expect((await first.cli(run("good.json"), handedOver)).exitCode).toBe(0);
  rmSync(/delete (\S+) to pin/.exec(refused.stderr)[1]);
  expect((await first.cli(run("good.json"))).exitCode).toBe(0);
});

test("--timeout ends the wait, and names the run", async () => {
  const hub = await serveHub({ env: (await heldModel()).env });
  const result = await hub.cli(run("good.json", "--replay", "--timeout", "4"));
  expect(result).toMatchObject({
    exitCode: 3,
    stderr: expect.stringMatching(/Timed out after 4 s.*run [\w-]{36} is.*\/v1\/runs\//),
  });
});

test("config set-key stores the key privately, from an argument or standard input, and show masks it", async () => {
  const hub = await serveHub();
  const env = { XDG_CONFIG_HOME: makeFolder(), PICKLED_API_KEY: undefined };
  const file = join(env.XDG_CONFIG_HOME, "pickled/config.json");
  writeFiles(env.XDG_CONFIG_HOME, { "pickled/config.json": '{"other":1}' });
  await pickled(["config", "set-key", "007"], { env });
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({ other: 1, version: 1, apiKey: "007" });
  expect((await pickled(["config", "set-key"], { env })).exitCode).toBe(2);
  await pickled(["config", "set-key", "-"], { env, input: `\ufeff${hub.key}\r\n` });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await hub.cli(run("good.json"), env)).exitCode).toBe(0);
  expect((await hub.cli(["config", "show"], env)).stdout).toContain(
    ` ********${hub.key.slice(-4)} (from ${file})`,
  );
});

test("what cannot work with a hub is refused before a trace is sent", async () => {
  const hub = await serveHub();
  for (const [args, env, exitCode, reason] of [
    [run("good.json", "--project", "."), {}, 2, "Leave --project out"],
    [run("good.json", "--manifest-dir", "bad.json"), {}, 2, "Cannot write"],
    [run("good.json", "-o", "bad.json/result.json"), {}, 2, "Cannot write"],
    [run("good.json"), { PICKLED_BASE_URL: `${hub.url}/v1` }, 3, "Check PICKLED_BASE_URL"],
  ]) {
    expect(await hub.cli(args, env)).toMatchObject({
      exitCode,
      stdout: "",
      stderr: expect.stringContaining(reason),
    });
  }
  expect(readdirSync(hub.data)).not.toContain("runs");
});
