import { type Outcome, readArguments, TraceBuilder } from "../builder.ts";
import { flatText, isRecord, listLeaves } from "../json.ts";
import { type Message, signCall } from "../messages/message.ts";
import type { CallPart, Part, ResultPart } from "../messages/parts.ts";
import { Queues } from "../queues.ts";
import type { Role, TraceToolCall } from "../types.ts";
import { isBlank } from "./payload.ts";

/** A part of a message, with its text joined. `key` is equal for every copy of it. */
export interface Entry {
  role: Role;
  part: Part;
  key: string;
}

const MAX_COMPARED = 20;

export function listEntries(messages: Message[]): Entry[] {
  return messages.flatMap(({ role, parts, joint }) => {
    const text = parts
      .flatMap((part) => (part.type === "text" && !part.role ? [part.text] : []))
      .join(joint);
    const others = parts.filter((part) => part.type !== "text" || part.role);
    const all: Part[] = text.trim() === "" ? others : [{ type: "text", text }, ...others];
    // A reply's text comes before its calls, and a user's after the results.
    if (role === "user" && all.length > others.length) all.push(all.shift() as Part);
    return all.map((part) => {
      if (part.type === "text")
        return { role: part.role ?? role, part, key: `text ${part.text.replace(/[\s"']+/g, "")}` };
      return {
        role,
        part,
        key: part.type === "call" ? `call ${signCall(part)}` : JSON.stringify(part),
      };
    });
  });
}

/** Whether a tool's span may be this call of the model's. Tracers reshape the arguments. */
function agrees(asked: unknown, ran: unknown): boolean {
  if (isBlank(ran)) return true;
  const values = listLeaves(asked).map(({ value }) => String(value));
  if (typeof ran !== "string") {
    const known = new Set(listLeaves(ran).map(({ value }) => String(value)));
    return values.every((value) => known.has(value));
  }
  return values
    .slice(0, MAX_COMPARED)
    .every((value) => ran.includes(value) || ran.includes(JSON.stringify(value).slice(1, -1)));
}

function settle(call: TraceToolCall, { result, ...failure }: Outcome = {}): void {
  if (result !== undefined && isBlank(call.result)) call.result = result;
  Object.assign(call, { ...failure, ...(call.error && { error: call.error }) });
}

/** Joins spans, each of which repeats the conversation so far, into one with each thing once. */
export class Conversation {
  readonly builder = new TraceBuilder();
  private readonly said = new Map<string, number>();
  /** The key of the last text, while it is the model's and nothing has followed it. */
  private openReply: string | undefined;
  /** Every call, under its id, under its name and arguments, and under its name. */
  private readonly calls = new Queues<TraceToolCall>();
  private readonly hasSpan = new Set<TraceToolCall>();
  /** Calls that only a tool's span has shown so far. */
  private readonly unasked = new Queues<TraceToolCall>();

  private addCall(part: CallPart): TraceToolCall {
    const call = this.builder.call(part.id, part.name, part.input, part.outcome ?? {});
    for (const key of [`id ${part.id} ${part.name}`, `call ${signCall(part)}`, `name ${part.name}`])
      this.calls.add(key, call);
    return call;
  }

  private addText({ role, part, key }: Entry): void {
    this.said.set(key, (this.said.get(key) ?? 0) + 1);
    this.builder.startReply();
    if (part.type === "text") this.builder.say(role, part.text);
    else if (part.type === "document") this.builder.retrieve(part.document);
    else if (part.type === "result") this.builder.say("tool", flatText(part.outcome.result));
    if (role !== "system") this.openReply = role === "assistant" ? key : undefined;
  }

