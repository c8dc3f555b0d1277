import { InputError } from "@pickled/system";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_TRACE_BYTES, parseTrace, toTrace } from "../src/index.ts";
import { assistant, jsonLines, user } from "./helpers.ts";

function read(text) {
  const parsed = parseTrace({
    text: typeof text === "string" ? text : JSON.stringify(text),
    label: "run.json",
  });
  expect(toTrace({ value: JSON.parse(JSON.stringify(parsed.trace)) })).toEqual(parsed.trace);
  return parsed;
}

const roles = ({ messages }) => messages.map(({ role }) => role);
const text = (value) => ({ type: "text", text: value });

describe("Pickled's own format", () => {
  test("fills in what is left out, and reads arguments given as JSON text", () => {
    const tool_calls = [
      { id: 1, name: "get", arguments: '{"a":1}', error: { code: 7 } },
      { name: "get", arguments: "{oops" },
    ];
    expect(read({ messages: [user("Hi")], tool_calls })).toEqual({
      format: "pickled",
      trace: {
        messages: [user("Hi")],
        tool_calls: [
          { id: "1", name: "get", arguments: { a: 1 }, error: '{"code":7}' },
          { name: "get", arguments: "{oops" },
        ],
        retrieved_documents: [],
        metadata: {},
      },
    });
  });

  test("a byte order mark, CRLF and blank lines change nothing", () => {
    const lines = jsonLines(user("Où?"), assistant("Ici."));
    expect(read(`\uFEFF${lines.replace("\n", "\r\n\r\n")}\r\n`)).toEqual(read(lines));
  });

  test.each([
    ["", /run.json: it is empty/],
    ["hello", /neither JSON nor JSON Lines. The known formats are .*Claude Code.*ATIF/],
    [{ spans: [] }, /no format that Pickled knows/],
    ['{\n"messages": [] x}', /not valid JSON at line 2/],
    [`${jsonLines(user("a"))}\n{"role": "ass`, /line 2 is not valid JSON/],
    [jsonLines({ messages: [] }, { messages: [] }), /holds 2 runs/],
    [{ tool_calls: [] }, /messages is missing/],
    [{ messages: {} }, /messages must be a list, but is an object/],
    [
      { messages: [{ role: "asistant", content: "" }] },
      /messages\[0\].role .* Did you mean "assistant"/,
    ],
    [
      { messages: [{ role: "user", text: "a" }] },
      /messages\[0\].content must be a string, but is missing/,
    ],
    [{ messages: [], toolCalls: [] }, /unknown key "toolCalls". Did you mean "tool_calls"/],
    [{ messages: [], tool_calls: [{ name: "a", args: {} }] }, /Did you mean "arguments"/],
    [
      { messages: [user("a")], tool_calls: [{ name: "a", arguments: {}, after_message: 1 }] },
      /from -1 to 0/,
    ],
    [{ messages: [], retrieved_documents: [{ title: "a" }] }, /retrieved_documents\[0\].content/],
    [{ schema_version: "ATIF-v2.0", steps: [] }, /ATIF version 2/],
    [
      `{"messages":[],"metadata":${'{"a":'.repeat(50_000)}1${"}".repeat(50_001)}`,
      /nest more than 100 deep/,
    ],
  ])("refusal %#", (input, reason) => {
    expect(() => read(input)).toThrow(reason);
  });

  test("refuses a trace over the size limit", () => {
    expect(() => toTrace({ value: [user("a".repeat(MAX_TRACE_BYTES))] })).toThrow(
      /limit of 32 MiB/,
    );
  });
});

test("OpenAI chat: null content, ids that repeat, and a call with no result", () => {
  const calling = (...cities) => ({
    role: "assistant",
    content: null,
    tool_calls: cities.map((city) => ({
      id: "c",
      type: "function",
      function: { name: "weather", arguments: JSON.stringify({ city }) },
    })),
  });
  const result = (content) => ({ role: "tool", tool_call_id: "c", content });
  const { trace, format } = read({
    request: {
      tools: [{ type: "function", function: { name: "weather", parameters: { type: "object" } } }],
      messages: [
        { role: "developer", content: "Be brief." },
        user([text("Weather?"), { type: "image_url" }]),
        calling("Oslo"),
        calling("Rome", "Lima"),
        result("hot"),
        result([text("mild")]),
      ],
    },
    response: { choices: [{ message: assistant("Hot and mild.") }] },
  });
  expect(format).toBe("openai-chat");
  expect(roles(trace)).toEqual(["system", "user", "assistant"]);
  expect(
    trace.tool_calls.map((call) => [call.arguments.city, call.result, call.after_message]),
  ).toEqual([
    ["Oslo", undefined, 1],
    ["Rome", "hot", 1],
    ["Lima", "mild", 1],
  ]);
  expect(trace.tools).toEqual([{ name: "weather", parameters: { type: "object" } }]);
});

