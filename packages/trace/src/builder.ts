import { checkDepth, isRecord, MAX_TRACE_DEPTH, tryJson } from "./json.ts";
import { readCommand } from "./shell.ts";
import type { Role, Trace, TraceDocument, TraceToolCall } from "./types.ts";

export type Outcome = Pick<TraceToolCall, "result" | "error" | "denied">;

export const TOOL_ERROR = "the tool reported an error";

/** A subagent's prompt is not the user's, and its words are not the reply. */
const SUBAGENT_ROLES: Partial<Record<Role, Role>> = { user: "system", assistant: "tool" };

/** APIs carry arguments as JSON text. Other text is kept, for `arguments-parse` to report. */
export function readArguments(value: unknown): unknown {
  if (typeof value !== "string") return value ?? {};
  if (value.trim() === "") return {};
  const parsed = tryJson(value);
  if (!isRecord(parsed)) return value;
  // The trace, its list of calls and the call are three levels already.
  checkDepth(parsed, MAX_TRACE_DEPTH - 3);
  return parsed;
}

export function failWithExitCode(code: unknown): Outcome {
  return typeof code === "number" && code !== 0 ? { error: `exit code ${code}` } : {};
}

/** Collects a recording's events, in order, into a trace. */
export class TraceBuilder {
  readonly trace: Trace = { messages: [], tool_calls: [], retrieved_documents: [], metadata: {} };
  /** Calls by id, by name, and all together. Ids repeat, so each holds only the newest reply's. */
  private readonly queues = new Map<
    string,
    { reply: number; calls: TraceToolCall[]; at: number }
  >();
  private readonly answered = new Set<TraceToolCall>();
  private readonly ids = new Set<string | undefined>();
  private readonly replyKeys = new Map<TraceToolCall, unknown>();
  private reply = 0;
  private results = 0;
  private replyId: string | undefined;
  /** The message that more text of the current reply is added to. */
  private openMessage: number | undefined;
  private subagent: string | undefined;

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

  /** What `read` records is this subagent's. */
  within(subagent: string | undefined, read: () => void): void {
    const outer = this.subagent;
    this.subagent = subagent ?? outer;
    read();
    this.subagent = outer;
  }

  say(speaker: Role, content: string): void {
    if (content.trim() === "") return;
    const role = (this.subagent !== undefined && SUBAGENT_ROLES[speaker]) || speaker;
    const isOpen = role === "assistant" && this.openMessage === this.lastMessage;
    const open = isOpen ? this.trace.messages.at(-1) : undefined;
    if (open) open.content += `\n\n${content}`;
    else this.trace.messages.push({ role, content });
    this.openMessage = role === "assistant" ? this.lastMessage : undefined;
  }

  call(id: string | undefined, name: string, input: unknown, outcome?: Outcome): TraceToolCall {
    const call: TraceToolCall = {
      ...(id !== undefined && { id }),
      name: name.trim() === "" ? "(unnamed)" : name,
      arguments: readArguments(input),
      ...outcome,
      ...(this.subagent !== undefined && { subagent: this.subagent }),
      after_message: this.lastMessage,
    };
    this.trace.tool_calls.push(call);
    this.ids.add(id);
    for (const key of outcome ? [] : [`id ${id}`, `name ${name}`, "all"]) {
      const queue = this.queues.get(`${this.subagent} ${key}`);
      if (queue?.reply === this.reply) queue.calls.push(call);
      else this.queues.set(`${this.subagent} ${key}`, { reply: this.reply, calls: [call], at: 0 });
    }
    return call;
  }

  /**
   * Says which reply a call came in, where the recording shows it; the first word counts. By
   * default that is the current one, which a result ends unless an id says that it goes on.
   */
  joinReply(call: TraceToolCall, key?: unknown): void {
    if (!this.replyKeys.has(call))
      this.replyKeys.set(call, key ?? (this.replyId || `${this.reply} ${this.results}`));
  }

  private findWaiting(key: string): TraceToolCall | undefined {
    const queue = this.queues.get(`${this.subagent} ${key}`);
    while (queue && this.answered.has(queue.calls[queue.at] as TraceToolCall)) queue.at += 1;
    return queue?.calls[queue.at];
  }

  /** A result that answers no call is kept as a `tool` message, since the model saw it. */
  answer({ id, name }: { id?: string; name?: string }, outcome: Outcome): void {
    this.openMessage = undefined;
    this.results += 1;
    const call =
      (id === undefined ? undefined : this.findWaiting(`id ${id}`)) ??
      (name === undefined ? undefined : this.findWaiting(`name ${name}`)) ??
      this.findWaiting(id === undefined ? "all" : "id undefined");
    if (call) this.answered.add(Object.assign(call, outcome));
    else {
      const { result = outcome } = outcome;
      const content = typeof result === "string" ? result : JSON.stringify(result);
      // A second result of a call, or a remark of the environment's, shows no other call.
      const isMissing = id === undefined ? name !== undefined : !this.ids.has(id);
      if (isMissing)
        this.trace.messages.push({ role: "tool", content, missing_call: name || true });
      else this.say("tool", content);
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

  finish(): Trace {
    const firsts = new Map<unknown, [TraceToolCall, number]>();
    for (const [index, call] of this.trace.tool_calls.entries()) {
      const key = this.replyKeys.get(call);
      const first = firsts.get(key);
      if (first) call.reply = first[0].reply = first[1];
      else if (key !== undefined) firsts.set(key, [call, index]);
      const command = call.command ?? readCommand(call);
      if (command !== undefined) call.command = command;
    }
    return this.trace;
  }
}
