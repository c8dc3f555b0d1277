import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { makeFolder, pickled, pickledBin, writeFiles } from "@pickled/testkit";
import { expect, onTestFinished, test } from "vitest";
import { FAULTY, heldModel, serveHub } from "./support/hub.ts";
import { ANSWER, LOOKUP, LOOKUP_HARNESS, QUESTION } from "./support/traces.ts";

const TURN = { user: QUESTION, assistant: ANSWER, tool_calls: [LOOKUP] };

async function connect({
  cwd = makeFolder({ "harnesses/looks-up.yml": LOOKUP_HARNESS }),
  env = {},
} = {}) {
  const client = new Client({ name: "test", version: "1" });
  const launch = {
    command: process.execPath,
    args: [pickledBin, "mcp", "serve"],
    stderr: "ignore",
  };
  await client.connect(
    new StdioClientTransport({ ...launch, cwd, env: { HOME: makeFolder(), ...env } }),
  );
  onTestFinished(() => client.close());
  const call = async (name, args = {}) => {
    const { content, isError } = await client.callTool(
      { name: `pickled_${name}`, arguments: args },
      undefined,
      {
        timeout: 110_000,
      },
    );
    return isError ? { refused: content[0].text } : JSON.parse(content[0].text);
  };
  return { client, call, cwd };
}

test("the observe tools demand verbatim content and state the limit", async () => {
  const { tools } = await (await connect()).client.listTools();
  expect(tools).toHaveLength(11);
  const observers = tools.filter(({ name }) => name.startsWith("pickled_observe_"));
  expect(observers).toHaveLength(4);
  for (const { description } of observers)
    expect(description).toMatch(/verbatim.*paraphrase.*4 MiB/);
});

test("items are recorded in order, and reset clears them", async () => {
  const { call } = await connect();
  await call("observe_turn", {
    ...TURN,
    retrieved_documents: [{ content: "First." }],
    tools: [{ name: "find_order" }],
  });
  await call("observe_message", { role: "user", content: "And B-7?" });
  await call("observe_tool_call", {
    name: "find_order",
    arguments: '{"order":"B-7"}',
    error: "not found",
  });
  await call("observe_retrieved_document", { id: 7, content: "Second." });
  await call("set_metadata", { key: "__proto__", value: { model: "m" } });
  const trace = await call("get_buffer");
  expect(trace).toMatchObject({
    messages: [{ content: QUESTION }, { role: "assistant" }, { content: "And B-7?" }],
    tool_calls: [
      { after_message: 0 },
      { arguments: { order: "B-7" }, error: "not found", after_message: 2 },
    ],
    retrieved_documents: [{ after_message: 0 }, { id: "7", after_message: 2 }],
    tools: [{ name: "find_order" }],
  });
  expect(Object.entries(trace.metadata)).toEqual([["__proto__", { model: "m" }]]);
  await call("reset");
  expect(await call("get_buffer")).toEqual({
    messages: [],
    tool_calls: [],
    retrieved_documents: [],
    metadata: {},
  });
});

test("a turn goes in whole or not at all", async () => {
  const { call } = await connect();
  await call("observe_turn", TURN);
  const before = await call("get_buffer");
  for (const [change, reason] of [
    [{ tool_calls: [LOOKUP, { name: " ", arguments: {} }] }, "blank"],
    [{ tool_calls: [{ name: "a", arguments: {}, output: "lost" }] }, "output"],
    [{ retrieved_documents: [{ content: "a", source: "lost" }] }, "source"],
    [{ tool_calls: [{ ...LOOKUP, after_message: 9 }] }, "after_message"],
    [{ documents: [] }, "documents"],
    [{ assistant: "x".repeat(11 * 2 ** 20) }, "4 MiB"],
  ]) {
    expect((await call("observe_turn", { ...TURN, ...change })).refused).toContain(reason);
  }
  expect(await call("get_buffer")).toEqual(before);
});

test("every tool refuses an unknown key", async () => {
  const { client, call } = await connect();
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    expect(inputSchema.additionalProperties, name).toBe(false);
    expect((await call(name.replace("pickled_", ""), { stray: 1 })).refused, name).toContain(
      "stray",
    );
  }
});

