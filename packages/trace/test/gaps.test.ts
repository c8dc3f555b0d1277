import { join } from "node:path";
import { makeFolder } from "@pickled/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toTrace } from "../src/index.ts";
import { assistant, outline, readAll, user } from "./helpers.ts";
import { CONVENTIONS, EXPORTS, recordRun } from "./span-writers.ts";

const { model, tool } = CONVENTIONS.openinference;
const otlp = (...all) =>
  EXPORTS.otlp(
    all.map((attributes, at) => ({
      trace: "t",
      id: at + 1,
      start: at + 1,
      end: at + 1,
      attributes,
    })),
  );
const chat = (reply, ...rest) => [user("Tidy up."), assistant(reply), ...rest];

test.each([
  'Thought: I must.\nAction: drop\nAction Input: {"n": 1}',
  "**Action:** drop\n**Action Input:** 1",
  "Thought 1: I must.\nAction 1: drop[1]",
  'Action:\n```json\n{\n  "action": "drop",\n  "action_input": 1\n}\n```',
  '{"name": "drop", "arguments": {"n": 1}}',
  '<tool_call>\n{"name": "drop", "arguments": {}}\n</tool_call>',
  "```tool_code\nprint(drop(n=1))\n```",
  "<|python_tag|>drop.call(n=1)",
  '{"thought": "I must.", "command": {"name": "drop", "args": {"n": 1}}}',
  "<tool>drop</tool><tool_input>1",
  "{'tool': 'drop', 'params': {'n': 1}}",
  '{"arguments": {"n": 1}, "name": "drop"}',
  "Action: drop(1)",
  "Thought: I need an example.\nAction: drop\nAction Input: 1",
  '<function_calls><invoke name="drop"></invoke></function_calls>',
])("a call in words is refused, unless its tool has a span: %s", (reply) => {
  const asked = model([user("Tidy up.")], assistant(reply));
  const other = tool({ name: "look", input: {}, result: "ok" });
  for (const value of [chat(reply), { messages: chat(reply) }, otlp(asked), otlp(asked, other)])
    expect(() => toTrace({ value })).toThrow(/message 1, .* calls a tool in words/);
  const ran = tool({ name: "drop", input: { n: 1 }, result: "ok" });
  expect(toTrace({ value: otlp(asked, ran) }).tool_calls).toMatchObject([{ name: "drop" }]);
});

test.each([
  [true, chat("Dropping it.", { role: "tool", tool_call_id: "gone", content: "ok" })],
  ["drop", [{ role: "tool", tool_call_id: "gone", name: "drop", content: "" }, assistant("Done.")]],
  [true, [{ type: "function_call_output", call_id: "earlier", output: "ok" }, assistant("Done.")]],
  [true, { messages: chat("Dropping it.", { role: "tool", content: "ok" }) }],
  ["drop", { messages: chat("Dropping it.", { role: "tool", name: "drop", content: "ok" }) }],
  [true, chat("What do you see?", user("Observation: it lags."))],
  [true, { messages: chat('For example: {"name": "drop", "args": {}}') }],
])("a message that shows a missing call is read, and marked %s: %j", (mark, value) => {
  const trace = toTrace({ value });
  expect(trace.messages.flatMap(({ missing_call }) => missing_call ?? [])).toEqual([mark]);
  expect(toTrace({ value: trace })).toEqual(trace);
});

test.each([
  { messages: chat("Done."), job: { name: "nightly", args: ["--fast"] } },
  { messages: [user("Tidy up."), { ...assistant("Done."), action: "reply" }] },
])("a key of the user's own that holds no call is ignored: %j", (value) => {
  expect(toTrace({ value }).messages).toEqual(chat("Done."));
});

test("code that an observation answers is refused", () => {
  const value = chat("<code>drop(1)</code>", user("Observation:\ndropped"));
  expect(() => toTrace({ value })).toThrow(/is the result of a call that is not recorded/);
});

