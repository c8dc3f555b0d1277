import type { AgentSpec } from "@pickled/config";
import type { ToolCall } from "@pickled/scoring";
import type { Trace, TraceToolCall } from "@pickled/trace";
import { readStream, type StreamFormat, type StreamSummary } from "@pickled/trace/internal";
import { AgentError } from "../agent-error.ts";
import type { FailedCall } from "../limits/call-failure.ts";
import { joinBlocks } from "../mcp/tool-server.ts";
import type { Outcome } from "../provider.ts";
import type { AgentRequest } from "../types.ts";

type Kind = Exclude<ToolCall["kind"], "other">;

export type Output = Record<"stdout" | "stderr", string>;

export type StreamRecord = StreamSummary & Pick<Outcome, "callsMissing"> & { trace: Trace };

/** What an agent CLI prints, and what its tools are named. */
export interface Stream {
  format: StreamFormat;
  kinds: Record<Kind, RegExp>;
  /** What it puts before the names of a server's tools, where that is not `mcp__SERVER__`. */
  mcpPrefix?(server: string): string;
  /** Adds what it leaves out of its stream, from its log or the files in its folder. */
  amend?(record: StreamRecord, output: Output, folder: string): void;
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

export function refuseServer(agentId: string, server: string): AgentError {
  const message =
    `Agent "${agentId}" could not connect to the MCP server "${server}". ` +
    "Check that no proxy or managed setting blocks it.";
  return new AgentError({ code: "mcp-unavailable", message });
}

function findFault({ id }: AgentSpec, summary: StreamSummary): AgentError | undefined {
  if (summary.deadServer !== undefined) return refuseServer(id, summary.deadServer);
  if (!summary.switchedModel) return undefined;
  const message =
    `The CLI of agent "${id}" switched to another model. ` +
    "Give the agent a full model id that its account may use.";
  return new AgentError({ code: "model-switched", message });
}

interface Run {
  trial: AgentRequest;
  folder: string;
  servers: Map<string, string>;
}

/** A server's tool has one name in receipts and checks, whichever agent called it. */
function renameMcpCalls(
  { tool_calls }: Trace,
  { mcpPrefix, kinds }: Stream,
  servers: Run["servers"],
): void {
  if (!mcpPrefix) return;
  const names = [...servers.keys()].sort((a, b) => b.length - a.length);
  for (const call of tool_calls) {
    const server = names.find((name) => call.name.startsWith(mcpPrefix(name)));
    if (server && !kinds.file.test(call.name))
      call.name = `mcp__${server}__${call.name.slice(mcpPrefix(server).length)}`;
  }
}

export function readTranscript(
  stream: Stream,
  output: Output,
  agent: AgentSpec,
  { trial: { workspace }, folder, servers }: Run,
): Transcript {
  const summary: StreamRecord = readStream(stream.format, output.stdout);
  stream.amend?.(summary, output, folder);
  renameMcpCalls(summary.trace, stream, servers);
  const { trace, answer, stopReason, spending, failedCall, complaint } = summary;
  const deniedWrites = trace.tool_calls.flatMap(
    (call) => (workspace && stream.findDeniedWrite?.(workspace.cwd, call)) ?? [],
  );
  return {
    answer,
    toolCalls: trace.tool_calls.map((call) => toToolCall(call, stream)),
    callsMissing: summary.callsMissing,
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
