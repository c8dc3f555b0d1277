import type { Trace } from "../types.ts";
import { readLastReply, type StreamSummary, sumTokens, type TokenCounts } from "./summary.ts";

type Counts<Key extends string> = Partial<Record<Key, number>>;
type Usage = Counts<`${"input" | "output" | `cache_${"read" | "creation"}_input`}_tokens`>;
type ModelUsage = Counts<`${"input" | "output" | `cache${"Read" | "Creation"}Input`}Tokens`>;

/** The fields that are read, from all types of event. */
interface ClaudeEvent {
  type?: string;
  subtype?: string;
  mcp_servers?: { name: string; status: string }[];
  skills?: string[];
  message?: { id?: string; model?: string; usage?: Usage };
  error_status?: number | null;
  retry_delay_ms?: number;
  is_error?: boolean;
  result?: string;
  errors?: string[];
  num_turns?: number;
  stop_reason?: string;
  api_error_status?: number | null;
  total_cost_usd?: number;
  usage?: Usage;
  modelUsage?: Record<string, ModelUsage>;
}

const isFromModel = ({ type, message }: ClaudeEvent): boolean =>
  type === "assistant" && message?.model !== "<synthetic>";

function readUsage(usage: Usage | undefined): Partial<TokenCounts>[] {
  if (usage?.input_tokens === undefined) return [];
  const { cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite } = usage;
  return [{ input: usage.input_tokens, cacheRead, cacheWrite, output: usage.output_tokens }];
}

function readSpending(events: ClaudeEvent[], result?: ClaudeEvent): StreamSummary["spending"] {
  const models = Object.entries(result?.modelUsage ?? {});
  // One reply is spread over an event for each block, and all of them repeat its usage.
  const replies = new Map(events.filter(isFromModel).map(({ message: m }) => [m?.id, m?.usage]));
  const counts = models.map(([, usage]) => ({
    input: usage.inputTokens,
    cacheRead: usage.cacheReadInputTokens,
    cacheWrite: usage.cacheCreationInputTokens,
    output: usage.outputTokens,
  }));
  const fallback = (result ? [result.usage] : [...replies.values()]).flatMap(readUsage);
  const tokens = sumTokens(counts.length > 0 ? counts : fallback);
  if (replies.size === 0 && !tokens?.input && !tokens?.output) return undefined;
  const mayBeGuess = models.some(([model]) => !model.includes("claude"));
  return { tokens, costUsd: result?.total_cost_usd || undefined, mayBeGuess };
}

function readStopReason(result: ClaudeEvent | undefined): StreamSummary["stopReason"] {
  if (result?.subtype === "error_max_turns") return "max-turns";
  if (result?.stop_reason === "refusal") return "refusal";
  if (result?.is_error && /output token maximum/.test(result.result ?? "")) return "max-tokens";
  // It checks its budget after the last reply too, though that reply is whole and paid for.
  if (result?.subtype === "error_max_budget_usd" && result.stop_reason === "end_turn")
    return "completed";
  // With no turn, the prompt never reached the model.
  const isDone = result?.subtype === "success" && !result.is_error && result.num_turns !== 0;
  return isDone ? "completed" : undefined;
}

function readFailedCall(events: ClaudeEvent[], result?: ClaudeEvent): StreamSummary["failedCall"] {
  const last = events.findLast((event) => event.subtype === "api_retry" || isFromModel(event));
  const retry = last?.subtype === "api_retry" ? last : undefined;
  const detail = result?.result ?? "";
  const status = result ? result.api_error_status : retry?.error_status;
  // Its own first delays are shorter than this, so a longer one is what the provider asked for.
  const retryAfterMs = Number(retry?.retry_delay_ms) >= 1500 ? retry?.retry_delay_ms : undefined;
  if (status) return { status, detail: result?.result, retryAfterMs };
  if (/not logged in|run \/login/i.test(detail)) return { status: 401, detail };
  if (/prompt is too long/i.test(detail)) return { status: 400, detail };
  const isCut = /connection lost|malformed response|unable to connect/i.test(detail);
  return retry || (result?.is_error && isCut) ? { detail: result?.result } : undefined;
}

/** Sums up `--output-format stream-json`, in which several failures look like a success. */
export function summarizeClaudeCode(events: ClaudeEvent[], trace: Trace): StreamSummary {
  const result = events.findLast(({ type }) => type === "result");
  const init = events.find(({ subtype }) => subtype === "init");
  // `result` holds only the last part of a reply that was cut off and continued.
  const answer = readLastReply(trace);
  return {
    answer: answer || (result?.is_error ? "" : (result?.result ?? "")),
    stopReason: readStopReason(result),
    spending: readSpending(events, result),
    failedCall: readFailedCall(events, result),
    complaint: result?.result ?? result?.errors?.join("\n"),
    deadServer: init?.mcp_servers?.find(({ status }) => status !== "connected")?.name,
    switchedModel: events.some(({ subtype }) => subtype === "model_fallback"),
    skills: init?.skills,
  };
}
