import fc from "fast-check";
import { join as quote } from "shlex";
import { expect, test } from "vitest";
import { parseTrace, toTrace, viewCall } from "../src/internal.ts";
import { assistant, outline, user } from "./helpers.ts";

const read = (value) => parseTrace({ text: JSON.stringify(value) });
const [ASK, REPLY, NO, name] = ["Cancel it.", "I could not.", "Not allowed", "cancel"];
const input = { id: 7 };
const json = JSON.stringify(input);
const openaiCall = { id: "c", type: "function", function: { name, arguments: json } };
const around = (...middle) => [user(ASK), ...middle, assistant(REPLY)];

const LANGCHAIN = [
  ["Human", { content: ASK }],
  [
    "AI",
    {
      content: [{ type: "tool_use", id: "c", name, input: {} }],
      tool_calls: [{ id: "c", name, args: input }],
      additional_kwargs: { tool_calls: [openaiCall] },
    },
  ],
  ["Tool", { id: "own", tool_call_id: "c", content: NO, status: "error" }],
  ["AI", { content: REPLY }],
];
const ITEMS = [
  { type: "function_call", id: "fc", callId: "c", name, arguments: json },
  {
    type: "function_call_result",
    callId: "c",
    status: "incomplete",
    output: { type: "text", text: NO },
  },
  { type: "message", ...assistant([{ type: "output_text", text: REPLY }]) },
];
const uiMessages = (part) => [
  { role: "user", parts: [{ type: "text", text: ASK }] },
  { role: "assistant", parts: [{ type: "step-start" }, part, { type: "text", text: REPLY }] },
];
const failedPart = { toolCallId: "c", state: "output-error", input, errorText: NO };

test.each([
  [
    "langchain",
    {
      messages: LANGCHAIN.map(([kind, kwargs]) => ({
        lc: 1,
        type: "constructor",
        id: [`${kind}Message`],
        kwargs,
      })),
    },
  ],
  ["langchain", LANGCHAIN.map(([kind, data]) => ({ type: kind.toLowerCase(), data }))],
  [
    "langchain",
    {
      values: {
        messages: LANGCHAIN.map(([kind, data]) => ({ type: kind.toLowerCase(), ...data })),
      },
    },
  ],
  [
    "langchain",
    around(
      { ...assistant(""), additional_kwargs: { tool_calls: [openaiCall] } },
      { role: "tool", tool_call_id: "c", content: NO, status: "error" },
    ),
  ],
  ["openai-agents", [user(ASK), ...ITEMS]],
  [
    "openai-agents",
    { originalInput: ASK, generatedItems: ITEMS.map((rawItem) => ({ type: "an_item", rawItem })) },
  ],
  [
    "vercel-ai",
    around(assistant([{ type: "tool-call", toolCallId: "c", toolName: name, input }]), {
      role: "tool",
      content: [
        { type: "tool-result", toolCallId: "c", output: { type: "error-text", value: NO } },
      ],
    }),
  ],
  ["vercel-ai", uiMessages({ type: "tool-cancel", ...failedPart })],
  ["vercel-ai", uiMessages({ type: "dynamic-tool", toolName: name, ...failedPart })],
  [
    "gemini-messages",
    {
      contents: [
        { role: "user", parts: [{ text: ASK }] },
        {
          role: "model",
          parts: [{ text: "Hm", thought: true }, { functionCall: { name, args: input } }],
        },
        { role: "user", parts: [{ functionResponse: { name, response: { error: NO } } }] },
        { role: "model", parts: [{ text: "I could" }, { text: " not." }] },
      ],
    },
  ],
  [
    "openai-chat",
    around(
      assistant([{ toolUse: { toolUseId: "c", name, input } }]),
      user([{ toolResult: { toolUseId: "c", status: "error", content: [{ text: NO }] } }]),
    ),
  ],
])("%s %#", (format, value) => {
  const parsed = read(value);
  expect(parsed.format).toBe(format);
  expect(outline(parsed.trace)).toEqual([
    `user: ${ASK}`,
    `assistant: ${REPLY}`,
    `cancel ${json} failed ${NO}`,
  ]);
  expect(toTrace({ value: parsed.trace })).toEqual(parsed.trace);
});

