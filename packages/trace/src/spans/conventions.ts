import type { Outcome } from "../builder.ts";
import { asRecord, asString, isRecord, type JsonObject, refuse } from "../json.ts";
import { type Message, unwrapLangChain } from "../messages/message.ts";
import { readOutcome, readOutput } from "../messages/outcome.ts";
import type { CallPart } from "../messages/parts.ts";
import type { Role, TraceDocument } from "../types.ts";
import { decode, isBlank, readPayload } from "./payload.ts";
import { getAttribute, type Span } from "./span.ts";

export interface ModelStep {
  kind: "model";
  input: Message[];
  output: Message[];
  tools: unknown[];
  model: unknown;
  /** Its finish reason says that it called a tool. */
  endsInCall: boolean;
}

/** What a span means for the conversation. */
export type Step =
  | ModelStep
  | { kind: "tool"; call: CallPart & { outcome: Outcome } }
  | { kind: "retriever"; documents: TraceDocument[] };

// The names that OpenTelemetry's GenAI conventions, OpenInference, OpenLLMetry, the Vercel AI SDK,
// Google's ADK, Pydantic AI, Langfuse and MLflow give to each thing. The first that is there
// counts.
const TYPE = [
  ...["openinference.span.kind", "gen_ai.operation.name", "traceloop.span.kind", "ai.operationId"],
  ...["langfuse.observation.type", "mlflow.spanType", "llm.request.type"],
];
const nameAny = (side: string, mlflow: string): string[] => [
  `${side}.value`,
  `langfuse.observation.${side}`,
  `traceloop.entity.${side}`,
  mlflow,
];
export const ANY_INPUT: string[] = nameAny("input", "mlflow.spanInputs");
export const ANY_OUTPUT: string[] = nameAny("output", "mlflow.spanOutputs");
const PROMPT = [
  ...["gen_ai.input.messages", "llm.input_messages", "gen_ai.prompt", "ai.prompt.messages"],
  "gcp.vertex.agent.llm_request",
];
const REPLY = [
  "gen_ai.output.messages",
  "llm.output_messages",
  "gen_ai.completion",
  "gcp.vertex.agent.llm_response",
];
const OFFERED = [
  "gen_ai.tool.definitions",
  "llm.tools",
  "llm.request.functions",
  "ai.prompt.tools",
];
const MODEL = ["gen_ai.response.model", "gen_ai.request.model", "llm.model_name"];
const FINISH = ["gen_ai.response.finish_reasons", "ai.response.finishReason", "llm.finish_reason"];
const TOOL_NAME = ["gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name"];
const CALL_ID = ["gen_ai.tool.call.id", "tool_call.id", "tool.id", "ai.toolCall.id"];
const ARGUMENTS = [
  ...["gen_ai.tool.call.arguments", "ai.toolCall.args", "ai.toolCall.input", "tool_arguments"],
  ...["gcp.vertex.agent.tool_call_args", "tool_call.function.arguments", ...ANY_INPUT],
];
const RESULT = [
  ...["gen_ai.tool.call.result", "ai.toolCall.result", "ai.toolCall.output", "tool_response"],
  ...["gcp.vertex.agent.tool_response", ...ANY_OUTPUT],
];
/** BeeAI records each event of one call as a span, such as `tool.search.wikipedia.start-12`. */
export const TOOL_EVENT: RegExp =
  /^tool\.(?:\w+\.)*(\w+)\.(start|success|error|retry|finish)(?:-\d+)?$/;
const MAX_CHOICES = 8;
const KINDS: [Step["kind"], RegExp][] = [
  ["tool", /^(tool|function|execute_tool|ai\.toolCall)$/i],
  ["retriever", /^retriev(er|al)$/i],
  [
    "model",
    new RegExp(
      "^(llm|generation|response|chat(_model)?|(text_)?completion|" +
        "generate_content|ai\\.\\w+\\.do(Generate|Stream))$",
      "i",
    ),
  ],
];

const find = (values: unknown[]): unknown =>
  values.map((one) => decode(one)).find((one) => !isBlank(one));
const getAll = ({ attributes }: Pick<Span, "attributes">, names: string[]): unknown[] =>
  names.map((name) => getAttribute(attributes, name));
const getText = ({ attributes }: Span, names: string[]): string | undefined =>
  names.map((name) => asString(getAttribute(attributes, name))).find(Boolean);