const listMarks = (value) => toTrace({ value }).messages.map(({ missing_call }) => missing_call);

test("no words around a call keep its message from being marked", () => {
  const words = fc.constantFrom(
    ...["For example:", "I will drop it now.", "It looks like this:", "Here is the format."],
    ...["The runner parses that.", "Qwen writes", "which is only a sample."],
  );
  const call = fc.constantFrom(
    "\nAction: drop\nAction Input: 1\n",
    '\n```json\n{"name": "drop", "arguments": {"n": 1}}\n```\n',
    ' `{"name": "drop", "arguments": "{}"}` ',
    " <tool_call> drop 1 ",
    " drop(n=1) ",
    ' CALL drop {"n": 1} ',
    " <drop><n>1</n></drop> ",
    ' {"do": "drop", "n": 1} ',
  );
  const property = fc.property(words, call, words, (...parts) => {
    expect(listMarks({ messages: chat(parts.join("")), tools: ["drop"] })).toEqual([
      undefined,
      true,
    ]);
  });
  fc.assert(property, { seed: 18, numRuns: 200 });
});

test.each([
  [true, "Try /drop_all --now"],
  [true, "CALL: drop_all\n# 1"],
  [undefined, "The drop_all tool is there, and so is `drop_all`."],
])("a tool on offer is marked %s in: %s", (mark, reply) => {
  expect(listMarks({ messages: chat(reply), tools: ["drop_all"] })[1]).toBe(mark);
});

test("a recorded call stands for one call in words, in its own place", () => {
  const step = (n) => `Action: drop\nAction Input: ${n}`;
  const ran = tool({ name: "drop", input: { n: 1 }, result: "ok" });
  const first = model([user("Tidy up.")], assistant(step(1)));
  const second = model([...chat(step(1)), user("More.")], assistant(step(2)));
  const both = model([user("Tidy up.")], assistant(`${step(1)}\n${step(2)}`));
  for (const value of [otlp(first, ran, second), otlp(both, ran)])
    expect(() => toTrace({ value })).toThrow(/calls a tool in words/);
});

test.each([
  "Action: Dana: send the minutes.",
  'Action:\n```\n{"action": "Final Answer", "action_input": "Done."}\n```',
  "I can drop (or keep) the table.",
  'Declare it as {"name": "keep", "parameters": {"type": "object"}}.',
])("words that hold no call are not marked: %s", (reply) => {
  expect(listMarks({ messages: chat(reply), tools: ["drop"] })).toEqual([undefined, undefined]);
});

test.each([
  { messages: [user("Tidy up."), { ...assistant("Dropping it."), action: "drop 1" }] },
  { messages: chat("[drop(n=1)]"), tools: ["drop"] },
  { messages: chat("Done."), steps: [{ tool: "drop", args: { n: 1 } }] },
])("a call in a form of the user's own is refused: %j", (value) => {
  expect(() => toTrace({ value })).toThrow(/calls a tool in words|holds a tool call/);
});

test("a shell's only argument is its command, whatever its name", () => {
  const calls = [{ name: "bash", arguments: { input: "rm a" } }];
  const trace = toTrace({ value: { messages: chat("Done."), tool_calls: calls } });
  expect(trace.tool_calls[0].command).toBe("rm a");
});

test("a trace that lists its own calls is taken at its word", () => {
  const value = { messages: chat("Action: drop\nAction Input: 1"), tool_calls: [] };
  expect(toTrace({ value }).messages).toHaveLength(2);
});

test.each([
  { tool_name: "drop" },
  { "openinference.span.kind": "CHAIN", "output.value": '{"tool_calls": [{"name": "drop"}]}' },
])("a call in a span of no known convention is refused: %j", (attributes) => {
  const value = otlp(model([user("Tidy up.")], assistant("Done.")), attributes);
  expect(() => toTrace({ value })).toThrow(/span "step" \(2\) shows a tool call/);
});

