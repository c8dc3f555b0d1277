import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as z from "zod";
import type { Answer } from "../answer.ts";
import { BUFFER_LIMIT, type Observation, type TraceBuffer } from "../buffer.ts";

const VERBATIM =
  "Give all content verbatim, exactly as it was sent or received: do not paraphrase, " +
  "summarize, shorten or correct it, as the checks compare exact words. " +
  `The buffer holds up to ${BUFFER_LIMIT}.`;

const id = z.union([z.string(), z.number()]).nullish();
const position = z
  .number()
  .int()
  .nullish()
  .describe("Leave it out: it is filled in from the order of recording");

const message = z.strictObject({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: z.string().describe("The whole message, verbatim"),
});

const toolCall = z.strictObject({
  id,
  name: z.string(),
  arguments: z.unknown().describe("The arguments as they were sent: an object, {} for none"),
  result: z.unknown().optional().describe("What the tool returned, verbatim"),
  error: z.unknown().optional().describe("The error's text, where the call failed"),
  after_message: position,
});

const retrievedDocument = z.strictObject({
  id,
  title: z.string().nullish(),
  url: z.string().nullish(),
  content: z.string().describe("The retrieved text, verbatim"),
  after_message: position,
});

const tool = z.strictObject({
  name: z.string(),
  description: z.string().optional(),
  parameters: z.looseObject({}).optional().describe("The JSON Schema of its arguments"),
});

const turn = z.strictObject({
  user: z.string().describe("The user's message, verbatim"),
  assistant: z.string().describe("The assistant's reply, verbatim"),
  tool_calls: z.array(toolCall).optional().describe("The calls made between the two, in order"),
  retrieved_documents: z.array(retrievedDocument).optional(),
  tools: z
    .array(z.union([tool, z.string()]))
    .optional()
    .describe("The tools that the assistant was offered"),
});

export function addObserveTools(server: McpServer, buffer: TraceBuffer, answer: Answer): void {
  const annotations = { destructiveHint: false, openWorldHint: false };
  const record = (observation: Observation): ReturnType<Answer> =>
    answer(() => {
      buffer.add(observation);
      return { buffered: buffer.counts };
    });

  server.registerTool(
    "pickled_observe_turn",
    {
      description: `Record one whole turn in the trace buffer, all or nothing. ${VERBATIM}`,
      inputSchema: turn,
      annotations,
    },
    ({ user, assistant, ...between }) =>
      record({
        before: { role: "user", content: user },
        ...between,
        after: { role: "assistant", content: assistant },
      }),
  );
  server.registerTool(
    "pickled_observe_message",
    {
      description: `Append one message to the trace buffer. ${VERBATIM}`,
      inputSchema: message,
      annotations,
    },
    (before) => record({ before }),
  );
  server.registerTool(
    "pickled_observe_tool_call",
    {
      description: `Append one tool call, with its result or error. ${VERBATIM}`,
      inputSchema: toolCall,
      annotations,
    },
    (call) => record({ tool_calls: [call] }),
  );
  server.registerTool(
    "pickled_observe_retrieved_document",
    {
      description: `Append one document that was retrieved. ${VERBATIM}`,
      inputSchema: retrievedDocument,
      annotations,
    },
    (document) => record({ retrieved_documents: [document] }),
  );
  server.registerTool(
    "pickled_set_metadata",
    {
      description: "Set one entry of the trace's metadata, such as the model's name.",
      inputSchema: z.strictObject({
        key: z.string().min(1),
        value: z.unknown().describe("Any JSON value"),
      }),
      annotations,
    },
    ({ key, value }) => record({ metadata: { [key]: value } }),
  );
  server.registerTool(
    "pickled_get_buffer",
    {
      description: `Show the trace recorded so far. The buffer's limit is ${BUFFER_LIMIT}.`,
      inputSchema: z.strictObject({}),
      annotations: { readOnlyHint: true },
    },
    () => answer(() => buffer.trace),
  );
  server.registerTool(
    "pickled_reset",
    { description: "Clear the trace buffer without grading it.", inputSchema: z.strictObject({}) },
    () =>
      answer(() => {
        buffer.clear();
        return { buffered: buffer.counts };
      }),
  );
}
