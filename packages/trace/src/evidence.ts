import { TOOL_ERROR, TraceBuilder } from "./builder.ts";
import type { Trace, TraceDocument } from "./types.ts";

/** What Pickled keeps of a trial, whichever kind of agent ran it. */
export interface TrialEvidence {
  prompt: { system?: string; user: string };
  /** The source that the prompt held. */
  documents?: TraceDocument[];
  toolCalls: { name: string; status: string; arguments?: unknown; result?: string }[];
  /** The agent may have made calls that `toolCalls` lacks. */
  callsMissing?: boolean;
  answer: string;
}

export function toTraceFromEvidence(evidence: TrialEvidence): Trace {
  const { prompt, documents = [], toolCalls, answer } = evidence;
  const builder = new TraceBuilder();
  builder.say("system", prompt.system ?? "");
  builder.say("user", prompt.user);
  for (const document of documents) builder.retrieve(document);
  for (const { name, status, arguments: input, result } of toolCalls) {
    builder.call(undefined, name, input, {
      ...(result !== undefined && { result }),
      ...(status === "failed" && { error: TOOL_ERROR }),
    });
  }
  builder.say("assistant", answer);
  const trace = builder.finish();
  const last = trace.messages.at(-1);
  if (evidence.callsMissing && last) last.missing_call = true;
  return trace;
}
