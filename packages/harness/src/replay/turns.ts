import type { ChatMessage, ChatTool } from "@pickled/providers/internal";
import { NotMeasuredError } from "@pickled/system/internal";
import { asRecord, isRecord } from "@pickled/trace/internal";
import type { Trace, TraceDocument, TraceMessage, TraceToolCall } from "../types.ts";

/** What the user said, and all that the agent did before the user spoke again. */
export interface Turn {
  prompt: TraceMessage[];
  /** Each with its position among the trace's documents, from 1. */
  documents: [number, TraceDocument][];
  /** The agent's messages and calls, in order. */
  events: (string | TraceToolCall)[];
}

export function unavailable(message: string): never {
  throw new NotMeasuredError({ code: "replay-unavailable", message });
}

export const listCalls = ({ events }: Turn): TraceToolCall[] =>
  events.filter((event) => typeof event !== "string");
export const joinAnswers = ({ events }: Turn): string =>
  events.filter((event) => typeof event === "string").join("\n\n");

/** The turns that were answered. What comes before the first user message is returned apart. */
export function splitTurns(trace: Trace): { opening: TraceMessage[]; turns: Turn[] } {
  const callsAfter = new Map<number | undefined, TraceToolCall[]>();
  // A subagent's calls are not the replayed model's to make.
  for (const call of trace.tool_calls.filter(({ subagent }) => subagent === undefined)) {
    if (!callsAfter.get(call.after_message)?.push(call)) callsAfter.set(call.after_message, [call]);
  }
  const opening: TraceMessage[] = [];
  const turns: Turn[] = [];
  let pending: TraceMessage[] = [];
  const turnAt = trace.messages.map((message, index) => {
    const current = turns.at(-1);
    if (message.role === "user" && current?.events.length !== 0) {
      turns.push({ prompt: [...pending, message], documents: [], events: [] });
      pending = [];
    } else if (!current) opening.push(message);
    else if (message.role === "assistant") current.events.push(message.content);
    else (current.events.length === 0 ? current.prompt : pending).push(message);
    for (const call of callsAfter.get(index) ?? []) turns.at(-1)?.events.push(call);
    return turns.at(-1);
  });

  const [first] = turns;
  if (!first) unavailable("The trace has no user message to send again.");
  const unplaced = callsAfter.get(undefined) ?? [];
  if (unplaced.length > 0 && turns.filter(({ events }) => events.length > 0).length > 1) {
    unavailable(
      "The trace does not say which turn each call belongs to. Give each call an after_message.",
    );
  }
  first.events = [...unplaced, ...first.events];
  for (const [index, document] of trace.retrieved_documents.entries()) {
    (turnAt[document.after_message ?? -1] ?? first).documents.push([index + 1, document]);
  }
  const answered = turns.filter(({ events }) => events.length > 0);
  if (answered.length === 0)
    unavailable("The trace has no reply to a user message to compare with.");
  return { opening, turns: answered };
}

export function buildPrompt({ prompt, documents }: Turn): ChatMessage {
  const shown = documents.map(([position, { id, title, url, content }]) => {
    const heading = [`[${id ?? position}]`, title, url].filter(Boolean).join(" ");
    return `<document>\n${heading}\n${content}\n</document>`;
  });
  return {
    role: "user",
    content: [...shown, ...prompt.map(({ content }) => content)].join("\n\n"),
  };
}

export function resultMessage(
  toolCallId: string,
  { result, error }: Pick<TraceToolCall, "result" | "error">,
): ChatMessage {
  const parts = [result, error].filter((part) => part !== undefined && part !== "");
  const content = parts
    .map((part) => (typeof part === "string" ? part : JSON.stringify(part)))
    .join("\n");
  return {
    role: "tool",
    toolCallId,
    content: content || "(no output)",
    isError: error !== undefined,
  };
}

/** The providers take only letters, digits, `_` and `-` in a tool's name. */
export const wireName = (name: string): string => name.replace(/[^\w-]/g, "_").slice(-64);

/**
 * A turn as it was recorded, for the history of later ones. Recorded ids may repeat, so each call
 * gets a new one.
 */
export function buildHistory(turn: Turn, number: number): ChatMessage[] {
  return turn.events.flatMap((event, index): ChatMessage[] => {
    if (typeof event === "string") return [{ role: "assistant", content: event }];
    const call = {
      id: `recorded_${number}_${index}`,
      name: wireName(event.name),
      arguments: event.arguments,
    };
    return [{ role: "assistant", content: "", toolCalls: [call] }, resultMessage(call.id, event)];
  });
}

/**
 * The declared tools. One that was called and has no schema gets the argument names that its calls
 * used.
 */
export function listTools({ tools = [], tool_calls: calls }: Trace): ChatTool[] {
  const keysUsed = new Map(tools.map(({ name }) => [name, new Set<string>()]));
  for (const { name, arguments: input } of calls) {
    const keys = keysUsed.get(name) ?? new Set<string>();
    for (const key of Object.keys(asRecord(input))) keys.add(key);
    keysUsed.set(name, keys);
  }
  const declared = new Map(tools.map((tool) => [tool.name, tool]));
  const offered = [...keysUsed].map(([name, keys]): [string, ChatTool] => {
    const { description, parameters } = declared.get(name) ?? {};
    const schema = isRecord(parameters)
      ? parameters
      : { properties: Object.fromEntries([...keys].map((key) => [key, {}])) };
    return [
      wireName(name),
      { name: wireName(name), description, inputSchema: { ...schema, type: "object" } },
    ];
  });
  return [...new Map(offered).values()];
}