test("documents beside an API's messages keep their place when tool messages drop out", () => {
  const messages = [
    user("a"),
    { role: "assistant", function_call: { name: "f", arguments: "" } },
    { role: "function", content: "r" },
    assistant("b"),
  ];
  const { trace } = read({ messages, retrieved_documents: [{ content: "d", after_message: 2 }] });
  expect(trace.retrieved_documents).toEqual([{ content: "d", after_message: 0 }]);
  expect(trace.tool_calls).toEqual([{ name: "f", arguments: {}, result: "r", after_message: 0 }]);
});

test("Anthropic messages: results are not user messages, and search results are documents", () => {
  const found = {
    type: "search_result",
    title: "Tides",
    source: "https://sea.example",
    content: [text("High at six.")],
  };
  const { trace, format } = read({
    request: {
      system: [text("Be brief.")],
      tools: [{ name: "look", input_schema: { type: "object" } }],
      messages: [
        user("Tide?"),
        assistant([
          { type: "thinking", thinking: "Hm" },
          ...["a", "b"].map((id) => ({ type: "tool_use", id, name: "look", input: {} })),
        ]),
        user([
          { type: "tool_result", tool_use_id: "b", content: [found] },
          { type: "tool_result", tool_use_id: "a", content: "down", is_error: true },
        ]),
      ],
    },
    response: {
      type: "message",
      role: "assistant",
      content: [text("It is "), { ...text("high at six."), citations: [] }],
    },
  });
  expect(format).toBe("anthropic-messages");
  expect(trace.messages.slice(1)).toEqual([user("Tide?"), assistant("It is high at six.")]);
  expect(trace.tool_calls[0]).toMatchObject({ result: "down", error: expect.any(String) });
  expect(trace.retrieved_documents).toEqual([
    { title: "Tides", url: "https://sea.example", content: "High at six.", after_message: 1 },
  ]);
});

test("Claude Code: a reply over several lines, repeated lines and injected context", () => {
  const said = (uuid, content, more = {}) => ({
    type: "user",
    uuid,
    message: user(content),
    ...more,
  });
  const replied = (uuid, id, block) => ({
    type: "assistant",
    uuid,
    message: { id, ...assistant([block]) },
  });
  const call = (id) => ({ type: "tool_use", id, name: "Read", input: { file_path: id } });
  const { trace, format } = read(
    jsonLines(
      { type: "summary", summary: "Old" },
      said("1", "Project notes", { isMeta: true }),
      said("2", "<command-name>/clear</command-name>\n<command-args></command-args>"),
      said("3", [
        text("<ide_opened_file>a.ts</ide_opened_file>"),
        text("Fix it <system-reminder>x</system-reminder>"),
      ]),
      replied("4", "m1", text("Looking.")),
      replied("5", "m1", call("a")),
      replied("6", "m1", text("And here.")),
      replied("7", "m1", call("b")),
      replied("7", "m1", call("b")),
      said("8", [{ type: "tool_result", tool_use_id: "a", content: "code" }]),
      said("9", "Search the repository", { isSidechain: true }),
      said("10", [text("[Request interrupted by user]")]),
      said(
        "11",
        "<command-message>go</command-message><command-name>/review</command-name><command-args>a.ts</command-args>",
      ),
    ),
  );
  expect(format).toBe("claude-code");
  expect(trace.messages.filter(({ role }) => role !== "system")).toEqual([
    user("Fix it"),
    assistant("Looking.\n\nAnd here."),
    user("/review a.ts"),
  ]);
  expect(trace.tool_calls.map(({ id, result }) => [id, result])).toEqual([
    ["a", "code"],
    ["b", undefined],
  ]);
});

