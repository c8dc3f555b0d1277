/** A token bucket for each key, which holds one minute's allowance. */
export class RateLimit {
  readonly #perMinute: number;
  readonly #buckets = new Map<string, { tokens: number; at: number }>();

  constructor(perMinute: number) {
    this.#perMinute = perMinute;
  }

  /** Takes a token and returns 0, or returns the whole seconds until there is one. */
  take(keyId: string, now = performance.now()): number {
    const last = this.#buckets.get(keyId) ?? { tokens: this.#perMinute, at: now };
    const tokens = Math.min(
      this.#perMinute,
      last.tokens + ((now - last.at) * this.#perMinute) / 60_000,
    );
    this.#buckets.set(keyId, { tokens: tokens >= 1 ? tokens - 1 : tokens, at: now });
    return tokens >= 1 ? 0 : Math.ceil(((1 - tokens) * 60) / this.#perMinute);
  }
}
