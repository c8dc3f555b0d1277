import { TraceBuilder } from "../builder.ts";
import { declareTools, readResult, readText } from "../content.ts";
import { asRecord, asString, expectName, type JsonObject, listRecords, refuse } from "../json.ts";
import type { Format, Recording } from "../recording.ts";
import type { Role, Trace } from "../types.ts";

const ROLES = new Map<unknown, Role>([
  ["system", "system"],
  ["user", "user"],
  ["agent", "assistant"],
]);

function readStep(builder: TraceBuilder, step: JsonObject, where: string): void {
  const role = ROLES.get(step.source) ?? refuse(`${where}.source must be system, user or agent.`);
  builder.startReply();
  builder.say(role, readText(step.message, `${where}.message`));
  const calls = listRecords(step.tool_calls, `${where}.tool_calls`).map(([call, at]) =>
    builder.call(
      asString(call.tool_call_id),
      expectName(call.function_name, `${at}.function_name`),
      call.arguments,
    ),
  );
  const results = listRecords(asRecord(step.observation).results, `${where}.observation.results`);
  for (const [index, [result]] of results.entries()) {
    // A result need not name its call. One result for a whole batch of calls goes to the last.
    const likelyCall = results.length === calls.length ? calls[index] : calls.at(-1);
    builder.answer(asString(result.source_call_id) ?? likelyCall?.id, {
      result: readResult(result.content),
    });
  }
}

function read({ root: value }: Recording): Trace {
  const major = Number(/^ATIF-v(\d+)/.exec(asString(value.schema_version) ?? "")?.[1] ?? 1);
  if (major > 1)
    refuse(`it is ATIF version ${major}, and this Pickled reads version 1. Update Pickled.`);
  const builder = new TraceBuilder();
  const agent = asRecord(value.agent);
  builder.note({ session_id: value.session_id, agent: agent.name, model: agent.model_name });
  declareTools(builder, agent.tool_definitions, "agent.tool_definitions");
  for (const [step, where] of listRecords(value.steps, "steps")) readStep(builder, step, where);
  return builder.trace;
}

/** A trajectory in the Agent Trajectory Interchange Format. */
export const atif: Format = {
  title: "ATIF",
  matches: ({ root }) => asString(root.schema_version)?.startsWith("ATIF") === true,
  read,
};
