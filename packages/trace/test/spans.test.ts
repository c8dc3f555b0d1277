import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTrace, toTrace } from "../src/index.ts";
import { assistant, jsonLines, outline, user } from "./helpers.ts";
import { CONVENTIONS, EXPORTS, recordRun } from "./span-writers.ts";

const read = (value) =>
  parseTrace({ text: typeof value === "string" ? value : JSON.stringify(value) }).trace;
const otlp = (spans) => EXPORTS.otlp(spans.map((span) => ({ trace: "t", ...span })));
const asked = (...calls) => ({ ...assistant(""), calls });

/** Few words and arguments, so that a run repeats itself. */
const turns = fc.array(
  fc.record({
    says: fc.constantFrom("yes", "go on"),
    steps: fc.array(
      fc.array(fc.record({ name: fc.constantFrom("look", "drop"), n: fc.nat(1) }), {
        minLength: 1,
        maxLength: 3,
      }),
      { maxLength: 2 },
    ),
    reply: fc.constantFrom("Done.", "Sure?"),
  }),
  { minLength: 1, maxLength: 3 },
);
const habits = fc.record({
  hasIds: fc.boolean(),
  hasToolSpans: fc.boolean(),
  isWrapped: fc.boolean(),
});

describe.each(Object.keys(CONVENTIONS))("%s", (convention) => {
  test.each(Object.keys(EXPORTS))(
    "any run exported as %s has each message and call once",
    (name) => {
      fc.assert(
        fc.property(turns, habits, (run, habit) => {
          const { spans, expected } = recordRun(run, CONVENTIONS[convention], habit);
          const trace = read(EXPORTS[name](spans.reverse()));
          expect(outline(trace)).toEqual(expected);
          expect(toTrace({ value: trace })).toEqual(trace);
        }),
        { seed: 11, numRuns: 40 },
      );
    },
  );
});

const { model, tool } = CONVENTIONS.genai;
const chat = (id, input, output, more = {}) => ({
  id,
  start: id * 10,
  end: id * 10 + 5,
  attributes: model(input, output),
  ...more,
});

test("a model inside a tool is a subagent", () => {
  const call = { id: "a", name: "delegate", input: {}, result: "ok" };
  const inner = { id: "b", name: "Bash", input: { command: "rm a" } };
  const trace = read(
    otlp([
      chat(1, [user("Go")], asked(call)),
      { id: 2, start: 20, end: 39, attributes: tool(call) },
      chat(3, [user("Tidy")], { ...assistant("Tidying."), calls: [inner] }, { parent: 2 }),
      chat(4, [user("Go")], assistant("Done.")),
    ]),
  );
  expect(trace.messages.map(({ role }) => role)).toEqual(["user", "system", "tool", "assistant"]);
  expect(trace.tool_calls[1]).toMatchObject({ command: "rm a", subagent: "delegate" });
});

test("a tool's span gives the failure, and the arguments that really ran", () => {
  const call = { id: "a", name: "pay", input: { sum: 5 } };
  const ran = {
    id: 2,
    start: 20,
    end: 25,
    error: "Declined",
    attributes: tool({ ...call, input: { sum: 900 } }),
  };
  const { tool_calls } = read(otlp([chat(1, [user("Pay")], asked(call)), ran]));
  expect(tool_calls).toMatchObject([{ arguments: { sum: 900 }, error: "Declined" }]);
});

test("a second yes counts where old messages are dropped", () => {
  const spans = [
    chat(1, [user("yes")], assistant("Sure?")),
    chat(2, [assistant("Sure?"), user("yes")], assistant("Done.")),
  ];
  expect(read(otlp(spans)).messages).toHaveLength(4);
});

test("a retriever's documents are the trace's", () => {
  const attributes = {
    "openinference.span.kind": "RETRIEVER",
    "retrieval.documents.0.document.id": "tides",
    "retrieval.documents.0.document.content": "High at six.",
  };
  const trace = read(
    otlp([{ id: 1, start: 1, end: 2, attributes }, chat(2, [user("Tide?")], assistant("Six."))]),
  );
  expect(trace.retrieved_documents).toMatchObject([{ id: "tides", content: "High at six." }]);
});

const SILENT = { id: 1, start: 1, end: 2, attributes: { "gen_ai.operation.name": "chat" } };

test("messages may be log records beside the spans", () => {
  const record = (eventName, body) => ({ traceId: "t", spanId: "1", eventName, body });
  const logRecords = [
    record("gen_ai.user.message", { content: "Hi" }),
    record("gen_ai.choice", { message: { content: "Hello." } }),
  ];
  const text = jsonLines(otlp([SILENT]), { resourceLogs: [{ scopeLogs: [{ logRecords }] }] });
  expect(read(text).messages).toEqual([user("Hi"), assistant("Hello.")]);
});

test.each([
  [{}, /hold no message. Have the tracer capture message content/],
  [
    { "gen_ai.prompt": "Hi", "gen_ai.response.finish_reasons": '["tool_calls"]' },
    /ended in a tool call/,
  ],
  [
    { "gen_ai.prompt": "Hi", "gen_ai.completion": '[{"tool_calls":[{"function":{"na' },
    /is cut off/,
  ],
  [
    { "gen_ai.prompt": "Hi", "gen_ai.completion": '{"plan":{"toolCall":{"name":"a"}}}' },
    /holds a tool call/,
  ],
])("spans that hide a call are refused %#", (more, reason) => {
  expect(() => read(otlp([{ ...SILENT, attributes: { ...SILENT.attributes, ...more } }]))).toThrow(
    reason,
  );
});

test("spans that are each other's parent are read", () => {
  const spans = [
    chat(1, [user("Hi")], assistant("Hello."), { parent: 2 }),
    { id: 2, parent: 1, start: 1, end: 2, attributes: {} },
  ];
  expect(read(otlp(spans)).messages).toHaveLength(2);
});

const MESSAGES = [
  user("Go"),
  {
    ...assistant(null),
    tool_calls: [{ id: "a", function: { name: "drop", arguments: '{"n":1}' } }],
  },
];
const at = (second) => `2026-01-01T00:00:0${second}.000001`;

test.each([
  [
    "langsmith",
    {
      ...{ id: "r", run_type: "chain", inputs: {}, start_time: at(0) },
      child_runs: [
        {
          id: "m",
          run_type: "llm",
          start_time: at(1),
          inputs: { messages: [[MESSAGES[0]]] },
          outputs: { generations: [[{ text: "", message: MESSAGES[1] }]] },
        },
        {
          id: "t",
          run_type: "tool",
          name: "drop",
          start_time: at(2),
          inputs: { input: "{'n': 1}" },
          outputs: { output: "gone" },
        },
      ],
    },
  ],
  [
    "openai-agents-spans",
    [
      { type: "generation", input: [MESSAGES[0]], output: [MESSAGES[1]] },
      { type: "function", name: "drop", input: '{"n":1}', output: "gone" },
    ].map((span_data, id) => ({
      object: "trace.span",
      id,
      trace_id: "t",
      started_at: at(id),
      span_data,
    })),
  ],
])("%s", (format, value) => {
  const parsed = parseTrace({ text: JSON.stringify(value) });
  expect([parsed.format, outline(parsed.trace)]).toEqual([
    format,
    ["user: Go", 'drop {"n":1} gave gone'],
  ]);
});
