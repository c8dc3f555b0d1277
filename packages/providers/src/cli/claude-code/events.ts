import type { Usage } from "@anthropic-ai/sdk/resources/messages";
import type { AgentSpec } from "@pickled/config";
import type { StopReason, ToolCall } from "@pickled/scoring";
import { AgentError } from "../../agent-error.ts";
import { anthropicTokens } from "../../api/tokens.ts";
import type { FailedCall } from "../../limits/call-failure.ts";
import { addTokens, type Spending } from "../../meter.ts";
import type { Tokens } from "../../types.ts";
import { readEvents, type Session, type Transcript } from "../cli-provider.ts";
import { pathInWorkspace } from "./permissions.ts";
import { type Block, readToolCalls } from "./tool-calls.ts";

type ModelUsage = Partial<
  Record<`${"input" | "output" | "cacheReadInput" | "cacheCreationInput"}Tokens`, number>
>;

/** The fields that are read, from all types of event. */
interface ClaudeEvent {
  type?: string;
  subtype?: string;
  mcp_servers?: { name: string; status: string }[];
  message?: { id?: string; model?: string; content?: Block[] | string; usage?: Partial<Usage> };
  refused_message_id?: string;
  error_status?: number | null;
  retry_delay_ms?: number;
  is_error?: boolean;
  result?: string;
  errors?: string[];
  num_turns?: number;
  stop_reason?: string;
  api_error_status?: number | null;
  total_cost_usd?: number;
  usage?: Partial<Usage>;
  modelUsage?: Record<string, ModelUsage>;
  permission_denials?: { tool_name: string; tool_use_id: string; tool_input?: unknown }[];
}

const WRITING_TOOLS = ["Write", "Edit", "NotebookEdit"];

const blocksOf = ({ message }: ClaudeEvent): Block[] =>
  Array.isArray(message?.content) ? message.content : [];

/** Claude Code also words its own errors as messages from the assistant. */
const isFromModel = ({ type, message }: ClaudeEvent): boolean =>
  type === "assistant" && message?.model !== "<synthetic>";

/**
 * Where a reply was cut off Claude Code asks for the rest, and `result` holds only that last part. After a refusal it
 * asks for another answer, so the refused words are no part of it.
 */
function readAnswer(events: ClaudeEvent[], result: ClaudeEvent | undefined): string {
  const lastTool = events.findLastIndex((event) =>
    blocksOf(event).some(({ type }) => type === "tool_result"),
  );
  const lastRefusal = events.findLastIndex((event) => event.refused_message_id !== undefined);
  const texts = events
    .slice(Math.max(lastTool, lastRefusal) + 1)
    .filter(isFromModel)
    .flatMap(blocksOf)
    .flatMap(({ type, text }) => (type === "text" && text ? [text] : []));
  return texts.join("\n") || (result?.is_error ? "" : (result?.result ?? ""));
}

function readSpending(
  agent: AgentSpec,
  events: ClaudeEvent[],
  result?: ClaudeEvent,
): Spending | undefined {
  const models = Object.entries(result?.modelUsage ?? {});
  // One reply is spread over an event for each block, and all of them repeat its usage.
  const replies = new Map(
    events.filter(isFromModel).map(({ message }) => [message?.id, anthropicTokens(message?.usage)]),
  );
  const counts = models.map(([, usage]) => ({
    input: usage.inputTokens ?? 0,
    cacheRead: usage.cacheReadInputTokens ?? 0,
    cacheWrite: usage.cacheCreationInputTokens ?? 0,
    output: usage.outputTokens ?? 0,
  }));
  const fallback = result ? [anthropicTokens(result.usage)] : [...replies.values()];
  const known = (counts.length > 0 ? counts : fallback).filter((one) => one !== undefined);
  const tokens = known.reduce<Tokens | undefined>(addTokens, undefined);
  if (replies.size === 0 && !tokens?.input && !tokens?.output) return undefined;
  // Claude Code makes up a figure for a model that it does not know.
  const mayBeGuess = models.some(([model]) => !model.includes("claude"));
  return { tokens, costUsd: (!agent.price && result?.total_cost_usd) || undefined, mayBeGuess };
}

function readStopReason(result: ClaudeEvent | undefined): StopReason | undefined {
  if (result?.subtype === "error_max_turns") return "max-turns";
  if (result?.stop_reason === "refusal") return "refusal";
  if (result?.is_error && /output token maximum/.test(result.result ?? "")) return "max-tokens";
  // With no turn, the prompt never reached the model.
  return result?.subtype === "success" && !result.is_error && result.num_turns !== 0
    ? "completed"
    : undefined;
}

function readFailedCall(
  events: ClaudeEvent[],
  result: ClaudeEvent | undefined,
): FailedCall | undefined {
  const last = events.findLast((event) => event.subtype === "api_retry" || isFromModel(event));
  const retry = last?.subtype === "api_retry" ? last : undefined;
  const detail = result?.result;
  const status = result ? result.api_error_status : retry?.error_status;
  // Its own first delays are shorter than this, so a longer one is what the provider asked for.
  const asked = Number(retry?.retry_delay_ms) >= 1500 ? retry?.retry_delay_ms : undefined;
  if (status) return { status, detail, retryAfterMs: asked };
  if (/not logged in|run \/login/i.test(detail ?? "")) return { status: 401, detail };
  if (/prompt is too long/i.test(detail ?? "")) return { status: 400, detail };
  const isCut = /connection lost|malformed response|unable to connect/i.test(
    result?.is_error ? (detail ?? "") : "",
  );
  return retry || isCut ? { detail } : undefined;
}

function findFault(agent: AgentSpec, events: ClaudeEvent[]): AgentError | undefined {
  const dead = events
    .flatMap((event) => event.mcp_servers ?? [])
    .find(({ status }) => status !== "connected");
  if (dead) {
    const message = `Agent "${agent.id}" could not connect to the MCP server "${dead.name}". Check that no proxy or managed setting blocks it.`;
    return new AgentError({ code: "mcp-unavailable", message });
  }
  if (!events.some(({ subtype }) => subtype === "model_fallback")) return undefined;
  const message = `Claude Code switched agent "${agent.id}" to another model. Give the agent a full model id that its account may use.`;
  return new AgentError({ code: "model-switched", message });
}

/** Reads `--output-format stream-json`, in which several failures look like a success. */
export function readClaudeEvents(agent: AgentSpec, stdout: string, session: Session): Transcript {
  const events = readEvents<ClaudeEvent>(stdout);
  const result = events.findLast(({ type }) => type === "result");
  const denials = result?.permission_denials ?? [];
  const toolCalls: ToolCall[] = readToolCalls(
    events.flatMap(blocksOf),
    denials.map(({ tool_use_id: id }) => id),
  );
  const deniedWrites = denials
    .filter(({ tool_name: name }) => session.trial.workspace && WRITING_TOOLS.includes(name))
    .flatMap(({ tool_input: input }) => pathInWorkspace(session.cwd, input) ?? []);
  return {
    answer: readAnswer(events, result),
    toolCalls,
    model: events.findLast(isFromModel)?.message?.model,
    ...(deniedWrites.length > 0 && { deniedWrites }),
    stopReason: readStopReason(result),
    spending: readSpending(agent, events, result),
    failedCall: readFailedCall(events, result),
    fault: findFault(agent, events),
    complaint: result?.result ?? result?.errors?.join("\n"),
  };
}
