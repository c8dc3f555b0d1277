import type { Chat, ChatMessage, ChatReply, ChatTurn } from "@pickled/providers/internal";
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

/** No token is shorter than a byte. */
const countBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** Sends requests until the next one would pass a cap. */
export class Budget {
  requests = 0;
  tokens = 0;
  /** What the provider counted for each earlier prompt, by that prompt's last message. */
  readonly #counted = new WeakMap<ChatMessage, number>();

  constructor(
    private readonly limits: ReplayLimits,
    private readonly replyTokens: number = REPLY_TOKENS,
  ) {}

  /** A prompt goes on from an earlier one, so only what is new in it has to count by the byte. */
  async #boundInput(turn: ChatTurn): Promise<number> {
    const { messages } = turn;
    const at = messages.findLastIndex((message) => this.#counted.has(message));
    const counted = this.#counted.get(messages[at] as ChatMessage);
    if (counted !== undefined) return counted + countBytes(messages.slice(at + 1));
    return (await import("@pickled/providers/internal")).boundPrompt(turn);
  }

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
    const input = await this.#boundInput(turn);
    const room = Math.min(this.replyTokens, maxTokens - this.tokens - input);
    if (room < 1) unavailable(overCap);

    const reply = await chat.send({ ...turn, maxTokens: room, signal });
    const { tokens } = reply;
    const read = tokens && tokens.input + tokens.cacheRead + tokens.cacheWrite;
    if (read) this.#counted.set(turn.messages.at(-1) as ChatMessage, read);
    this.requests += 1;
    const written = tokens?.output ?? Math.min(room, countBytes([reply.text, reply.toolCalls]));
    this.tokens += (read ?? input) + written;
    if (reply.stopReason === "refusal") unavailable("The model refused to answer.");
    if (reply.stopReason !== "max-tokens") return reply;
    return unavailable(
      room < this.replyTokens
        ? overCap
        : "The model's reply was cut off. Raise the agent's maxTokens.",
    );
  }
}
