import { AgentError } from "../agent-error.ts";
import { defaultMaxTokens } from "../defaults.ts";
import { CallFailure } from "../limits/call-failure.ts";
import {
  findContextWindow,
  findTariff,
  type PriceOptions,
  priceTokens,
  type Tariff,
} from "../price.ts";
import type { AgentCall } from "../provider.ts";
import type { Model } from "./model.ts";
import type { ChatReply, ChatTurn } from "./types.ts";

/** What an API adds to a prompt: its own framing, and more to describe tools. */
const ADDED_TOKENS = { plain: 64, withTools: 1024 };

/** Hosted web tools read what they like, so a call is allowed these, and a full window. */
const WEB_SEARCHES = 10;
const USUAL_WINDOW = 200_000;

export type CappedModel = (turn: ChatTurn, trial: AgentCall) => Promise<ChatReply>;

/** Under a budget, sends a call only once its worst case is set aside. */
export function capModel(model: Model, options: PriceOptions): CappedModel {
  const { agent } = options;
  /** The length of a prompt that held each source, which is a closer bound than its bytes. */
  const countedSources = new Map<string, number>();
  let prices: Promise<[Tariff | undefined, number | undefined]> | undefined;

  /** No token is shorter than a byte. */
  function boundPrompt({ source = "", ...rest }: ChatTurn, window: number): number {
    const added = rest.tools?.length || rest.web ? ADDED_TOKENS.withTools : ADDED_TOKENS.plain;
    const sourceTokens = countedSources.get(source) ?? Buffer.byteLength(source);
    return sourceTokens + Buffer.byteLength(JSON.stringify(rest)) + added + (rest.web ? window : 0);
  }

  return async (turn, { budget, clock, signal }) => {
    prices ??= budget && Promise.all([findTariff(options), findContextWindow(options)]);
    const [tariff, window = USUAL_WINDOW] = (await prices) ?? [];
    if (!budget || !tariff) return model(turn, clock, signal);

    const maxTokens = defaultMaxTokens(agent);
    const longest = boundPrompt(turn, window);
    const { input, output, cacheWrite = input } = tariff.priceAt(longest);
    const worstUsd =
      (longest * Math.max(input, cacheWrite) + maxTokens * output) / 1e6 +
      (turn.web ? WEB_SEARCHES * tariff.perWebSearch : 0);
    const admitted = budget.setAside(worstUsd);
    await clock.stoppedFor(admitted);
    if (!(await admitted)) {
      const message = `Agent "${agent.id}" was stopped by the cost cap before it had finished.`;
      throw new AgentError({ code: "max-cost", message });
    }

    const reply = await model({ ...turn, maxTokens }, clock, signal).catch((error: unknown) => {
      // A refused call is free, but one that timed out or came back garbled may have been billed.
      const mayBeBilled = error instanceof AgentError && !(error instanceof CallFailure);
      if (mayBeBilled && error.code !== "rate-limited") budget.charge(worstUsd);
      throw error;
    });
    const { tokens, webCalls } = reply;
    if (tokens === undefined) {
      budget.charge(worstUsd);
      return reply;
    }
    const prompt = tokens.input + tokens.cacheRead + tokens.cacheWrite;
    if (turn.source && !countedSources.has(turn.source)) countedSources.set(turn.source, prompt);
    const searches = webCalls.filter(({ name }) => name === "web_search").length;
    budget.charge(
      priceTokens({ price: tariff.priceAt(prompt), tokens }) + searches * tariff.perWebSearch,
    );
    return reply;
  };
}
