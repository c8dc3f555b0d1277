import { costOf, type Tariff } from "./price.ts";
import type { Tokens, Usage } from "./types.ts";

export interface Spending {
  /** Left out where the provider did not say, which makes the whole trial's usage unknown. */
  tokens: Tokens | undefined;
  /** The length of the call's prompt, where `tokens` is of one call. */
  promptTokens?: number;
  webSearches?: number;
  /** The provider's own figure, which is used instead of the tariff. */
  costUsd?: number;
}

export function addTokens(left: Tokens | undefined, right: Tokens): Tokens {
  return {
    input: (left?.input ?? 0) + right.input,
    cacheRead: (left?.cacheRead ?? 0) + right.cacheRead,
    cacheWrite: (left?.cacheWrite ?? 0) + right.cacheWrite,
    output: (left?.output ?? 0) + right.output,
  };
}

/** Adds up what one trial spends. */
export class Meter {
  readonly #tariff: Tariff | undefined;
  #tokens: Tokens | undefined;
  #costUsd: number | undefined = 0;
  #hasGap = false;

  constructor(tariff: Tariff | undefined) {
    this.#tariff = tariff;
  }

  get isPriced(): boolean {
    return this.#tariff !== undefined;
  }

  add({ tokens, promptTokens = 0, webSearches = 0, costUsd }: Spending): void {
    if (!tokens) {
      this.#hasGap = true;
      return;
    }
    const tariff = this.#tariff;
    const listed =
      tariff && costOf({ price: tariff.priceAt(promptTokens), tokens }) + webSearches * tariff.perWebSearch;
    const cost = costUsd ?? listed;
    this.#tokens = addTokens(this.#tokens, tokens);
    this.#costUsd = cost === undefined || this.#costUsd === undefined ? undefined : this.#costUsd + cost;
  }

  get usage(): Usage {
    if (this.#hasGap || !this.#tokens) return {};
    return this.#costUsd === undefined ? { tokens: this.#tokens } : { tokens: this.#tokens, costUsd: this.#costUsd };
  }
}