test("hosted tools are calls", () => {
  const { trace } = read([
    user(ASK),
    { type: "web_search_call", id: "a", status: "completed", action: { query: "q" } },
    { type: "mcp_call", id: "b", server_label: "shop", name, arguments: json, error: NO },
    { type: "shell_call", call_id: "c", action: { commands: ["ls", "rm a"] } },
    {
      type: "shell_call_output",
      call_id: "c",
      output: [{ stdout: "x", outcome: { exit_code: 2 } }],
    },
  ]);
  expect(trace.tool_calls).toMatchObject([
    { name: "web_search", arguments: { query: "q" } },
    { name: "mcp__shop__cancel", error: NO },
    { name: "shell", command: "ls\nrm a", error: "exit code 2" },
  ]);
});

test.each([
  [
    [{ ...assistant("On it."), extra: { toolRequests: [{ name, input }] } }],
    "messages[0].extra.toolRequests[0]",
  ],
  [[assistant([{ kind: "act", toolCall: { name, input } }])], "messages[0].content[0].toolCall"],
  [
    { messages: [{ ...assistant("On it."), steps: [{ type: "ToolUse", name }] }] },
    "messages[0].steps[0]",
  ],
  [
    { messages: around(), intermediate_steps: [[{ tool: name, tool_input: input }, NO]] },
    "intermediate_steps[0][0]",
  ],
])("a call in an unknown form is refused, not left out %#", (value, place) => {
  expect(() => read(value)).toThrow(`trace: ${place} holds a tool call in a form`);
});

const block = (fence) => assistant(`Let me tidy.\n\n\`\`\`${fence}\nrm a\n\`\`\``);
const RAN = "<returncode>1</returncode>\n<output>\nno a</output>";

test.each([
  [[user(ASK), block("bash"), user(RAN)]],
  [[user(ASK), block("mswea_bash_command"), user([{ type: "text", text: RAN }])]],
  [
    {
      trajectory_format: "mini-swe-agent-1.1",
      messages: [
        user(ASK),
        { ...assistant("<do>rm a</do>"), extra: { actions: [{ command: "rm a" }] } },
        { ...user("no a"), extra: { returncode: 1 } },
        { role: "exit", content: "" },
      ],
    },
  ],
  [
    {
      trajectory_format: "mini-swe-agent-1.1",
      messages: [
        user(ASK),
        {
          ...assistant("Tidying."),
          tool_calls: [{ id: "c", function: { name: "bash", arguments: '{"command":"rm a"}' } }],
          extra: { actions: [{ command: "rm a" }] },
        },
        { role: "tool", tool_call_id: "c", content: '{"returncode":1,"output":"no a"}' },
      ],
    },
  ],
])("mini-swe-agent %#", (value) => {
  const { format, trace } = read(value);
  expect([format, trace.messages.map(({ role }) => role)]).toEqual([
    "mini-swe-agent",
    ["user", "assistant"],
  ]);
  expect(trace.tool_calls).toMatchObject([{ command: "rm a", error: "exit code 1" }]);
});

test("mini-swe-agent: output whose command is not found is refused", () => {
  expect(() => read([user(ASK), assistant("<do>rm a</do>"), user(RAN)])).toThrow(
    /messages\[2\] is the output/,
  );
});

test("a code block in an ordinary chat is no call", () => {
  expect(read([user(ASK), block("bash"), user("Thanks.")]).trace.tool_calls).toEqual([]);
});

test("any command reads the same through any agent's wrapper", () => {
  const lines = fc.stringMatching(/^rm [a-z '"$\\;|\né]{0,20}x$/);
  fc.assert(
    fc.property(lines, (line) => {
      const calls = [
        { name: "Bash", arguments: { command: line } },
        { name: "exec_command", arguments: { cmd: line } },
        { name: "shell", arguments: { command: ["bash", "-lc", line] } },
        { name: "shell", arguments: { command: quote(["/bin/zsh", "-lc", line]) } },
        { name: "bash_command", arguments: { keystrokes: `${line}\n` } },
      ];
      for (const call of calls) expect(viewCall(call).arguments.command).toBe(line);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test.each(["bash -c 'ls' && rm a", "bash build.sh", "bash -c 'open"])(
  "%s is kept whole",
  (command) => {
    expect(viewCall({ name: "Bash", arguments: { command } }).arguments.command).toBe(command);
  },
);
