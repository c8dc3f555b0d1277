import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createApiKey } from "@pickled/hub";
import { makeFolder, pickled, writeFiles } from "@pickled/testkit";
import { expect, test } from "vitest";
import { eventually, FAULTY, heldModel, serveHub } from "./support/hub.ts";
import { GOOD_TRACE, SHORT_TRACE } from "./support/traces.ts";

const GOOD_RUN = { harness: "looks-up", trace: GOOD_TRACE };
const padded = (bytes) => ({ ...GOOD_TRACE, metadata: { padding: "x".repeat(bytes) } });

test("the catalog, the public key and the health check are open to all", async () => {
  const hub = await serveHub();
  const open = (path) => hub.call(path, { as: "" });
  for (const path of ["/healthz", "/v1/openapi.json", "/v1/harnesses", "/v1/harnesses/looks-up"]) {
    expect((await open(path)).status).toBe(200);
  }
  expect((await open("/v1/public-key")).json.publicKey).toBe(
    readFileSync(join(hub.data, "signing.key.pub"), "utf8"),
  );
  expect((await open("/v1/harnesses/nope")).status).toBe(404);
  expect((await hub.call("/v1/runs", { body: GOOD_RUN, as: "" })).status).toBe(401);
});

test("a run is accepted, graded and signed, and only its own key can read it", async () => {
  const hub = await serveHub();
  expect(hub.url).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]/);
  const accepted = await hub.call("/v1/runs", { body: GOOD_RUN });
  expect(accepted.status).toBe(202);
  expect(await hub.ended(accepted.json.id)).toMatchObject({
    report: { passed: true },
    manifest: { signatures: [{}] },
  });

  const other = (await createApiKey({ data: hub.data, name: "other" })).secret;
  expect((await hub.call(accepted.headers.get("location"), { as: other })).status).toBe(404);
  expect((await hub.call(accepted.headers.get("location"), { as: "" })).status).toBe(401);
  expect((await hub.call("/v1/runs/..%2F..%2Fkeys%2Fx")).status).toBe(404);
});

