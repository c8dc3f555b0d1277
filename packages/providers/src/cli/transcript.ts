import type { AgentSpec } from "@pickled/config";
import type { ToolCall } from "@pickled/scoring";
import type { TraceToolCall } from "@pickled/trace";
import { readStream, type StreamFormat, type StreamSummary } from "@pickled/trace/internal";
import { AgentError } from "../agent-error.ts";
import type { FailedCall } from "../limits/call-failure.ts";
import { joinBlocks } from "../mcp/tool-server.ts";
import type { Outcome } from "../provider.ts";
import type { AgentRequest } from "../types.ts";

type Kind = Exclude<ToolCall["kind"], "other">;

/** What an agent CLI prints, and what its tools are named. */
export interface Stream {
  format: StreamFormat;
  kinds: Record<Kind, RegExp>;
  /** The tools of which it does not say whether they worked. */
  hidesOutcome?: RegExp;
  /** Its model sees only the ends of an MCP result over `maxBytes`, whatever its stream holds. */
  shownResult?: { maxBytes: number; head: number; tail: number };
  /** The path in the workspace that this call was not allowed to write. */
  findDeniedWrite?(workspace: string, call: TraceToolCall): string | undefined;
}

/** What a CLI's output says, which may stop short. */
export interface Transcript
  extends Omit<Outcome, "stopReason">,
    Pick<StreamSummary, "stopReason" | "spending" | "complaint" | "skills"> {
  failedCall?: FailedCall;
  fault?: AgentError;
}

function describeResult(result: unknown): string | undefined {
  if (Array.isArray(result)) return joinBlocks(result);
  return typeof result === "string" ? result : JSON.stringify(result);
}

/** A call that did not run is of kind `other`. */
function toToolCall(call: TraceToolCall, { kinds, hidesOutcome, shownResult }: Stream): ToolCall {
  const { name, error } = call;
  const hasRun = !call.denied && (call.result ?? error) !== undefined;
  const named = (Object.keys(kinds) as Kind[]).find((kind) => kinds[kind].test(name));
  const kind = (hasRun && named) || "other";
  const head = { name, kind, arguments: call.arguments } as const;
  if (hidesOutcome?.test(name)) return { ...head, status: "unknown", resultIsPartial: true };
  const result = describeResult(call.result);
  if (!hasRun || error)
    return { ...head, status: "failed", result: kind === "web" ? error : result || error };
  const size = kind === "mcp" ? Buffer.byteLength(JSON.stringify(result ?? "")) : 0;
  if (result && shownResult && size > shownResult.maxBytes) {
    const bytes = Buffer.from(result);
    const ends = [
      bytes.subarray(0, shownResult.head),
      bytes.subarray(bytes.length - shownResult.tail),
    ];
    return { ...head, status: "ok", result: ends.join("\n…\n"), resultIsPartial: true };
  }
  // A second model reads the pages, and the result is only what it says of them.
  return { ...head, status: "ok", result, ...(kind === "web" && { resultIsPartial: true }) };
}

function findFault({ id }: AgentSpec, summary: StreamSummary): AgentError | undefined {
  if (summary.deadServer !== undefined) {
    const message =
      `Agent "${id}" could not connect to the MCP server "${summary.deadServer}". ` +
      "Check that no proxy or managed setting blocks it.";
    return new AgentError({ code: "mcp-unavailable", message });
  }
  if (!summary.switchedModel) return undefined;
  const message =
    `The CLI of agent "${id}" switched to another model. ` +
    "Give the agent a full model id that its account may use.";
  return new AgentError({ code: "model-switched", message });
}

export function readTranscript(
  stream: Stream,
  stdout: string,
  agent: AgentSpec,
  { workspace }: AgentRequest,
): Transcript {
  const summary = readStream(stream.format, stdout);
  const { trace, answer, stopReason, spending, failedCall, complaint } = summary;
  const deniedWrites = trace.tool_calls.flatMap(
    (call) => (workspace && stream.findDeniedWrite?.(workspace.cwd, call)) ?? [],
  );
  return {
    answer,
    toolCalls: trace.tool_calls.map((call) => toToolCall(call, stream)),
    model: trace.metadata.model as string | undefined,
    ...(deniedWrites.length > 0 && { deniedWrites }),
    stopReason,
    spending: spending && agent.price ? { tokens: spending.tokens } : spending,
    failedCall,
    fault: findFault(agent, summary),
    complaint,
    skills: summary.skills,
  };
}