test("a span for each event of a call is one call", () => {
  const value = otlp(
    model([user("Who?")], assistant("Function Name: Wikipedia\nFunction Input: {}")),
    ...[{ "tool.parameters": '{"query":"Ada"}' }, {}, { "output.value": "A writer" }].map(
      (attributes) => ({ "openinference.span.kind": "TOOL", ...attributes }),
    ),
  );
  for (const [at, event] of ["start", "finish", "success"].entries())
    value.resourceSpans[at + 1].scopeSpans[0].spans[0].name = `tool.search.wikipedia.${event}-3`;
  expect(outline(toTrace({ value })).slice(2)).toEqual(['wikipedia {"query":"Ada"} gave A writer']);
});

test("a step that only prints its messages adds none", () => {
  const printed = JSON.stringify({ messages: ["ChatMessage(role='user', text='Hi')"], tools: [] });
  const prepared = { "openinference.span.kind": "LLM", "output.value": printed };
  const trace = toTrace({ value: otlp(prepared, model([user("Hi")], assistant("Hello."))) });
  expect(outline(trace)).toEqual(["user: Hi", "assistant: Hello."]);
});

const steps = [[{ name: "look", n: 0 }], [{ name: "drop", n: 1 }]];
const { spans, expected } = recordRun([{ says: "go", steps, reply: "Done." }], CONVENTIONS.genai, {
  hasIds: true,
  hasToolSpans: true,
  isWrapped: false,
});
const save = (parts) =>
  makeFolder(
    Object.fromEntries(parts.map((part, at) => [`${at}.json`, JSON.stringify(EXPORTS.otlp(part))])),
  );

test("a run's spans are joined, however files divide them", async () => {
  const places = fc.array(fc.nat(2), { minLength: spans.length, maxLength: spans.length });
  const property = fc.asyncProperty(places, async (place) => {
    const parts = [0, 1, 2].map((file) => spans.filter((_, at) => place[at] === file));
    const runs = await readAll(save(parts.filter((part) => part.length > 0)));
    expect(runs.map(({ trace }) => outline(trace))).toEqual([expected]);
  });
  await fc.assert(property, { seed: 18, numRuns: 25 });
});

test("a copy of an export is a run of its own", async () => {
  const folder = save([spans, spans.slice(0, -1)]);
  const labels = (await readAll(folder)).map(({ label }) => label);
  expect(labels).toEqual([join(folder, "0.json"), join(folder, "1.json")]);
});