test("each refusal has its status and its reason, for small and large requests alike", async () => {
  const hub = await serveHub({ flags: ["--max-bytes", "500000"] });
  const deep = `{"harness":"looks-up","trace":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  for (const [body, status, reason] of [
    ["{", 400, "JSON"],
    [{ trace: GOOD_TRACE }, 400, "harness"],
    [{ ...GOOD_RUN, replay: "yes" }, 400, "replay"],
    [{ ...GOOD_RUN, reply: true }, 400, "reply"],
    [{ ...GOOD_RUN, harness: "constructor" }, 404, "constructor"],
    [{ harness: "nope", trace: padded(200_000) }, 404, "nope"],
    [{ ...GOOD_RUN, trace: padded(600_000) }, 413, "488.3 KiB"],
    [{ ...GOOD_RUN, trace: SHORT_TRACE }, 422, "assistant"],
    [
      { ...GOOD_RUN, trace: { ...padded(200_000), ...SHORT_TRACE, tool_calls: [] } },
      422,
      "assistant",
    ],
    [{ harness: "looks-up" }, 422, "trace"],
    [{ ...GOOD_RUN, harness: "product-facts" }, 422, "pickled.yml"],
    [deep, 422, "deep"],
  ]) {
    const { json, ...reply } = await hub.call("/v1/runs", { body });
    expect([reply.status, json.error.message]).toEqual([status, expect.stringContaining(reason)]);
  }
  expect(readdirSync(join(hub.data, "queue"))).toEqual([]);
});

test("the rate limit is each key's own, and a full queue asks for a wait too", async () => {
  const model = await heldModel();
  const hub = await serveHub({ flags: ["--rate-limit", "1", "--max-queue", "2"], env: model.env });
  const submit = (as) => hub.call("/v1/runs", { body: { ...GOOD_RUN, replay: true }, as });
  const newKey = async (name) => (await createApiKey({ data: hub.data, name })).secret;
  expect((await submit(hub.key)).status).toBe(202);
  const limited = await submit(hub.key);
  expect([limited.status, limited.json.error.code]).toEqual([429, "rate-limit"]);
  expect(Number(limited.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await submit(await newKey("second"))).status).toBe(202);
  const full = await submit(await newKey("third"));
  expect([full.status, full.json.error.code, full.headers.get("retry-after")]).toEqual([
    429,
    "queue-full",
    "1",
  ]);
});

test("keys are shown once, stored hashed, never logged, and take effect on a running hub", async () => {
  const hub = await serveHub();
  const key = (...args) => pickled(["hub", "key", ...args, "--data", hub.data]);
  const { stdout: secret } = await key("create", "Zoë");
  expect(secret).toMatch(/^\w+$/);
  expect((await hub.call("/v1/me", { as: secret })).json.name).toBe("Zoë");
  expect((await hub.call("/v1/me", { as: `${secret.slice(0, -8)}00000000` })).status).toBe(401);
  expect((await key("create", "Zoë")).exitCode).toBe(2);
  expect((await key("revoke", "Zoe")).stderr).toContain('Did you mean "Zoë"?');
  expect((await key("revoke", "Zoë")).exitCode).toBe(0);
  expect((await hub.call("/v1/me", { as: secret })).status).toBe(401);
  const { stdout: listing } = await key("list");
  expect(listing).toMatch(/ci .* active\nZoë .* revoked/);

  await hub.ended((await hub.call("/v1/runs", { body: GOOD_RUN })).json.id);
  const { stdout, stderr } = await hub.kill("SIGTERM");
  const files = readdirSync(hub.data, { recursive: true }).map((name) => join(hub.data, name));
  const stored = files
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, "utf8"));
  for (const one of [secret, hub.key])
    expect([stdout, stderr, listing, ...stored].join()).not.toContain(one.slice(-48));
  expect(statSync(join(hub.data, "signing.key")).mode & 0o777).toBe(0o600);
});

test.each(["SIGKILL", "SIGTERM"])(
  "accepted runs survive %s, and a waiting client gets its result",
  async (signal) => {
    const model = await heldModel();
    const first = await serveHub({ env: model.env });
    const client = first.cli([
      "harness",
      "run",
      "looks-up",
      "--trace",
      "good.json",
      "--replay",
      "--json",
    ]);
    await model.asked();
    const submit = async (replay) =>
      (await first.call("/v1/runs", { body: { ...GOOD_RUN, replay } })).json.id;
    const ids = await Promise.all([true, true, false, false, false].map(submit));
    await first.kill(signal);
    writeFiles(first.data, { "queue/torn.run": "{", "queue/half.run.123": "{" });

    model.release();
    const second = await serveHub({ ...first, env: model.env });
    for (const id of ids)
      expect(await second.ended(id)).toMatchObject({
        status: "completed",
        report: { passed: true },
      });
    expect(JSON.parse((await client).stdout).replay.verdict).toBe("consistent");
    await eventually(() => expect(readdirSync(join(first.data, "queue"))).toEqual(["torn.run"]));
    expect((await second.kill()).stderr).toContain("torn.run");
  },
);

test("a run that is stuck holds up no other, and a replay past its limit keeps the grade", async () => {
  const model = await heldModel();
  const hub = await serveHub({ flags: ["--workers", "1"], env: model.env });
  const stuck = (await hub.call("/v1/runs", { body: { ...GOOD_RUN, replay: true } })).json.id;
  await model.asked();
  for (const trace of [GOOD_TRACE, padded(1_000_000)]) {
    const { json } = await hub.call("/v1/runs", { body: { ...GOOD_RUN, trace } });
    expect((await hub.ended(json.id)).report.passed).toBe(true);
  }
  expect((await hub.call(`/v1/runs/${stuck}`)).json.status).toBe("running");

  await hub.kill();
  const hasty = await serveHub({ ...hub, flags: ["--replay-timeout", "0.5"], env: model.env });
  expect((await hasty.ended(stuck)).report).toMatchObject({
    passed: true,
    replay: { verdict: "unavailable" },
  });
});

test("grading past the time limit gives no verdict", async () => {
  const hub = await serveHub({ flags: ["--grade-timeout", "0.001"] });
  const call = (index) => ({ name: "find_order", arguments: { order: `B-${index}` } });
  const trace = {
    ...GOOD_TRACE,
    tool_calls: Array.from({ length: 1500 }, (_, index) => call(index)),
  };
  writeFiles(hub.user.cwd, { "long.json": JSON.stringify(trace) });
  const run = await hub.cli(["harness", "run", "tool-use-stress", "--trace", "long.json"]);
  expect(run).toMatchObject({
    exitCode: 3,
    stdout: "",
    stderr: expect.stringContaining("limit of 0.001 s"),
  });
  expect((await hub.call("/healthz")).status).toBe(200);
});

test("a second hub on the folder or the port, and a broken harness, are refused", async () => {
  const hub = await serveHub();
  for (const [data, port, reason] of [
    [hub.data, "0", "already serves"],
    [makeFolder(), hub.port, "already in use"],
    [makeFolder({ "harnesses/broken.yml": "slug: broken\n" }), "0", "broken.yml"],
  ]) {
    const refused = await pickled(["hub", "serve", "--data", data, "--port", port]);
    expect(refused).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining(reason),
    });
  }
  expect((await hub.call("/v1/me")).status).toBe(200);
});

test("a body of unstated length is taken, and held to the size limit", async () => {
  const hub = await serveHub({ flags: ["--max-bytes", "500000"] });
  const postInChunks = (text) =>
    new Promise((resolve, reject) => {
      const options = {
        method: "POST",
        headers: { authorization: `Bearer ${hub.key}` },
        agent: false,
      };
      const outgoing = request(`${hub.url}/v1/runs`, options, (reply) =>
        resolve(reply.resume().statusCode),
      );
      outgoing.on("error", reject).write(text);
      outgoing.end();
    });
  expect(await postInChunks(JSON.stringify(GOOD_RUN))).toBe(202);
  expect(await postInChunks("")).toBe(400);
  expect(await postInChunks(JSON.stringify({ ...GOOD_RUN, trace: padded(510_000) }))).toBe(413);
});

test("each built-in harness finds its fault in the hub's worker", async () => {
  const hub = await serveHub({ data: makeFolder(FAULTY.project) });
  const { user, assistant, ...rest } = FAULTY.turn;
  const messages = Object.entries({ user, assistant }).map(([role, content]) => ({
    role,
    content,
  }));
  for (const [harness, id] of Object.entries(FAULTY.failing)) {
    const { json } = await hub.call("/v1/runs", {
      body: { harness, trace: { messages, ...rest } },
    });
    expect((await hub.ended(json.id)).report.checks).toContainEqual(
      expect.objectContaining({ id, status: "fail" }),
    );
  }
});

test("a lost signing key is named, and a replaced one gets its own public half", async () => {
  const data = makeFolder();
  await Promise.all(["signing.key", "other"].map((name) => pickled(["keygen", join(data, name)])));
  rmSync(join(data, "signing.key"));
  const refused = await pickled(["hub", "serve", "--data", data, "--port", "0"]);
  expect(refused).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Restore it from a backup"),
  });
  const read = (name) => readFileSync(join(data, name), "utf8");
  writeFiles(data, { "signing.key": read("other") });
  await serveHub({ data });
  expect(read("signing.key.pub")).toBe(read("other.pub"));
});