/** OpenInference wraps each message, part and call in a key of its own. */
function unwrapOpenInference(value: unknown): unknown {
  const { message } = asRecord(value);
  if (!isRecord(message)) return value;
  const { contents, tool_calls: calls, function_call_name: name, ...rest } = message;
  const unwrap = (list: unknown, key: string): unknown[] =>
    [list ?? []].flat().map((one) => asRecord(one)[key] ?? one);
  return {
    ...rest,
    content: rest.content ?? unwrap(contents, "message_content"),
    tool_calls: unwrap(calls, "tool_call"),
    ...(name !== undefined && {
      function_call: { name, arguments: rest.function_call_arguments_json },
    }),
  };
}

/** Earlier GenAI conventions record each message as an event. */
function listEventMessages(span: Span): { input: unknown[]; output: unknown[] } {
  const packed = [decode(span.attributes.events)].flat().filter(isRecord);
  const events = [
    ...span.events,
    ...packed.map((one) => ({ name: asString(one["event.name"]) ?? "", attributes: one })),
  ];
  const found = { input: [] as unknown[], output: [] as unknown[] };
  for (const { name, attributes } of events) {
    const body = asRecord(decode(attributes["gen_ai.event.content"]) ?? attributes);
    const role = /^gen_ai\.(system|user|assistant|tool)\.message$/.exec(name)?.[1];
    const reply = decode(body.message);
    if (role)
      found.input.push({
        role,
        ...(role === "tool" && { tool_call_id: body.id }),
        content: null,
        ...body,
      });
    else if (name === "gen_ai.choice")
      found.output.push(
        isRecord(reply) ? { role: "assistant", ...reply } : { content: body.message },
      );
    else {
      found.input.push(find(getAll({ attributes }, PROMPT)));
      found.output.push(find(getAll({ attributes }, REPLY)));
    }
  }
  return { input: found.input.filter(Boolean), output: found.output.filter(Boolean) };
}

/**
 * A span may hold several copies, and a limit on attributes may have cut one. The fullest counts.
 */
function readFullest(copies: unknown[], role: Role, where: string): Message[] {
  const countCalls = (messages: Message[]): number =>
    messages.flatMap(({ parts }) => parts).filter(({ type }) => type === "call").length;
  let best: Message[] = [];
  let refusal: unknown;
  for (const copy of copies) {
    try {
      const unwrapped = Array.isArray(copy) ? copy.map(unwrapOpenInference) : copy;
      const messages = readPayload(unwrapped, role, where);
      const hasText = best.some(({ parts }) =>
        parts.some((part) => part.type !== "text" || part.text),
      );
      if (!hasText || countCalls(messages) > countCalls(best)) best = messages;
    } catch (error) {
      refusal ??= error;
    }
  }
  if (refusal && countCalls(best) === 0 && (role === "assistant" || best.length === 0))
    throw refusal;
  return best;
}

/** So many replies to one request are the chunks of a stream. */
function joinChunks(output: Message[]): Message[] {
  const isChunk = ({ role, parts }: Message): boolean =>
    role === "assistant" && parts.every(({ type }) => type === "text");
  if (output.length <= MAX_CHOICES || !output.every(isChunk)) return output;
  return [{ role: "assistant", parts: output.flatMap(({ parts }) => parts), joint: "" }];
}

function readModel(span: Span, where: string): ModelStep {
  const events = listEventMessages(span);
  const [text, object, calls] = getAll(span, [
    "ai.response.text",
    "ai.response.object",
    "ai.response.toolCalls",
  ]);
  const vercel = (text ?? object ?? calls) && { content: text ?? object ?? "", tool_calls: calls };
  const inputs = [...getAll(span, PROMPT), events.input, span.input, ...getAll(span, ANY_INPUT)];
  const outputs = [
    ...getAll(span, REPLY),
    vercel,
    events.output,
    span.output,
    ...getAll(span, ANY_OUTPUT),
  ];
  const instructions = [find(getAll(span, ["gen_ai.system_instructions"])) ?? []].flat();
  const offered = [find(getAll(span, OFFERED)) ?? []].flat();
  const system = instructions.length > 0 ? { role: "system", parts: instructions } : [];
  return {
    kind: "model",
    input: [
      ...readPayload(system, "system", where),
      ...readFullest(inputs, "user", `${where}: input`),
    ],
    output: joinChunks(readFullest(outputs, "assistant", `${where}: output`)),
    tools: offered.map((tool) => decode(asRecord(asRecord(tool).tool).json_schema ?? tool)),
    model: getText(span, MODEL),
    endsInCall: /tool|function/i.test(String(find(getAll(span, FINISH)))),
  };
}