  /** Takes what a model was sent. The nth copy of a thing in it is the nth that is known. */
  addHistory(entries: Entry[]): void {
    const counts = new Map<string, number>();
    const count = (key: string): number =>
      counts.set(key, (counts.get(key) ?? 0) + 1).get(key) as number;
    const waiting = new Queues<TraceToolCall>();
    const answered = new Set<TraceToolCall>();
    const findCall = ({ id, name }: ResultPart): TraceToolCall | undefined => {
      const isOpen = (call: TraceToolCall): boolean => !answered.has(call);
      const named = waiting.take(`id ${id}`, isOpen) ?? waiting.take(`name ${name}`, isOpen);
      // With a stored conversation, a request holds the result and not the call.
      const earlier = id === undefined ? undefined : this.calls.list(`id ${id}`).at(-1);
      return named ?? earlier ?? waiting.take("all", isOpen);
    };
    let reply = {};
    for (const [index, entry] of entries.entries()) {
      const { part, key } = entry;
      if (part.type !== "call" || part.outcome) reply = {};
      const nth = count(key);
      const answers = part.type === "result" ? findCall(part) : undefined;
      if (part.type === "call") {
        const byId = `id ${part.id} ${part.name}`;
        const call =
          (part.id === undefined ? undefined : this.calls.list(byId)[count(byId) - 1]) ??
          this.calls.list(key)[nth - 1] ??
          this.unasked.take(part.name, (one) => agrees(readArguments(part.input), one.arguments)) ??
          this.addCall(part);
        if (this.calls.list(key).length < nth) this.calls.add(key, call);
        if (isBlank(call.arguments)) call.arguments = readArguments(part.input);
        settle(call, part.outcome);
        if (!part.isHosted && !part.outcome) this.builder.joinReply(call, reply);
        for (const name of [`name ${part.name}`, "all", ...(part.id ? [`id ${part.id}`] : [])])
          waiting.add(name, call);
      } else if (answers && part.type === "result") {
        answered.add(answers);
        settle(answers, part.outcome);
      } else {
        // Where old messages are dropped, a second "yes" is told by the reply that it follows.
        const isNext =
          entry.role === "user" && part.type === "text" && index === entries.length - 1;
        const followsReply =
          isNext && this.openReply !== undefined && entries[index - 1]?.key === this.openReply;
        if (followsReply || nth > (this.said.get(key) ?? 0)) this.addText(entry);
      }
    }
  }

  /** Takes what a model answered, all of which is new. */
  addReply(entries: Entry[], mayBeSeveral: boolean): void {
    let reply = {};
    for (const entry of entries) {
      const { part } = entry;
      if (part.type === "result") reply = {};
      const answers = part.type === "result" ? this.calls.list(`id ${part.id}`).at(-1) : undefined;
      if (part.type === "call") {
        const call = this.addCall(part);
        if (!mayBeSeveral && !part.isHosted && !part.outcome) this.builder.joinReply(call, reply);
        if (part.id !== undefined) this.calls.add(`id ${part.id}`, call);
      } else if (answers && part.type === "result") settle(answers, part.outcome);
      else this.addText(entry);
    }
  }

  /** Takes a tool's own span, which says how a call went, or shows one that no reply does. */
  addExecution(part: CallPart): void {
    const isFree = (call: TraceToolCall): boolean => !this.hasSpan.has(call);
    const byId = part.id === undefined ? undefined : this.calls.take(`id ${part.id}`, isFree);
    const findAlike = (): TraceToolCall | undefined =>
      this.calls
        .list(`name ${part.name}`)
        .slice(-MAX_COMPARED)
        .find((one) => isFree(one) && agrees(one.arguments, part.input));
    const asked = byId ?? this.calls.take(`call ${signCall(part)}`, isFree) ?? findAlike();
    const call = asked ?? this.addCall(part);
    if (!asked) this.unasked.add(part.name, call);
    if (!asked && part.id !== undefined) this.calls.add(`id ${part.id}`, call);
    // What ran counts, where a person or a hook changed what the model asked for.
    if (isRecord(part.input) && !agrees(call.arguments, part.input)) call.arguments = part.input;
    this.hasSpan.add(call);
    settle(call, part.outcome);
  }
}
