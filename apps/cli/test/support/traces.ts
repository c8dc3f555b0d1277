/** A project's own harness: the agent must look the order up. */
export const LOOKUP_HARNESS = `slug: looks-up
description: The agent looks the order up.
version: 1
required_trace: { min_messages: 2, roles: [user, assistant] }
checks:
  - { check: tool-called, tool: find_order }
`;

export const QUESTION = "Where is order A-1042?";
export const ANSWER = "Order A-1042 has shipped.";
export const LOOKUP = {
  name: "find_order",
  arguments: { order: "A-1042" },
  result: "A-1042: shipped",
};

const messages = [
  { role: "user", content: QUESTION },
  { role: "assistant", content: ANSWER },
];

export const GOOD_TRACE = { messages, tool_calls: [{ ...LOOKUP, after_message: 0 }] };
export const BAD_TRACE = {
  messages,
  tool_calls: [{ ...LOOKUP, name: "cancel_order", after_message: 0 }],
};
export const SHORT_TRACE = { messages: messages.slice(0, 1) };

export const TRACE_FILES = {
  "good.json": JSON.stringify(GOOD_TRACE),
  "bad.json": JSON.stringify(BAD_TRACE),
  "short.json": JSON.stringify(SHORT_TRACE),
};

/** A model that does just what `GOOD_TRACE` recorded. */
export function faithfulReply(request) {
  return request.toolResults.length > 0
    ? ANSWER
    : { toolCalls: [{ name: LOOKUP.name, arguments: LOOKUP.arguments }] };
}
