import type { InputError } from "@pickled/system";

/**
 * Who a message is from. Context that a client injected is `system`; a result that answers no call
 * is `tool`.
 */
export type Role = "system" | "user" | "assistant" | "tool";

export interface TraceMessage {
  role: Role;
  content: string;
  /** It shows a call that the trace lacks: the tool's name, or `true` if that is not known. */
  missing_call?: string | true;
}

export interface TraceToolCall {
  id?: string;
  name: string;
  /** An object, or the text that the model wrote where that is no JSON object. */
  arguments: unknown;
  result?: unknown;
  /** Set when the call failed. */
  error?: string;
  /** The call was turned away, and never ran. `error` is set too. */
  denied?: true;
  /** The name or id of the subagent that made the call. */
  subagent?: string;
  /** The command line, if the call ran one in a shell, whatever the agent names the tool. */
  command?: string;
  /** Calls with the same number came in one reply, so none of them follows another's result. */
  reply?: number;
  /** The index of the last message before this call, from 0; -1 if there was none. */
  after_message?: number;
}

export interface TraceDocument {
  id?: string;
  title?: string;
  url?: string;
  content: string;
  /**
   * The index of the last message before this document was retrieved, from 0; -1 if there was none.
   */
  after_message?: number;
}

/** A tool that the agent was offered. */
export interface TraceTool {
  name: string;
  description?: string;
  /** The JSON Schema of its arguments. */
  parameters?: Record<string, unknown>;
}

/** One recorded run of an agent. It is plain JSON, and `toTrace` reads it back unchanged. */
export interface Trace {
  messages: TraceMessage[];
  tool_calls: TraceToolCall[];
  retrieved_documents: TraceDocument[];
  /** Left out where the recording does not say which tools were offered. */
  tools?: TraceTool[];
  metadata: Record<string, unknown>;
}

/** The formats that a trace is read from. The list may grow. */
export type TraceFormat =
  | "pickled"
  | "pickled-receipt"
  | "claude-code"
  | "codex-rollout"
  | "codex-exec"
  | "gemini-stream"
  | "gemini-session"
  | "opencode"
  | "mini-swe-agent"
  | "atif"
  | "opentelemetry"
  | "langfuse"
  | "langsmith"
  | "openai-agents-spans"
  | "openai-agents"
  | "langchain"
  | "vercel-ai"
  | "gemini-messages"
  | "anthropic-messages"
  | "openai-chat";

/** A trace, and the format that it was read from. */
export interface ParsedTrace {
  trace: Trace;
  format: TraceFormat;
}

/** One run that `readTraces` found, or why a file or a run was refused. */
export type TraceEntry = {
  /** The file's path, followed in a file of many runs by `:LINE`, `[INDEX]` or `#ID`. */
  label: string;
  file: string;
} & (
  | (ParsedTrace & {
      /** The file's own text if the file is exactly this run, and else the trace as JSON. */
      text(): string;
    })
  | { refused: InputError }
);
