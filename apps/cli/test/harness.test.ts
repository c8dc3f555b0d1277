import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, pickled } from "@pickled/testkit";
import { startModelServer } from "@pickled/testkit/model-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { faithfulReply, LOOKUP_HARNESS, TRACE_FILES } from "./support/traces.ts";

const RUN = ["harness", "run", "looks-up"];
const project = (more = {}) =>
  makeFolder({ "harnesses/looks-up.yml": LOOKUP_HARNESS, ...TRACE_FILES, ...more });
const read = (...path) => readFileSync(join(...path), "utf8");
const config = (agent = "{ provider: keyword }") => `schemaVersion: 2
product: { name: shop, description: A shop }
agents: { pinned: ${agent} }
contexts: { blind: { mode: memory } }
misstatements: { shipped: { statement: Promises shipping., match: { anyOf: [has shipped] } } }
questions: [{ id: q, question: Where?, agents: [pinned], contexts: [blind], rejects: [shipped] }]
`;

test("list and show cover the built-in harnesses and the project's own", async () => {
  const cwd = project();
  const { harnesses } = JSON.parse(
    (await pickled(["harness", "list", "--json", "--project", cwd])).stdout,
  );
  expect(harnesses.map(({ slug }) => slug)).toEqual(
    expect.arrayContaining(["tool-use-stress", "looks-up"]),
  );
  expect((await pickled(["harness", "show", "looks-up"], { cwd })).stdout).toContain("tool-called");
  const slip = await pickled(["harness", "show", "look-up"], { cwd });
  expect(slip).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Did you mean "looks-up"?'),
  });
  expect((await pickled(["harness", "list", "--project", "gone"], { cwd })).exitCode).toBe(2);
});

describe("harness run", () => {
  test("exits 0 for a pass, 1 for a failed check and 2 for a refused trace", async () => {
    const cwd = project();
    const run = (file) => pickled([...RUN, "--trace", file, "--json"], { cwd });
    const [good, bad, short] = await Promise.all([
      run("good.json"),
      run("bad.json"),
      run("short.json"),
    ]);
    expect([good.exitCode, bad.exitCode, short.exitCode]).toEqual([0, 1, 2]);
    expect(JSON.parse(bad.stdout)).toMatchObject({
      harness: "looks-up",
      passed: false,
      checks: [{ status: "fail" }],
    });
    expect(short).toMatchObject({
      stdout: "",
      stderr: expect.stringMatching(/^short\.json: .*assistant/s),
    });
  });

  test.each([
    "http://json-schema.org/draft-07/schema#",
    "https://json-schema.org/draft/2020-12/schema",
  ])("the bundle applies a tool's schema: %s", async ($schema) => {
    const input = JSON.stringify({
      messages: [{ role: "assistant", content: "One moment." }],
      tool_calls: [{ name: "weigh", arguments: { unit: "stone" } }],
      tools: [
        { name: "weigh", parameters: { $schema, properties: { unit: { pattern: "^k?g$" } } } },
      ],
    });
    const { exitCode, stdout } = await pickled(
      ["harness", "run", "tool-use-stress", "--trace", "-"],
      { input },
    );
    expect(stdout).toContain("unit must match pattern");
    expect(exitCode).toBe(1);
  });

  test("takes a glob's words, repeated flags and standard input, and a refusal costs no other report", async () => {
    const args = [
      ...RUN,
      "--trace",
      "good.json",
      "bad.json",
      "-",
      "--trace",
      "short.json",
      "--format",
      "junit",
    ];
    const { exitCode, stdout } = await pickled(args, {
      cwd: project(),
      input: TRACE_FILES["good.json"],
    });
    expect(exitCode).toBe(1);
    for (const label of ["good.json", "bad.json", "standard input", "short.json"])
      expect(stdout).toContain(label);
  });

  test("-o saves JSON unless a format is named, and never replaces a trace", async () => {
    const cwd = project();
    await pickled([...RUN, "--trace", "good.json", "-o", "out/a.json"], { cwd });
    expect(JSON.parse(read(cwd, "out/a.json")).passed).toBe(true);
    await pickled([...RUN, "--trace", "good.json", "-o", "a.md", "--format", "markdown"], { cwd });
    expect(read(cwd, "a.md")).toMatch(/^#/);
    expect(
      (await pickled([...RUN, "--trace", "good.json", "-o", "./good.json"], { cwd })).exitCode,
    ).toBe(2);
    expect(read(cwd, "good.json")).toBe(TRACE_FILES["good.json"]);
  });

  test("product-facts reads pickled.yml, and only that harness minds a broken one", async () => {
    const args = ["harness", "run", "product-facts", "--trace", "good.json"];
    expect((await pickled(args, { cwd: project({ "pickled.yml": config() }) })).exitCode).toBe(1);
    expect(await pickled(args, { cwd: project() })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("pickled.yml"),
    });
    expect(
      (await pickled([...RUN, "--trace", "good.json"], { cwd: project({ "pickled.yml": "[" }) }))
        .exitCode,
    ).toBe(0);
  });
});

