import type { AgentSpec } from "@pickled/config";
import type { Chat, ChatMessage, ChatReply } from "@pickled/providers/internal";
import { getMessage, PickledError, quantify } from "@pickled/system/internal";
import { flatText } from "@pickled/trace/internal";
import { openSecrets, type RunHarnessOptions, runChecks } from "../run.ts";
import { withoutCodeBlocks } from "../text/prose.ts";
import { Shelf } from "../text/shelf.ts";
import type { CheckResult, Divergence, ReplayResult, Trace, TraceToolCall } from "../types.ts";
import { Budget, type ReplayLimits } from "./budget.ts";
import { compareCalls, compareChecks, compareSpecifics, findRecorded } from "./compare.ts";
import {
  buildHistory,
  buildPrompt,
  joinAnswers,
  listCalls,
  listTools,
  resultMessage,
  splitTurns,
  type Turn,
  unavailable,
  wireName,
} from "./turns.ts";

/**
 * The agent that replays when none is named. Its model is a dated one, so that it does not change
 * under a team.
 */
export const DEFAULT_REPLAY_AGENT: Readonly<AgentSpec> = {
  id: "replay",
  provider: "anthropic",
  model: "claude-haiku-4-5-20251001",
  temperature: 0,
};

export interface ReplayOptions extends RunHarnessOptions {
  /** An `anthropic` or `openai` agent. */
  agent?: AgentSpec;
  env: Record<string, string | undefined>;
  dotenv?: Record<string, string>;
  limits?: ReplayLimits;
  signal?: AbortSignal;
  /** Stands between the replay and its model, as a hub does to keep each reply. */
  wrapChat?: (chat: Chat) => Chat;
}

const NOT_RECORDED = { error: "No result was recorded for this call." };

/** Lets the model take one turn, and answers its calls from the recording. Nothing is executed. */
async function playTurn(
  turn: Turn,
  played: Turn,
  names: Map<string, string>,
  ask: (own: ChatMessage[]) => Promise<ChatReply>,
): Promise<void> {
  const own: ChatMessage[] = [];
  const used = new Set<TraceToolCall>();
  for (;;) {
    const { text, toolCalls, native, stopReason } = await ask(own);
    own.push({ role: "assistant", content: text, toolCalls, native });
    if (text.trim() !== "") played.events.push(text);
    if (toolCalls.length === 0 && stopReason !== "paused") return;
    for (const { id, name, arguments: input } of toolCalls) {
      const call = { name: names.get(name) ?? name, arguments: input };
      const recorded = findRecorded(call, listCalls(turn), used);
      if (recorded) used.add(recorded);
      const outcome = recorded ? { result: recorded.result, error: recorded.error } : NOT_RECORDED;
      played.events.push({ ...recorded, ...call, ...outcome });
      own.push(resultMessage(id, outcome));
    }
    // A recording that ends at a call, such as a handover, has no further reply to compare.
    if (typeof turn.events.at(-1) === "object" && used.size === listCalls(turn).length) return;
  }
}

function toReplayedTrace(trace: Trace, opening: Trace["messages"], turns: Turn[]): Trace {
  const replayed: Trace = {
    ...trace,
    messages: [...opening],
    tool_calls: [],
    retrieved_documents: [...trace.retrieved_documents],
  };
  for (const { prompt, documents, events } of turns) {
    for (const message of prompt) replayed.messages.push(message);
    const now = (): { after_message: number } => ({ after_message: replayed.messages.length - 1 });
    for (const [position, document] of documents)
      replayed.retrieved_documents[position - 1] = { ...document, ...now() };
    for (const event of events) {
      if (typeof event === "string") replayed.messages.push({ role: "assistant", content: event });
      else replayed.tool_calls.push({ ...event, ...now() });
    }
  }
  return replayed;
}

/**
 * Adds each divergence as it is found, so that they outlive a cap. Resolves to what was compared.
 */