describe("Codex", () => {
  const message = (role, value) => ({
    type: "message",
    role,
    content: [{ type: "input_text", text: value }],
  });
  const items = [
    message("user", "<environment_context>/app</environment_context>"),
    message(
      "user",
      "# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\nTest it",
    ),
    { type: "reasoning", summary: [] },
    { type: "function_call", name: "shell", arguments: '{"command":["npm","test"]}', call_id: "a" },
    {
      type: "function_call_output",
      call_id: "a",
      output: '{"output":"1 failing","metadata":{"exit_code":1}}',
    },
    { type: "custom_tool_call", name: "apply_patch", input: "*** Begin Patch", call_id: "b" },
    {
      type: "custom_tool_call_output",
      call_id: "b",
      output: "Exit code: 0\nOutput:\nExit code: 9",
    },
    message("assistant", "Patched."),
  ];

  test.each([
    [
      "wrapped",
      [
        { type: "session_meta", payload: { id: "s" } },
        ...items.map((payload) => ({ type: "response_item", payload })),
        { type: "event_msg", payload: { type: "agent_message", message: "Patched." } },
      ],
    ],
    ["bare", [{ id: "s", instructions: null }, { record_type: "state" }, ...items]],
  ])("a rollout with %s items", (_name, records) => {
    const { trace, format } = read(jsonLines(...records));
    expect(format).toBe("codex-rollout");
    expect(trace.messages.filter(({ role }) => role !== "system")).toEqual([
      user("Test it"),
      assistant("Patched."),
    ]);
    expect(trace.tool_calls.map(({ name, error }) => [name, error])).toEqual([
      ["shell", "exit code 1"],
      ["apply_patch", undefined],
    ]);
  });

  test("exec output counts a call once, finished or not", () => {
    const command = { id: "0", type: "command_execution", command: "ls" };
    const { trace, format } = read(
      jsonLines(
        { type: "thread.started", thread_id: "t" },
        { type: "item.started", item: command },
        { type: "item.completed", item: { ...command, aggregated_output: "a", exit_code: 0 } },
        {
          type: "item.completed",
          item: { type: "mcp_tool_call", server: "d", tool: "s", arguments: {}, status: "failed" },
        },
        { type: "item.completed", item: { type: "agent_message", text: "One file." } },
        { type: "item.started", item: command },
      ),
    );
    expect(format).toBe("codex-exec");
    expect(
      trace.tool_calls.map(({ name, result, error, after_message }) => [
        name,
        result,
        Boolean(error),
        after_message,
      ]),
    ).toEqual([
      ["shell", "a", false, -1],
      ["mcp__d__s", "", true, -1],
      ["shell", undefined, false, 0],
    ]);
  });
});

test("ATIF: results find their calls with or without an id", () => {
  const step = (results) => ({
    source: "agent",
    message: "",
    tool_calls: [{ tool_call_id: "c", function_name: "run", arguments: {} }],
    observation: { results },
  });
  const steps = [
    { source: "user", message: [text("Go")] },
    step([]),
    step([{ content: "one" }]),
    step([{ source_call_id: "c", content: "two" }]),
  ];
  const { trace, format } = read({ schema_version: "ATIF-v1.6", agent: { name: "a" }, steps });
  expect(format).toBe("atif");
  expect(trace.messages).toEqual([user("Go")]);
  expect(trace.tool_calls.map(({ result }) => result)).toEqual([undefined, "one", "two"]);
});

test("any value shaped loosely like a recording is read or refused, and never crashes", () => {
  const keys =
    "messages role content type payload item message tool_calls function name arguments steps source tools text id output".split(
      " ",
    );
  const words =
    "user assistant tool message tool_use tool_result response_item function_call item.completed command_execution".split(
      " ",
    );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(null, 1, true, ...words),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(...keys), tie("value"), { maxKeys: 6 }),
    ),
  }));
  const wrapped = value.chain((inner) =>
    fc.constantFrom(
      inner,
      [{ role: "assistant", content: inner, tool_calls: inner }],
      [{ type: "assistant", message: { content: inner } }],
      [{ type: "response_item", payload: inner }],
      [{ type: "item.completed", item: inner }],
      { schema_version: "ATIF-v1.0", steps: inner },
    ),
  );
  fc.assert(
    fc.property(wrapped, (input) => {
      let trace: unknown;
      try {
        trace = toTrace({ value: input });
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        return;
      }
      expect(toTrace({ value: trace })).toEqual(trace);
    }),
    { seed: 7, numRuns: 2000 },
  );
});
