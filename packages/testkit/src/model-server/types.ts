import type { IncomingHttpHeaders } from "node:http";

// biome-ignore lint/suspicious/noExplicitAny: tests reach into bodies of several protocols
export type Json = any;

/** `search` is the stand-alone web search that Codex posts to `/alpha/search`. */
export type Protocol = "anthropic" | "responses" | "chat" | "gemini" | "search";

export interface ToolResult {
  id: string;
  text: string;
  /** Only Anthropic's protocol has this flag. */
  isError: boolean;
}

/** One request, seen the same way whatever its protocol. */
export interface ModelRequest {
  /** Counts from 0, in order of arrival. */
  index: number;
  /** By `Date.now()`. */
  receivedAt: number;
  protocol: Protocol;
  path: string;
  headers: IncomingHttpHeaders;
  /** From `x-api-key`, `x-goog-api-key` or the bearer token. */
  key: string | undefined;
  raw: string;
  body: Json;
  model: string;
  /**
   * All that the model would read, but for tool declarations: system prompt, messages and tool
   * results.
   */
  readonly text: string;
  /**
   * The names of the tools on offer. A hosted tool goes by its name or type, a namespaced one by
   * `namespace.name`.
   */
  readonly tools: string[];
  readonly toolResults: ToolResult[];
}

export interface ScriptedCall {
  name: string;
  /** A string is sent as it is, so that it can be broken JSON. */
  arguments?: Json;
  /** Makes it a Responses `custom_tool_call` with this free text. */
  input?: string;
  namespace?: string;
  id?: string;
}

/**
 * One use of a web tool that the provider runs itself: a search with `query`, or a fetch with
 * `url`.
 */
export interface ScriptedWebUse {
  query?: string;
  url?: string;
  /** The page's text, or the title of the one search result. */
  result?: string;
  /** An error code, such as `too_many_requests` or `url_not_accessible`. */
  error?: string;
}

export interface Usage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

export interface ReplyParts {
  text?: string;
  toolCalls?: ScriptedCall[];
  web?: ScriptedWebUse[];
  stop?: "max-tokens" | "refusal" | "pause";
  /** Counts that are left out are worked out at four characters a token. */
  usage?: Partial<Usage>;
  error?: { status: number; message?: string; code?: string; headers?: Record<string, string> };
  /** A 200 with exactly this body. */
  raw?: { body: string; contentType?: string };
  /** Ends the response before its last event, or half way through its JSON. */
  cutShort?: boolean;
  delayMs?: number;
}

/** A string is a reply with that text. */
export type Reply = string | ReplyParts;

/** A reply in one protocol: its plain form, and its stream. */
export interface Rendered {
  body: Json;
  events(): Json[];
}

export type Render = (request: ModelRequest, reply: ReplyParts, usage: Usage) => Rendered;

export function argumentsText({ arguments: value = {} }: ScriptedCall): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
