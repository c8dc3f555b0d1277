import type { StopReason, ToolCall } from "@pickled/scoring";
import { openaiTokens } from "../../api/tokens.ts";
import type { FailedCall } from "../../limits/call-failure.ts";
import { resultText } from "../../mcp/tool-server.ts";
import { readEvents, type Transcript } from "../cli-provider.ts";

/** The fields that are read, from all types of item. */
interface Item {
  type?: string;
  status?: string;
  text?: string;
  command?: string;
  aggregated_output?: string;
  changes?: unknown;
  server?: string;
  tool?: string;
  arguments?: unknown;
  result?: { content?: unknown; structured_content?: unknown } | null;
  error?: { message?: string } | null;
  query?: string;
  action?: unknown;
}

interface CodexEvent {
  type?: string;
  item?: Item;
  message?: string;
  error?: { message?: string };
  usage?: Partial<
    Record<`${"input" | "output" | "cached_input" | "cache_write_input"}_tokens`, number>
  >;
}

function mcpCallOf(
  { server, tool = "", arguments: input, result, error }: Item,
  status: ToolCall["status"],
): ToolCall {
  const text =
    error?.message ??
    resultText({ content: result?.content, structuredContent: result?.structured_content });
  // These are Codex's own tools, and the relay serves no resources.
  const kind = /^(list_mcp_resource(s|_templates)|read_mcp_resource)$/.test(tool) ? "other" : "mcp";
  return { name: `mcp__${server}__${tool}`, kind, status, arguments: input, result: text };
}

function toolCallOf(item: Item): ToolCall[] {
  const status = item.status === "completed" ? "ok" : "failed";
  switch (item.type) {
    case "command_execution": {
      const kind = item.status === "declined" ? "other" : "shell";
      return [
        {
          name: "shell",
          kind,
          status,
          arguments: { command: item.command },
          result: item.aggregated_output,
        },
      ];
    }
    case "file_change":
      return [
        {
          name: "apply_patch",
          kind: status === "ok" ? "file" : "other",
          status,
          arguments: item.changes,
        },
      ];
    case "mcp_tool_call":
      return [mcpCallOf(item, status)];
    case "web_search": {
      // A search that failed gives the same event as one that worked.
      const input = item.action ?? { query: item.query };
      return [
        {
          name: "web_search",
          kind: "web",
          status: "unknown",
          arguments: input,
          resultIsPartial: true,
        },
      ];
    }
    default:
      return [];
  }
}

/** Codex gives only words for a failure. */
function failedCallOf(detail: string): FailedCall | undefined {
  const status = /\bstatus:? (\d{3})\b/.exec(detail)?.[1];
  if (status) return { status: Number(status), detail };
  if (/high demand|overloaded|at capacity/i.test(detail)) return { status: 500, detail };
  if (/usage limit|quota|rate limit/i.test(detail)) return { status: 429, detail };
  if (/(log|sign) in again|could not be refreshed/i.test(detail)) return { status: 401, detail };
  if (/invalid_request_error|context window/i.test(detail)) return { status: 400, detail };
  return /error sending request|connection|stream disconnected/i.test(detail)
    ? { detail }
    : undefined;
}

function readStopReason(ending: CodexEvent | undefined): StopReason | undefined {
  if (ending?.type === "turn.completed") return "completed";
  const reason = /Incomplete response returned, reason: (\w+)/.exec(
    ending?.error?.message ?? "",
  )?.[1];
  return reason === "max_output_tokens"
    ? "max-tokens"
    : reason === "content_filter"
      ? "refusal"
      : undefined;
}

/** Reads `exec --json`. An `error` event may be passing, so only the turn's own ending counts. */
export function readCodexEvents(stdout: string): Transcript {
  const events = readEvents<CodexEvent>(stdout);
  const items = events.flatMap(({ type, item }) =>
    type === "item.completed" && item && item.type !== "error" ? [item] : [],
  );
  const ending = events.findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
  const last = ending ?? events.at(-1);
  const complaint = last?.error?.message ?? last?.message;
  const usage = ending?.usage ?? {};
  const tokens = openaiTokens(
    usage.input_tokens || undefined,
    usage.output_tokens,
    usage.cached_input_tokens,
    usage.cache_write_input_tokens,
  );
  return {
    // A stream that was retried leaves its earlier message in the output.
    answer: items.findLast(({ type }) => type === "agent_message")?.text ?? "",
    toolCalls: items.flatMap(toolCallOf),
    stopReason: readStopReason(ending),
    spending: tokens || items.length > 0 ? { tokens } : undefined,
    failedCall: complaint === undefined ? undefined : failedCallOf(complaint),
    complaint,
  };
}
