import { InputError, quantify } from "@pickled/system/internal";
import type { Harness, Trace } from "./types.ts";

/**
 * Throws an `InputError` with the code `trace-shape` that names all that the trace lacks for this
 * harness.
 */
export function checkRequiredShape({ harness, trace }: { harness: Harness; trace: Trace }): void {
  const required = harness.required_trace;
  const messages = trace.messages.filter(({ content }) => content.trim() !== "");
  const documents = trace.retrieved_documents;
  const lacks: string[] = [];
  if (messages.length < required.min_messages) {
    lacks.push(
      `at least ${quantify(required.min_messages, "message")} with text (it has ` +
        `${messages.length})`,
    );
  }
  for (const role of required.roles) {
    if (messages.some((message) => message.role === role)) continue;
    // A run can end at a call, and that call must still be graded.
    if (role === "assistant" && trace.tool_calls.length > 0 && !required.retrieved_documents)
      continue;
    lacks.push(`${role === "assistant" ? "an" : "a"} ${role} message with text (it has none)`);
  }
  if (required.tool_calls && trace.tool_calls.length === 0) lacks.push("tool_calls (it has none)");
  if (required.retrieved_documents && documents.every(({ content }) => content.trim() === "")) {
    lacks.push(`retrieved_documents (${documents.length === 0 ? "it has none" : "all are blank"})`);
  }
  if (lacks.length === 0) return;
  const message =
    `${harness.slug} needs a trace with ${lacks.join(", and ")}. ` +
    "Record the whole run, or choose another harness.";
  throw new InputError({ code: "trace-shape", message });
}
