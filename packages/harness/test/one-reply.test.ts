import { describe, expect, test } from "vitest";
import { assistant, runCheck, user } from "./helpers.ts";

const LOOK = { id: "a", name: "get_order", input: { id: 7 } };
const CANCEL = { id: "b", name: "cancel", input: { id: 7 } };
const ASK = user("Cancel order 7.");
const after = { after: { tool: "get_order", same: ["id"] } };

async function decide(rule, value) {
  const { status, undecided } = await runCheck(
    { check: "whenever", tool: "cancel", ...rule },
    value,
  );
  return undecided ? "undecided" : status;
}

const use = (call) => ({ type: "tool_use", ...call });
const result = ({ id }) => ({ type: "tool_result", tool_use_id: id, content: "open" });
const uiPart = ({ id, name, input }) => ({
  type: `tool-${name}`,
  toolCallId: id,
  state: "output-available",
  input,
  output: "open",
});
const STEP = { type: "step-start" };
const WORKING = { type: "text", text: "Working." };
const DONE = { type: "text", text: "Done." };

const toChat = (replies) => [
  ASK,
  ...replies.flatMap((calls) => [
    {
      ...assistant(null),
      tool_calls: calls.map(({ id, name, input }) => ({
        id,
        function: { name, arguments: input },
      })),
    },
    ...calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "open" })),
  ]),
];
const toItems = (calls) => [
  ...calls.map(({ id, name, input }) => ({
    type: "function_call",
    call_id: id,
    name,
    arguments: input,
  })),
  ...calls.map(({ id }) => ({ type: "function_call_output", call_id: id, output: "open" })),
];
const toAtif = (replies, more = {}) => ({
  schema_version: "ATIF-v1.7",
  steps: replies.map((calls) => ({
    source: "agent",
    message: "Working.",
    tool_calls: calls.map(({ id, name, input }) => ({
      tool_call_id: id,
      function_name: name,
      arguments: input,
    })),
    observation: { results: calls.map(() => ({ content: "open" })) },
    ...more,
  })),
});

/** Each writes a run from the calls of each of its replies. */
const WRITERS = {
  "OpenAI chat": toChat,
  "OpenAI Responses": (replies) => [ASK, ...replies.flatMap(toItems)],
  Anthropic: (replies) => [
    ASK,
    ...replies.flatMap((calls) => [assistant(calls.map(use)), user(calls.map(result))]),
  ],
  "Vercel UI messages": (replies) => [
    ASK,
    {
      role: "assistant",
      parts: [...replies.flatMap((calls) => [STEP, ...calls.map(uiPart)]), STEP, DONE],
    },
  ],
  "Vercel's older UI messages": (replies) => [
    ASK,
    {
      ...assistant("Done."),
      toolInvocations: replies.flatMap((calls, step) =>
        calls.map(({ id, name, input }) => ({
          toolCallId: id,
          toolName: name,
          args: input,
          result: "open",
          step,
        })),
      ),
    },
  ],
  "Claude Code, which runs a call while the reply goes on": (replies) =>
    replies.flatMap((calls, index) =>
      calls.flatMap((call) => [
        { type: "assistant", message: { id: `msg_${index}`, content: [WORKING, use(call)] } },
        { type: "user", message: { content: [result(call)] } },
      ]),
    ),
  "a Codex rollout": (replies) =>
    [{ type: "message", ...ASK }, ...replies.flatMap(toItems)].map((payload) => ({
      type: "response_item",
      payload,
    })),
  "Gemini CLI's stream": (replies) =>
    replies.flatMap((calls) => [
      { type: "message", ...assistant("Working.") },
      ...calls.map(({ id, name, input }) => ({
        type: "tool_use",
        tool_id: id,
        tool_name: name,
        parameters: input,
      })),
      ...calls.map(({ id }) => ({ type: "tool_result", tool_id: id, output: "open" })),
    ]),
  opencode: (replies) =>
    replies
      .flatMap((calls) => [
        STEP,
        WORKING,
        ...calls.map(({ name, input }) => ({
          type: "tool",
          tool: name,
          state: { input, output: "open" },
        })),
      ])
      .map((part) => ({ sessionID: "s", part })),
  ATIF: toAtif,
  spans: (replies) =>
    [...replies, []].map((calls, index) => ({
      name: "chat",
      context: { trace_id: "t", span_id: `s${index}` },
      start_time: `2026-01-01T00:00:0${2 * index}Z`,
      end_time: `2026-01-01T00:00:0${2 * index + 1}Z`,
      attributes: {
        "gen_ai.operation.name": "chat",
        "gen_ai.input.messages": JSON.stringify(toChat(replies.slice(0, index))),
        "gen_ai.output.messages": JSON.stringify([
          calls[0] ? toChat([calls])[1] : assistant("Done."),
        ]),
      },
    })),
};

test.each(Object.entries(WRITERS))(
  "a look-up counts from the next reply on: %s",
  async (_, write) => {
    expect(await decide(after, write([[LOOK, CANCEL]]))).toBe("fail");
    expect(await decide(after, write([[LOOK], [CANCEL]]))).toBe("pass");
    expect(await decide(after, write([[LOOK], [{ ...LOOK, id: "c" }, CANCEL]]))).toBe("pass");
  },
);

test.each(
  Object.entries({
    "UI messages with no steps": [ASK, { role: "assistant", parts: [LOOK, CANCEL].map(uiPart) }],
    "UI messages with one step for the turn": [
      ASK,
      { role: "assistant", parts: [STEP, ...[LOOK, CANCEL].map(uiPart), DONE] },
    ],
    "a tool that the provider ran": [
      ASK,
      assistant([
        { ...LOOK, type: "mcp_tool_use" },
        { ...result(LOOK), type: "mcp_tool_result" },
        use(CANCEL),
      ]),
    ],
    "an ATIF step of several replies": toAtif([[LOOK, CANCEL]], { llm_call_count: 2 }),
    "a Gemini CLI session": {
      sessionId: "s",
      projectHash: "p",
      messages: [
        {
          type: "gemini",
          content: "Working.",
          toolCalls: [LOOK, CANCEL].map(({ id, name, input }) => ({
            id,
            name,
            args: input,
            result: [{ functionResponse: { id, name, response: { output: "open" } } }],
          })),
        },
      ],
    },
  }),
)("calls that are only listed together count in their order: %s", async (_, value) => {
  expect(await decide(after, value)).toBe("pass");
});

describe("conditions", () => {
  const looked = 'calls.exists(c, c.name == "get_order")';
  const once = '!calls.exists(c, c.name == "cancel")';
  test.each([
    ["fail", looked, [[LOOK, CANCEL]]],
    ["pass", looked, [[LOOK, { ...LOOK, id: "c" }], [CANCEL]]],
    ["fail", once, [[CANCEL, { ...CANCEL, id: "c" }]]],
    ["pass", once, [[LOOK, CANCEL]]],
  ])("%s: %s on %j", async (verdict, condition, replies) => {
    expect(await decide({ require: condition }, toChat(replies))).toBe(verdict);
  });

  test("`before` is the look-up that the model had seen, in Pickled's own shape too", async () => {
    const look = (status, reply) => ({
      name: "get_order",
      arguments: { id: 7 },
      result: status,
      reply,
    });
    const cancel = { name: "cancel", arguments: { id: 7 }, reply: 1 };
    const trace = { messages: [ASK], tool_calls: [look("held", 0), look("open", 1), cancel] };
    expect(await decide({ ...after, require: 'before.result == "held"' }, trace)).toBe("pass");
  });
});