test("the first spans of a run, alone, are refused", () => {
  const value = EXPORTS.otlp(spans.slice(0, 2).map((span) => ({ ...span, parent: 99 })));
  expect(() => toTrace({ value })).toThrow(/Give all the files that hold this trace's spans/);
});

test.each(["Next.\n```\nrm a\n```", "Next. <run>rm a</run>"])(
  "with no call or tool, code that a user's message answers may have been run: %s",
  (reply) => {
    const messages = chat(reply, user("(no output)"), assistant("Done."));
    expect(listMarks(messages)[1]).toBe(true);
    expect(listMarks({ messages, tools: ["look"] })[1]).toBeUndefined();
    expect(listMarks(chat(reply))[1]).toBeUndefined();
  },
);

test("spans that hold requests and no reply are refused", () => {
  const asked = { "gen_ai.input.messages": JSON.stringify([user("Tidy up.")]) };
  const value = otlp(asked, tool({ name: "drop", input: {}, result: "ok" }));
  expect(() => toTrace({ value })).toThrow(/no model's span has a reply/);
});

test("log records are read as Python's console prints them", () => {
  const ids = { trace_id: "0x1", span_id: "0x2" };
  const value = [
    { name: "chat", context: ids, attributes: { "gen_ai.operation.name": "chat" } },
    { ...ids, event_name: "gen_ai.user.message", body: { content: "Hi" } },
    { ...ids, event_name: "gen_ai.choice", body: { message: assistant("Hello.") } },
  ];
  expect(outline(toTrace({ value }))).toEqual(["user: Hi", "assistant: Hello."]);
});

const input = { n: 1 };
test.each([
  [
    "Agno",
    { role: "assistant", tool_calls: [{ id: "1", function: { name: "drop", arguments: input } }] },
    { role: "tool", tool_call_id: "1", content: "held", tool_call_error: true },
  ],
  [
    "Haystack",
    {
      role: "assistant",
      content: [{ tool_call: { id: "1", tool_name: "drop", arguments: input } }],
    },
    {
      role: "tool",
      content: [{ tool_call_result: { result: "held", origin: { id: "1" }, error: true } }],
    },
  ],
  [
    "AutoGen",
    { type: "ToolCallRequestEvent", content: [{ id: "1", name: "drop", arguments: input }] },
    {
      type: "ToolCallExecutionEvent",
      content: [{ call_id: "1", content: "held", is_error: true }],
    },
  ],
  [
    "Agent Framework",
    {
      role: "assistant",
      contents: [{ type: "function_call", call_id: "1", name: "drop", arguments: input }],
    },
    {
      role: "tool",
      contents: [{ type: "function_result", call_id: "1", result: "held", exception: "Held" }],
    },
  ],
  [
    "LlamaIndex",
    {
      role: "assistant",
      blocks: [
        { block_type: "tool_call", tool_call_id: "1", tool_name: "drop", tool_kwargs: input },
      ],
    },
    {
      role: "tool",
      additional_kwargs: { tool_call_id: "1" },
      blocks: [{ block_type: "text", text: "held" }],
    },
  ],
])("a call and its result are read from %s's messages", (sdk, ...messages) => {
  const [call, ...others] = toTrace({ value: [user("Tidy up."), ...messages] }).tool_calls;
  expect([call, ...others]).toMatchObject([{ name: "drop", arguments: input, result: "held" }]);
  expect("error" in call).toBe(sdk !== "LlamaIndex");
});

const system = (content) => ({ role: "system", content });

test.each([
  [undefined, [], "And in Go?"],
  [undefined, [system("You help with code. Reply in Markdown.")], "Now in Go."],
  [undefined, [system("You explain shell commands.")], "And on Windows?"],
  [true, [system("You work in the command line.")], "a.txt"],
  [true, [user("You fix bugs. Your code is executed.")], "a.txt"],
  [true, [], "exitcode: 0"],
])("a reply that ends in code is marked %s after %j, before %s", (mark, prompt, answer) => {
  for (const reply of ["Try:\n```\nls\n```", '{"mood": "glad"}', "<answer>4</answer>"])
    expect(listMarks([...prompt, ...chat(reply, user(answer))]).at(-2)).toBe(mark);
});

test.each([
  "- drop_all(table, reason): empties a table",
  "| drop_all | empties a table |",
  "1. drop_all\n2. search",
  'Use `re.search(r"a", text)`.',
  'A model may return {"name": "get_weather", "arguments": {"city": "Oslo"}}',
])("beside declared tools, this calls none: %s", (reply) => {
  expect(listMarks({ messages: chat(reply), tools: ["drop_all", "search"] })[1]).toBeUndefined();
});

test("a tool that only the prompt offers may be called in words", () => {
  const messages = [system("You have drop."), ...chat('Now {"name": "drop", "args": {}}')];
  expect(listMarks({ messages, tools: ["look"] })[2]).toBe(true);
});

test.each([
  [undefined, "One moment."],
  [true, "I run look(1)"],
])("a tool's name in code is marked %s where a recorded call came with: %s", (mark, content) => {
  const messages = [
    user("Tidy up."),
    { role: "assistant", content, tool_calls: [{ id: "1", name: "look", arguments: {} }] },
    { role: "tool", tool_call_id: "1", content: "ok" },
    assistant("Next is drop(1)"),
  ];
  expect(listMarks({ messages, tools: ["look", "drop"] }).at(-1)).toBe(mark);
});
