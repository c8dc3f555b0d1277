const json = JSON.stringify;

function flatten(value, prefix) {
  if (typeof value !== "object") return value === undefined ? {} : { [prefix]: value };
  return Object.assign(
    {},
    ...Object.entries(value).map(([key, item]) => flatten(item, `${prefix}.${key}`)),
  );
}

const toGenAi = ({ role, content, calls = [], answers }) => ({
  role,
  parts: answers
    ? [{ type: "tool_call_response", id: answers.id, response: content }]
    : [
        { type: "text", content },
        ...calls.map(({ id, name, input }) => ({ type: "tool_call", id, name, arguments: input })),
      ],
});

const toOpenInference = ({ role, content, calls = [], answers }) => ({
  message: {
    role,
    content: content || undefined,
    tool_call_id: answers?.id,
    tool_calls: calls.map(({ id, name, input }) => ({
      tool_call: { id, function: { name, arguments: json(input) } },
    })),
  },
});

/** The attributes of a model's span and of a tool's, in each convention. */
export const CONVENTIONS = {
  genai: {
    model: (input, output) => ({
      "gen_ai.operation.name": "chat",
      "gen_ai.input.messages": json(input.map(toGenAi)),
      "gen_ai.output.messages": json([toGenAi(output)]),
    }),
    tool: ({ id, name, input, result }) => ({
      "gen_ai.operation.name": "execute_tool",
      ...flatten({ name, call: { id, arguments: json(input), result } }, "gen_ai.tool"),
    }),
  },
  openinference: {
    model: (input, output) => ({
      "openinference.span.kind": "LLM",
      ...flatten(input.map(toOpenInference), "llm.input_messages"),
      ...flatten([toOpenInference(output)], "llm.output_messages"),
    }),
    tool: ({ name, input, result }) => ({
      "openinference.span.kind": "TOOL",
      "tool.name": name,
      "input.value": json(input),
      "output.value": result,
    }),
  },
};

const listPairs = (attributes, wrap) =>
  Object.entries(attributes).map(([key, value]) => ({ key, value: wrap(value) }));

export const EXPORTS = {
  otlp: (spans) => ({
    resourceSpans: spans.map(({ trace, id, parent, start, end, error, attributes }) => {
      const span = {
        traceId: trace,
        spanId: `${id}`,
        parentSpanId: `${parent ?? ""}`,
        name: "step",
        startTimeUnixNano: `${start}000000`,
        endTimeUnixNano: `${end}000000`,
        status: error && { code: 2, message: error },
        attributes: listPairs(attributes, (stringValue) => ({ stringValue })),
      };
      return { scopeSpans: [{ spans: [span] }] };
    }),
  }),
  jaeger: (spans) => ({
    data: [
      {
        spans: spans.map(({ trace, id, parent, start, end, attributes }) => ({
          traceID: trace,
          spanID: `${id}`,
          references: parent ? [{ refType: "CHILD_OF", spanID: `${parent}` }] : [],
          operationName: "step",
          startTime: start * 1000,
          duration: (end - start) * 1000,
          tags: listPairs(attributes, (value) => value),
        })),
      },
    ],
  }),
  langfuse: (spans) => ({
    trace: { id: spans[0].trace },
    observations: spans.map(({ id, parent, start, end, attributes }) => ({
      id,
      parentObservationId: parent,
      type: "SPAN",
      startTime: new Date(start).toISOString(),
      endTime: new Date(end).toISOString(),
      metadata: json({ attributes }),
    })),
  }),
};

/** The spans of a run, each of which repeats the conversation, and the run's outline. */
export function recordRun(turns, { model, tool }, { hasIds, hasToolSpans, isWrapped }) {
  const [spans, history, said, made] = [[], [], [], []];
  const addSpan = (attributes, parent?) => {
    const id = spans.length + 1;
    spans.push({ trace: "t", id, parent, start: id * 10, end: id * 10 + 9, attributes });
    return id;
  };
  const answer = (reply) => {
    const id = addSpan(model(history, reply));
    if (isWrapped) addSpan(model(history, reply), id);
    history.push(reply);
  };
  for (const { says, steps, reply } of turns) {
    history.push({ role: "user", content: says });
    for (const step of steps) {
      const calls = step.map(({ name, n }) => {
        const result = `r${made.length}`;
        made.push(`${name} {"n":${n}} gave ${result}`);
        return { id: hasIds ? `c${made.length}` : undefined, name, input: { n }, result };
      });
      answer({ role: "assistant", content: "", calls });
      for (const call of calls) {
        if (hasToolSpans) addSpan(tool(call));
        history.push({ role: "tool", content: call.result, answers: call });
      }
    }
    answer({ role: "assistant", content: reply });
    said.push(`user: ${says}`, `assistant: ${reply}`);
  }
  return { spans, expected: [...said, ...made] };
}
