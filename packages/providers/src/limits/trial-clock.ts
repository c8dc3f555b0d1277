import { AgentError } from "../agent-error.ts";

/** One trial's time limit. Time spent waiting for a provider's rate limit does not count. */
export class TrialClock {
  readonly #agentId: string;
  readonly #seconds: number;
  #startedAt = performance.now();

  constructor(agentId: string, seconds: number) {
    this.#agentId = agentId;
    this.#seconds = seconds;
  }

  get elapsedMs(): number {
    return performance.now() - this.#startedAt;
  }

  /** The whole milliseconds that the next step may take. It throws where none is left. */
  allowance(): number {
    const left = Math.ceil(this.#seconds * 1000 - this.elapsedMs);
    if (left <= 0) throw this.timeoutError();
    return left;
  }

  async stoppedFor(wait: Promise<unknown>): Promise<void> {
    const from = performance.now();
    await wait;
    this.#startedAt += performance.now() - from;
  }

  timeoutError(): AgentError {
    const message =
      `Agent "${this.#agentId}" timed out after ${this.#seconds} s. ` +
      "Raise its timeout if it needs longer.";
    return new AgentError({ code: "agent-timeout", message });
  }
}
