import type { Chat, ChatReply, ChatTurn } from "@pickled/providers/internal";
import { quantify } from "@pickled/system/internal";
import { unavailable } from "./turns.ts";

/** What one replay may spend. */
export interface ReplayLimits {
  /** Requests to the model. Defaults to 40. */
  maxTurns?: number;
  /** Input and output tokens, over all requests. Defaults to 200,000. */
  maxTokens?: number;
  /** Seconds, over all requests. With none, only the signal ends a slow replay. */
  maxSeconds?: number;
}

const REPLY_TOKENS = 4096;

const estimate = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4);

/** Sends requests until the next one would pass a cap. */
export class Budget {
  requests = 0;
  tokens = 0;

  constructor(
    private readonly limits: ReplayLimits,
    private readonly replyTokens: number = REPLY_TOKENS,
  ) {}

  async send(chat: Chat, turn: ChatTurn, signal: AbortSignal | undefined): Promise<ChatReply> {
    const { maxTurns = 40, maxTokens = 200_000 } = this.limits;
    if (this.requests >= maxTurns) {
      unavailable(
        `The replay needs more than its cap of ${quantify(maxTurns, "turn")}. ` +
          "Raise --replay-max-turns.",
      );
    }
    const overCap =
      `The replay needs more than its cap of ${quantify(maxTokens, "token")}. ` +
      "Raise --replay-max-tokens.";
    const input = estimate({
      ...turn,
      messages: turn.messages.map((message) => ({ ...message, native: undefined })),
    });
    const room = Math.min(this.replyTokens, maxTokens - this.tokens - input);
    if (room < 1) unavailable(overCap);

    const reply = await chat.send({ ...turn, maxTokens: room, signal });
    const used =
      reply.tokens &&
      reply.tokens.input + reply.tokens.cacheRead + reply.tokens.cacheWrite + reply.tokens.output;
    this.requests += 1;
    this.tokens += used ?? input + estimate([reply.text, reply.toolCalls]);
    if (reply.stopReason === "refusal") unavailable("The model refused to answer.");
    if (reply.stopReason !== "max-tokens") return reply;
    return unavailable(
      room < this.replyTokens
        ? overCap
        : "The model's reply was cut off. Raise the agent's maxTokens.",
    );
  }
}