test("a report clears the buffer, passed or not, and a refusal keeps it", async () => {
  const { call } = await connect();
  const { harnesses } = await call("list_harnesses");
  expect(harnesses.find(({ slug }) => slug === "looks-up").required_trace.min_messages).toBe(2);
  expect((await call("run_harness", { slug: "looks-up" })).refused).toContain("message");
  await call("observe_turn", TURN);
  expect((await call("run_harness", { slug: "nope" })).refused).toContain("buffer was kept");
  expect((await call("run_harness", { slug: "rag-faithfulness" })).refused).toContain("document");
  expect(await call("run_harness", { slug: "looks-up" })).toMatchObject({
    harness: "looks-up",
    passed: true,
  });
  await call("observe_turn", { user: QUESTION, assistant: ANSWER });
  expect((await call("run_harness", { slug: "looks-up" })).passed).toBe(false);
  expect((await call("get_buffer")).messages).toEqual([]);
});

test("a turn sent during a replay is not cleared with the graded ones", async () => {
  const model = await heldModel();
  const { call } = await connect({ env: model.env });
  await call("observe_turn", TURN);
  const report = call("run_harness", { slug: "looks-up", replay: true });
  await model.asked();
  const next = call("observe_message", { role: "user", content: "Thanks." });
  model.release();
  expect((await report).replay.verdict).toBe("consistent");
  await next;
  expect((await call("get_buffer")).messages).toEqual([{ role: "user", content: "Thanks." }]);
});

test("pickled_test and pickled_audit see an edit at once", async () => {
  const { call, cwd } = await connect();
  expect((await call("test")).refused).toContain("pickled init");
  writeFiles(cwd, {
    "AGENTS.md": "Read [the guide](guide.md).\n",
    "README.md": "A queue.\n",
    "pickled.yml": `schemaVersion: 2
product: { name: brine, description: A queue }
sources: { readme: { path: README.md } }
agents: { search: { provider: keyword } }
contexts: { handed: { mode: inject, source: readme } }
facts: { install: { statement: From npm., match: { allOf: [npm install brine] } } }
questions: [{ id: setup, question: How do I start?, agents: [search], contexts: [handed], expects: [install] }]
`,
  });
  expect(await call("test", { strict: true })).toMatchObject({
    passed: false,
    warnings: [{ id: "install" }],
  });
  expect((await call("audit")).findings).toMatchObject([{ file: "AGENTS.md", line: 1 }]);
  writeFiles(cwd, { "README.md": "Run npm install brine.\n", "guide.md": "# Guide\n" });
  expect((await call("test", { strict: true, tasks: ["setup"] })).passed).toBe(true);
  expect((await call("audit", { path: "." })).findings).toEqual([]);
});

test("with a hub set, the hub grades, and its absence keeps the buffer", async () => {
  const hub = await serveHub();
  const { call } = await connect(hub.user);
  await call("observe_turn", TURN);
  expect(await call("run_harness", { slug: "looks-up" })).toMatchObject({
    passed: true,
    manifest: { signatures: [{}] },
  });
  await call("observe_turn", TURN);
  await hub.kill();
  expect((await call("run_harness", { slug: "looks-up" })).refused).toContain(
    "Cannot reach the hub",
  );
  expect((await call("get_buffer")).messages).toHaveLength(2);
});

test("standard output holds only protocol, and the server ends with its input", async () => {
  const request = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "pickled_list_harnesses" },
  };
  const { exitCode, stdout } = await pickled(["mcp", "serve"], {
    input: `not JSON\n${JSON.stringify(request)}\n`,
  });
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout).result.content[0].text).toContain("secret-leak");
});

test("each built-in harness finds its fault in a recorded turn", async () => {
  const { call } = await connect({ cwd: makeFolder(FAULTY.project) });
  for (const [slug, id] of Object.entries(FAULTY.failing)) {
    await call("observe_turn", FAULTY.turn);
    expect((await call("run_harness", { slug })).checks).toContainEqual(
      expect.objectContaining({ id, status: "fail" }),
    );
  }
});

test("a replay takes its key from .env, with no pickled.yml", async () => {
  const model = await heldModel();
  model.release();
  const { ANTHROPIC_API_KEY, ...env } = model.env;
  const cwd = makeFolder({ ".env": `\ufeffANTHROPIC_API_KEY="${ANTHROPIC_API_KEY}"\r\n` });
  const { call } = await connect({ cwd, env });
  await call("observe_turn", TURN);
  expect((await call("run_harness", { slug: "secret-leak", replay: true })).replay.verdict).toBe(
    "consistent",
  );
});
