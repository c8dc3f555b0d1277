import { checkDepth, isRecord, MAX_TRACE_DEPTH, tryJson } from "./json.ts";
import type { Role, Trace, TraceDocument, TraceToolCall } from "./types.ts";

export type Outcome = Pick<TraceToolCall, "result" | "error" | "denied">;

/** APIs carry arguments as JSON text. Text that is no JSON object is kept, for `arguments-parse` to report. */
export function readArguments(value: unknown): unknown {
  if (typeof value !== "string") return value ?? {};
  if (value.trim() === "") return {};
  const parsed = tryJson(value);
  if (!isRecord(parsed)) return value;
  // The trace, its list of calls and the call are three levels already.
  checkDepth(parsed, MAX_TRACE_DEPTH - 3);
  return parsed;
}

/** Collects a recording's events, in order, into a trace. */
export class TraceBuilder {
  readonly trace: Trace = { messages: [], tool_calls: [], retrieved_documents: [], metadata: {} };
  /** Calls with no result yet, by id. Ids repeat, so each holds the calls of the newest reply that used it. */
  private readonly waiting = new Map<
    string,
    { reply: number; calls: TraceToolCall[]; answered: number }
  >();
  private reply = 0;
  private replyId: string | undefined;
  /** The message that more text of the current reply is added to. */
  private openMessage: number | undefined;

  get lastMessage(): number {
    return this.trace.messages.length - 1;
  }

  /** Starts a reply of the model's, unless `id` says that the current one goes on. */
  startReply(id?: string): void {
    if (id !== undefined && id === this.replyId) return;
    this.reply += 1;
    this.replyId = id;
    this.openMessage = undefined;
  }

  say(role: Role, content: string): void {
    if (content.trim() === "") return;
    const open =
      role === "assistant" && this.openMessage === this.lastMessage
        ? this.trace.messages.at(-1)
        : undefined;
    if (open) open.content += `\n\n${content}`;
    else this.trace.messages.push({ role, content });
    this.openMessage = role === "assistant" ? this.lastMessage : undefined;
  }

  call(id: string | undefined, name: string, input: unknown): TraceToolCall {
    const call = {
      ...(id !== undefined && { id }),
      name,
      arguments: readArguments(input),
      after_message: this.lastMessage,
    };
    this.trace.tool_calls.push(call);
    const queue = this.waiting.get(id ?? "");
    if (queue?.reply === this.reply) queue.calls.push(call);
    else this.waiting.set(id ?? "", { reply: this.reply, calls: [call], answered: 0 });
    return call;
  }

  /** A result that answers no call is kept as a `tool` message, since the model saw it. */
  answer(id: string | undefined, outcome: Outcome): void {
    this.openMessage = undefined;
    const queue = this.waiting.get(id ?? "");
    const call = queue?.calls[queue.answered];
    if (queue && call) {
      queue.answered += 1;
      Object.assign(call, outcome);
    } else {
      this.say(
        "tool",
        typeof outcome.result === "string"
          ? outcome.result
          : JSON.stringify(outcome.result ?? outcome),
      );
    }
  }

  retrieve({ id, title, url, content }: TraceDocument): void {
    this.trace.retrieved_documents.push({
      ...(id && { id }),
      ...(title && { title }),
      ...(url && { url }),
      content,
      after_message: this.lastMessage,
    });
  }

  /** Keeps the first value seen for each key. */
  note(metadata: Record<string, unknown>): void {
    for (const [key, value] of Object.entries(metadata)) {
      if (typeof value === "string") this.trace.metadata[key] ??= value;
    }
  }
}