async function compareWithModel(
  options: ReplayOptions,
  agent: AgentSpec,
  budget: Budget,
  found: Divergence[],
): Promise<string> {
  const secrets = openSecrets(options);
  const mask = (text: string): string => secrets.mask(text);
  const maskAll = <Value>(whole: Value): Value =>
    JSON.parse(
      JSON.stringify(whole, (_key, part) => (typeof part === "string" ? mask(part) : part)),
    );
  // A credential in the recording is never sent on to a provider.
  const trace = maskAll(options.trace);
  const { opening, turns } = splitTurns(trace);
  const { createChat } = await import("@pickled/providers/internal");
  const direct = createChat({ agent, env: options.env, dotenv: options.dotenv });
  const chat = options.wrapChat?.(direct) ?? direct;
  const system = opening.map(({ content }) => content).join("\n\n");
  const tools = listTools(trace);
  const names = new Map(
    [...(trace.tools ?? []), ...trace.tool_calls].map(({ name }) => [wireName(name), name]),
  );
  const shelf = new Shelf(trace.retrieved_documents);
  const extractProse = (turn: Turn): string =>
    withoutCodeBlocks(shelf.withoutCitations(joinAnswers(turn)));
  let history: ChatMessage[] = [];
  const playedTurns: Turn[] = [];
  let specifics = 0;

  for (const [index, turn] of turns.entries()) {
    const played: Turn = { ...turn, events: [] };
    history.push(buildPrompt(turn));
    const ask = async (own: ChatMessage[]): Promise<ChatReply> => {
      const messages = [...history, ...own];
      const reply = await budget.send(chat, { system, tools, messages }, options.signal);
      return { ...reply, text: mask(reply.text), toolCalls: maskAll(reply.toolCalls) };
    };
    await playTurn(turn, played, names, ask);
    if (
      played.events.length === 0 &&
      (listCalls(turn).length > 0 || joinAnswers(turn).trim() !== "")
    ) {
      unavailable(
        `The model gave an empty reply in turn ${index + 1}, so there is nothing to compare.`,
      );
    }
    playedTurns.push(played);
    // The next user message answers what was recorded, so that is the history it gets.
    history = history.concat(buildHistory(turn, index));
    const { compared, divergences } = compareSpecifics(index + 1, {
      recorded: extractProse(turn),
      replayed: extractProse(played),
      asked: turn.prompt.map(({ content }) => content).join("\n\n"),
      shown: [system, ...history.map(({ content }) => flatText(content))].join("\n\n"),
    });
    specifics += compared;
    found.push(
      ...compareCalls(index + 1, listCalls(turn), listCalls(played), mask),
      ...divergences,
    );
  }
  // Both runs are masked and laid out alike, so that only what the model did can differ.
  const check = (run: Turn[]): Promise<CheckResult[]> =>
    runChecks({ ...options, trace: toReplayedTrace(trace, opening, run) });
  const checks = await check(playedTurns);
  found.push(...compareChecks(await check(turns), checks));
  const calls = quantify(turns.flatMap(listCalls).length, "tool call");
  return (
    `${calls}, ${quantify(specifics, "specific")} and ${quantify(checks.length, "check")} ` +
    `agree over ${quantify(turns.length, "turn")}.`
  );
}

/**
 * Sends a recorded conversation to a model again, and compares what it does. A missing key, a
 * provider's error or a cap gives `unavailable`; only an abort rejects. It is evidence of
 * plausibility, and no proof.
 */
export async function replayTrace(options: ReplayOptions): Promise<ReplayResult> {
  const { agent = DEFAULT_REPLAY_AGENT, limits = {} } = options;
  const budget = new Budget(limits, agent.maxTokens);
  const divergences: Divergence[] = [];
  let verdict: ReplayResult["verdict"] = "consistent";
  let reason: string;
  const deadline = new AbortController();
  const timer = limits.maxSeconds && setTimeout(() => deadline.abort(), limits.maxSeconds * 1000);
  try {
    const signal = AbortSignal.any(
      options.signal ? [options.signal, deadline.signal] : [deadline.signal],
    );
    reason = await compareWithModel({ ...options, signal }, agent, budget, divergences);
  } catch (error) {
    options.signal?.throwIfAborted();
    verdict = "unavailable";
    if (deadline.signal.aborted)
      reason = `The replay was stopped at its time limit of ${limits.maxSeconds} s.`;
    else
      reason =
        error instanceof PickledError
          ? error.message
          : `Pickled hit a fault of its own: ${getMessage(error)}`;
  } finally {
    clearTimeout(timer);
  }
  const spent = {
    model: agent.model ?? agent.provider,
    requests: budget.requests,
    tokens: budget.tokens,
  };
  const [first] = divergences;
  return first
    ? { verdict: "diverged", reason: first.reason, divergences, ...spent }
    : { verdict, reason, ...spent };
}