test.each(["product-facts", "tool-use-stress"])("%s masks the project's secrets", async (slug) => {
  const token = "plain-words-no-rule-knows";
  const source = `sources: { docs: { url: "http://127.0.0.1:1/d?t=\${DOCS_TOKEN}" } }\n`;
  const cwd = project({
    "pickled.yml": config().replace("anyOf: [has shipped]", 'regex: ["use .*"]') + source,
    ".env": `DOCS_TOKEN=${token}\n`,
  });
  const input = JSON.stringify({
    messages: [{ role: "assistant", content: `Just use ${token} there` }],
    tool_calls: [{ name: "read", arguments: `{"token": "${token}"` }],
  });
  const { stdout } = await pickled(["harness", "run", slug, "--trace", "-"], { cwd, input });
  expect(stdout).toContain("********");
  expect(stdout).not.toContain(token);
});

describe("--sign", () => {
  async function expectEachByteCaught(cwd, manifest, files) {
    const verify = () => pickled(["verify", manifest, "--key", "pickled.key.pub"], { cwd });
    expect((await verify()).exitCode).toBe(0);
    for (const file of files) {
      const original = read(cwd, file);
      writeFileSync(join(cwd, file), `${original} `);
      expect(await verify()).toMatchObject({
        exitCode: 1,
        stdout: expect.stringContaining(`${file} differs`),
      });
      writeFileSync(join(cwd, file), original);
    }
  }

  test("binds the result, the trace and the harness where they lie, as they were saved", async () => {
    const cwd = project({
      "harnesses/looks-up.yml": `\ufeff${LOOKUP_HARNESS.replaceAll("\n", "\r\n")}`,
    });
    await pickled(["keygen"], { cwd });
    const run = await pickled([...RUN, "--trace", "bad.json", "--sign", "pickled.key"], { cwd });
    expect(run).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("looks-up.result.manifest.json"),
    });
    const files = ["looks-up.result.json", "bad.json", "harnesses/looks-up.yml"];
    await expectEachByteCaught(cwd, "looks-up.result.manifest.json", files);
  });

  test("copies standard input and a built-in harness beside the result", async () => {
    const cwd = project();
    await pickled(["keygen"], { cwd });
    const args = [
      "harness",
      "run",
      "secret-leak",
      "--trace",
      "-",
      "--sign",
      "pickled.key",
      "-o",
      "out/r.json",
    ];
    expect((await pickled(args, { cwd, input: TRACE_FILES["good.json"] })).exitCode).toBe(0);
    const files = readdirSync(join(cwd, "out")).filter((name) => name !== "r.manifest.json");
    expect(files).toHaveLength(3);
    await expectEachByteCaught(
      cwd,
      "out/r.manifest.json",
      files.map((name) => `out/${name}`),
    );
  });
});

