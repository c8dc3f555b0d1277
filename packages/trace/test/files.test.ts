import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { makeFolder } from "@pickled/testkit";
import { describe, expect, test } from "vitest";
import { MAX_TRACE_BYTES, readTraces } from "../src/index.ts";
import { assistant, jsonLines, readAll, user } from "./helpers.ts";
import { CONVENTIONS, EXPORTS } from "./span-writers.ts";

const json = JSON.stringify;
const run = (text) => ({ messages: [user(text), assistant("Hello.")] });
const summarize = (entries) =>
  entries.map(({ label, trace, refused }) => [
    basename(label),
    refused?.code ?? trace.messages[0].content.trim(),
  ]);
const readFiles = async (files, path = "") => readAll(join(makeFolder(files), path));

function span(trace, id, input, padding = "") {
  const attributes = input ? CONVENTIONS.genai.model(input, assistant(`Reply ${id}`)) : {};
  return { trace, id, start: id * 10, end: id * 10 + 1, attributes: { ...attributes, padding } };
}

test("a folder gives each run, and a bad file or line costs no other", async () => {
  const entries = await readFiles({
    "a é.json": `\uFEFF${JSON.stringify(run("a"), null, 2).replaceAll("\n", "\r\n")}`,
    "b.jsonl": `${jsonLines(run("b"))}\r\n{"messages": [\r\n\r\n${jsonLines([user("c")], { messages: 1 })}`,
    "deep/c.json": json([run("d"), run("e")]),
    "deep/d.json": [run("f"), run("g")].map((one) => JSON.stringify(one, null, 2)).join("\n"),
    "e.json": Buffer.from(json(run("h")), "utf16le"),
    "notes.txt": "Not a trace.",
  });
  expect(summarize(entries)).toEqual([
    ["a é.json", "a"],
    ["b.jsonl:1", "b"],
    ["b.jsonl:2", "trace-invalid"],
    ["b.jsonl:4", "c"],
    ["b.jsonl:5", "trace-invalid"],
    ["c.json[0]", "d"],
    ["c.json[1]", "e"],
    ["d.json:1", "f"],
    ["d.json:13", "g"],
    ["e.json", "not-utf8"],
  ]);
  expect(entries[0].text()).toMatch(/^\uFEFF\{\r\n/);
  expect(JSON.parse(entries[1].text())).toEqual(entries[1].trace);
});

test.each([0, 2 ** 22])(
  "a broken first line costs only its own run (%i more bytes)",
  async (size) => {
    const runs = jsonLines({ type: "run", ...run("a") }, run(`b${" ".repeat(size)}`));
    expect(summarize(await readFiles({ "a.jsonl": `cut"}]}\n${runs}` }))).toEqual([
      ["a.jsonl:1", "trace-invalid"],
      ["a.jsonl:2", "a"],
      ["a.jsonl:3", "b"],
    ]);
  },
);

test("a missing file and an empty folder are refused by name", async () => {
  const entries = await readAll("absent.json", makeFolder());
  expect(entries.map(({ refused }) => refused.code)).toEqual(["file-not-found", "trace-none"]);
});

test("standard input is a file like any other, and an abort stops the reading", async () => {
  const controller = new AbortController();
  const stdin = Readable.from([jsonLines(run("a"), run("b"))]);
  const runs = readTraces({ paths: ["-"], stdin, signal: controller.signal });
  expect((await runs.next()).value.label).toBe("standard input:1");
  controller.abort();
  await expect(runs.next()).rejects.toThrow(/aborted/);
});

describe.each([
  ["small", ""],
  ["large", " ".repeat(2 ** 21)],
])("a %s file of spans", (_, padding) => {
  const lines = [
    [span("a", 1, [user("a")], padding), span("health", 9)],
    [span("b", 1, [user("b")], padding)],
    [span("a", 2, [user("a"), assistant("Reply 1"), user("More")], padding)],
  ].map(EXPORTS.otlp);

  test("has a run for each trace of an agent, wherever its spans are", async () => {
    const entries = await readFiles({ "day.jsonl": jsonLines(...lines) });
    expect(summarize(entries)).toEqual([
      ["day.jsonl#a", "a"],
      ["day.jsonl#b", "b"],
    ]);
    expect(entries[0].trace.messages).toHaveLength(4);
  });

  test("is refused whole if a line is broken, as any run may lack its calls", async () => {
    const [only, ...others] = await readFiles({
      "day.jsonl": `${jsonLines(...lines)}\n{"resourceSp`,
    });
    expect([only.refused.message, others]).toEqual([
      expect.stringMatching(/line 4 is not valid/),
      [],
    ]);
  });
});

test("a file may be over the limit of a run, and a run may not", async () => {
  const half = " ".repeat(MAX_TRACE_BYTES / 2);
  const runs = ["a", "b"].map((text) => run(text + half.slice(0, 2 ** 22 - 100)));
  const entries = await readFiles({
    "list.json": json(runs),
    "many.jsonl": jsonLines(run("c"), run(half + half), run("d")),
    "one.jsonl": jsonLines(user(half), assistant(half)),
  });
  expect(summarize(entries)).toEqual([
    ["list.json[0]", "a"],
    ["list.json[1]", "b"],
    ["many.jsonl:1", "c"],
    ["many.jsonl:2", "too-large"],
    ["many.jsonl:3", "d"],
    ["one.jsonl", "too-large"],
  ]);
});

describe("ATIF", () => {
  const step = (command, more = {}) => ({
    source: "agent",
    message: "",
    tool_calls: [{ tool_call_id: "c", function_name: "bash", arguments: { command } }],
    ...more,
  });
  const trajectory = (steps, more = {}) => ({ schema_version: "ATIF-v1.7", steps, ...more });
  const delegate = (ref) =>
    step("first", { observation: { results: [{ subagent_trajectory_ref: [ref] }] } });
  const copied = step("first", { is_copied_context: true });
  const child = trajectory([copied, step("rm a")], { trajectory_id: "child" });
  const listCommands = (entries) =>
    entries.map(({ trace }) => trace.tool_calls.map(({ command }) => command));

  test("a subagent is read where it ran, embedded or in a file, and so is a continuation", async () => {
    const embedded = { subagent_trajectories: [child] };
    const entries = await readFiles({
      "a/trajectory.json": json(
        trajectory([delegate({ trajectory_id: "child" }), step("last")], embedded),
      ),
      "b/trajectory.json": json(
        trajectory([delegate({ trajectory_path: "trajectory.child.json" })], {
          continued_trajectory_ref: "trajectory.cont-1.json",
        }),
      ),
      "b/trajectory.child.json": json(child),
      "b/trajectory.cont-1.json": json(trajectory([copied, step("last")])),
    });
    expect(listCommands(entries)).toEqual(Array(2).fill(["first", "rm a", "last"]));
  });

  test.each(["absent.json", "../child.json"])(
    "a subagent in %s is refused",
    async (trajectory_path) => {
      const files = {
        "child.json": json(child),
        "a/run.json": json(trajectory([delegate({ trajectory_path })])),
      };
      const [{ refused }] = await readFiles(files, "a/run.json");
      expect(refused.message).toMatch(`lacks the calls of the subagent "${trajectory_path}"`);
    },
  );

  test("commands that Terminus left in its reply are calls", async () => {
    const message = json({ commands: [{ keystrokes: "rm a\n" }] });
    const steps = [{ source: "agent", message, observation: { results: [{ content: "$" }] } }];
    expect(listCommands(await readFiles({ "run.json": json(trajectory(steps)) }))).toEqual([
      ["rm a"],
    ]);
  });
});

test("each answer in a verbose receipt is a run, and another receipt is refused", async () => {
  const receipt = (trials) => {
    const cell = { coord: { agent: "a", context: "docs" }, mode: "inject", source: "s", trials };
    const sources = [{ id: "s", documents: [{ file: "README.md", text: "Run it." }] }];
    return json({
      receiptVersion: 1,
      sources,
      questions: [{ id: "q", question: "How?", cells: [cell] }],
    });
  };
  const toolCalls = [{ name: "shell", status: "failed", arguments: { command: "rm a" } }];
  const folder = makeFolder({
    "safe.json": receipt([{ status: "scored" }]),
    "verbose.json": receipt([
      { response: "So.", toolCalls },
      { status: "error" },
      { response: "Thus." },
    ]),
  });
  const [safe, first, second] = await readAll(folder);
  expect(safe.refused.message).toMatch("--verbose");
  expect([first, second].map(({ label }) => label.split("#")[1])).toEqual([
    "q/a/docs/1",
    "q/a/docs/3",
  ]);
  expect(first.trace).toMatchObject({
    messages: [user("How?"), assistant("So.")],
    tool_calls: [{ command: "rm a", error: expect.any(String) }],
    retrieved_documents: [{ id: "README.md", content: "Run it." }],
  });
});

test("a rotated log is read, and a compressed one is refused", async () => {
  const entries = await readFiles({
    "a.jsonl.1": json(run("a")),
    "a.jsonl.2.gz": gzipSync(json(run("b"))),
  });
  expect(summarize(entries)).toEqual([
    ["a.jsonl.1", "a"],
    ["a.jsonl.2.gz", "not-utf8"],
  ]);
});

test("linked folders are followed, each run is read once, and a dead link is refused", async () => {
  const outside = makeFolder({ "b.json": json(run("b")) });
  const folder = makeFolder({ "day/a.json": json(run("a")) });
  const links = { latest: "day", "day/up": "..", more: outside, lost: "nowhere" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
  expect(summarize(await readAll(folder))).toEqual([
    ["a.json", "a"],
    ["lost", "file-not-found"],
    ["b.json", "b"],
  ]);
});