/** A decorator records a function's arguments as `{args, kwargs}`. */
function unwrapArguments(input: unknown): unknown {
  const { args, kwargs, inputs, input_str: text, type } = asRecord(input);
  if (type === "tool_call") return args;
  if (text !== undefined) return find([inputs, text]);
  if (isRecord(kwargs) && Object.keys(asRecord(input)).length === 1) return kwargs;
  if (!Array.isArray(args) || !isRecord(kwargs)) return input;
  if (args.length === 0) return kwargs;
  return args.length === 1 && isBlank(kwargs) && isRecord(args[0]) ? args[0] : input;
}

function findToolMessage(output: unknown): JsonObject | undefined {
  const outer = asRecord(asRecord(output).output ?? output);
  const message = unwrapLangChain(outer) ?? outer;
  return "tool_call_id" in message && "content" in message ? message : undefined;
}

function readTool(span: Span, where: string): Step | undefined {
  const event = TOOL_EVENT.exec(span.name);
  const name =
    getText(span, TOOL_NAME) ??
    event?.[1] ??
    span.name.replace(/^(execute_tool|running tool:) |\.tool$/, "");
  // Google's ADK sums up parallel calls in one more span.
  if (name.startsWith("(merged")) return undefined;
  if (name === "") refuse(`${where} is a tool's, and does not name the tool.`);
  const events = listEventMessages(span);
  const fromEvents = (list: unknown[]): unknown => asRecord(list[0]).content;
  const given = getAll(span, event ? ["tool.parameters", ...ARGUMENTS] : ARGUMENTS);
  const input = find([...given, span.input, fromEvents(events.input)]);
  const output = find([...getAll(span, RESULT), span.output, fromEvents(events.output)]);
  const message = findToolMessage(output);
  const { response, name: answered } = asRecord(output);
  const outcome = message
    ? readOutcome(message)
    : readOutput(answered === name ? (response ?? output) : output);
  const id = getText(span, CALL_ID) ?? asString(message?.tool_call_id);
  return {
    kind: "tool",
    call: {
      type: "call",
      id,
      name,
      input: unwrapArguments(input),
      outcome: { ...(output !== undefined && outcome), ...(span.error && { error: span.error }) },
    },
  };
}

function readRetriever(span: Span): Step {
  const names = ["retrieval.documents", "gen_ai.retrieval.documents", ...ANY_OUTPUT];
  const found = find([...getAll(span, names), span.output]);
  const documents = [asRecord(found).documents ?? found ?? []].flat().map((one): TraceDocument => {
    const document = asRecord(asRecord(one).document ?? asRecord(one).kwargs ?? one);
    const { title, source, url } = { ...asRecord(decode(document.metadata)), ...document };
    const content =
      document.content ?? document.page_content ?? document.pageContent ?? document.text ?? one;
    const id = asString(document.id ?? source);
    return {
      id,
      title: asString(title),
      url: asString(url),
      content: asString(content) ?? JSON.stringify(content),
    };
  });
  return { kind: "retriever", documents };
}

export const describeSpan = ({ name, id }: Span): string =>
  `span ${JSON.stringify(name.slice(0, 60))} (${id?.slice(0, 40)})`;

/** A span that is neither a model's, a tool's nor a retriever's means nothing here. */
export function readStep(span: Span): Step | undefined {
  const types = [span.type, ...getAll(span, TYPE)].map((type) => asString(decode(type)) ?? "");
  const kind = KINDS.find(([, pattern]) => types.some((type) => pattern.test(type)))?.[0];
  const where = describeSpan(span);
  const isUntyped = !types.some((type) =>
    /agent|chain|workflow|embed|rerank|guard|eval/i.test(type),
  );
  if (kind === "tool") return readTool(span, where);
  if (kind === "retriever") return readRetriever(span);
  if (kind === "model") return readModel(span, where);
  if (!isUntyped) return undefined;
  if (getText(span, TOOL_NAME.slice(0, -1))) return readTool(span, where);
  const isModel = getText(span, MODEL) ?? find(getAll(span, [...PROMPT, ...REPLY]));
  if (isModel) return readModel(span, where);
  return findToolMessage(decode(span.output))?.name === span.name
    ? readTool(span, where)
    : undefined;
}

/** What a whole run took and gave, for a trace in which no model's span has a message. */
export function readWhole(span: Span): ModelStep {
  return readModel(span, describeSpan(span));
}