describe("--replay", () => {
  async function scripted(reply) {
    const model = await startModelServer({ reply });
    onTestFinished(() => model.close());
    return { model, env: { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: "sk-ant-dummy-key" } };
  }
  const REPLAY = [...RUN, "--trace", "good.json", "--json", "--replay"];

  test("its verdict goes into the report and the manifest, and a bad key is refused before it is paid for", async () => {
    const { model, env } = await scripted(faithfulReply);
    const cwd = project();
    expect((await pickled([...REPLAY, "--sign", "pickled.key"], { cwd, env })).exitCode).toBe(2);
    expect(model.count).toBe(0);
    await pickled(["keygen"], { cwd });
    const { stdout } = await pickled([...REPLAY, "--sign", "pickled.key"], { cwd, env });
    expect(JSON.parse(stdout).replay.verdict).toBe("consistent");
    expect(model.requests[0].model).toContain("haiku");
    const verified = await pickled(
      ["verify", "looks-up.result.manifest.json", "--key", "pickled.key.pub"],
      { cwd },
    );
    expect(verified.stdout).toContain("looks-up passed on good.json · replay consistent");
  });

  test("a config agent or flags choose the model, and a divergence does not fail the run", async () => {
    const { model, env } = await scripted(() => "I cannot help with that.");
    const cwd = project({
      "pickled.yml": config(`{ provider: openai, model: from-config, baseUrl: "${model.url}" }`),
    });
    const run = await pickled([...REPLAY, "--replay-agent", "pinned"], { cwd });
    expect(run.exitCode).toBe(0);
    expect(JSON.parse(run.stdout)).toMatchObject({ passed: true, replay: { verdict: "diverged" } });
    await pickled([...REPLAY, "--replay-model", "from-flag"], { cwd, env });
    expect(model.requests.map((request) => request.model)).toEqual(["from-config", "from-flag"]);
    const slip = await pickled([...REPLAY, "--replay-agent", "pined"], { cwd });
    expect(slip).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Did you mean "pinned"?'),
    });
  });

  test("a cap or --timeout makes it unavailable, and the grade stands", async () => {
    const { env } = await scripted(faithfulReply);
    const capped = await pickled([...REPLAY, "--replay-max-turns", "1"], { cwd: project(), env });
    expect(JSON.parse(capped.stdout)).toMatchObject({
      passed: true,
      replay: { verdict: "unavailable" },
    });
    const silent = await scripted(() => new Promise(() => {}));
    const late = await pickled([...REPLAY, "--timeout", "1"], { cwd: project(), env: silent.env });
    expect(late.exitCode).toBe(0);
    expect(JSON.parse(late.stdout).replay).toMatchObject({
      verdict: "unavailable",
      reason: expect.stringContaining("1 s"),
    });
  });

  test("Ctrl-C keeps the replays that were paid for", async () => {
    const { env } = await scripted((request) => {
      if (request.index < 2) return faithfulReply(request);
      child.kill("SIGINT");
      return new Promise(() => {});
    });
    const child = pickled([...REPLAY, "--trace", "bad.json"], { cwd: project(), env });
    const { exitCode, stdout } = await child;
    expect(exitCode).toBe(130);
    const results = [
      { replay: { verdict: "consistent" } },
      { refused: expect.stringContaining("interrupted") },
    ];
    expect(JSON.parse(stdout)).toMatchObject({ passed: false, results });
  });

  test("flags that would do nothing are refused", async () => {
    const cwd = project();
    for (const flags of [
      ["--replay-model", "m"],
      ["--manifest-dir", "kept"],
    ]) {
      const { exitCode, stderr } = await pickled(
        [...RUN, "--trace", "good.json", ...flags, "-o", "r.json"],
        { cwd },
      );
      expect([exitCode, stderr]).toEqual([2, expect.stringContaining(flags[0])]);
    }
    expect(existsSync(join(cwd, "r.json"))).toBe(false);
  });
});
