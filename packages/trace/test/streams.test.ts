import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseTrace, readStream } from "../src/internal.ts";

/** Output of the pinned CLIs, which tests/agents/streams.test.ts records. */
const recorded = (name) => readFileSync(new URL(`recorded/${name}.jsonl`, import.meta.url), "utf8");

function read(name) {
  const text = recorded(name);
  const { format, trace } = parseTrace({ text });
  const stream = readStream(format, `a warning\n${text}{"type":"cut`);
  expect(stream.trace).toEqual(trace);
  return stream;
}

const listCalls = ({ trace }) => trace.tool_calls.map(({ name, error }) => [name, Boolean(error)]);
const listReplies = ({ trace }) => trace.messages.filter(({ role }) => role === "assistant");

test.each([
  ["claude-work", "Bash", "Write"],
  ["codex-work", "shell", "apply_patch"],
  ["codex-older-work", "shell", "apply_patch"],
])("%s", (name, shell, write) => {
  const stream = read(name);
  expect(listCalls(stream)).toEqual([
    [shell, false],
    [shell, true],
    [write, false],
    ["mcp__docs__read_page", false],
    ["mcp__docs__read_page", true],
  ]);
  expect(stream.trace.tool_calls[3].result).toBe("Run npm install acme.");
  expect(stream).toMatchObject({ answer: "All done.", stopReason: "completed" });
  expect(stream.spending.tokens.output).toBe(8);
});

describe("Claude Code", () => {
  test("a refused reply is no part of the trace or the answer", () => {
    const stream = read("claude-refusal");
    expect(stream.answer).toBe("Run npm install acme.");
    expect(stream.trace.messages.map(({ role }) => role)).toEqual(["system", "assistant"]);
  });

  test("the answer has both parts of a reply that was cut off", () => {
    expect(read("claude-cut-off").answer).toBe("Run npm\ninstall acme.");
  });

  test("a page that is missing is a failed call", () => {
    const [call] = read("claude-missing-page").trace.tool_calls;
    expect(call.error).toBe("The server returned HTTP 404 Not Found.");
  });

  test("a call without permission, and one to no tool, never ran", () => {
    expect(read("claude-denied").trace.tool_calls.map(({ denied }) => denied)).toEqual([
      true,
      true,
    ]);
  });

  test("a bad key is a failed call, though the result's subtype is success", () => {
    const stream = read("claude-bad-key");
    expect(stream).toMatchObject({ answer: "", failedCall: { status: 401 } });
    expect([stream.stopReason, stream.spending]).toEqual([undefined, undefined]);
    expect(listReplies(stream)).toEqual([]);
  });
});

describe("Codex", () => {
  test("an error that a retry got past is no failure", () => {
    const stream = read("codex-retried");
    expect(stream).toMatchObject({ answer: "Run npm install acme.", stopReason: "completed" });
    expect(stream.failedCall).toBeUndefined();
  });

  test("a refused request is a failed call", () => {
    const { failedCall, stopReason } = read("codex-bad-request");
    expect([failedCall.status, stopReason]).toEqual([400, undefined]);
  });
});

test.each([
  [
    "gemini-work",
    { answer: "All done.", stopReason: "completed", spending: { tokens: { output: 7 } } },
  ],
  ["gemini-bad-key", { failedCall: { status: 401 }, stopReason: undefined, spending: undefined }],
  ["gemini-denied", { trace: { tool_calls: [{ name: "missing", denied: true }] } }],
  [
    "opencode-work",
    { answer: "All done.", stopReason: "completed", spending: { tokens: { output: 8 } } },
  ],
  ["opencode-bad-key", { failedCall: { status: 401 }, stopReason: undefined, spending: undefined }],
  ["opencode-denied", { trace: { tool_calls: [{ name: "missing", denied: true }] } }],
  ["opencode-cut-off", { answer: "Run npm", stopReason: "max-tokens" }],
  ["opencode-refusal", { stopReason: "refusal" }],
])("%s", (name, expected) => {
  expect(read(name)).toMatchObject(expected);
});
