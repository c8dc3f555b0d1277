import { priceTokens, type Tariff } from "./price.ts";
import type { Tokens, Usage } from "./types.ts";

export interface Spending {
  /** Left out where the provider did not say, which makes the whole trial's usage unknown. */
  tokens: Tokens | undefined;
  /** The length of the call's prompt, where `tokens` is of one call. */
  promptTokens?: number;
  webSearches?: number;
  /** The provider's own figure, which is used instead of the tariff. */
  costUsd?: number;
  /** Whether that figure counts only for a model that has a tariff. */
  mayBeGuess?: boolean;
}

export function addTokens(left: Tokens | undefined, right: Tokens): Tokens {
  return {
    input: (left?.input ?? 0) + right.input,
    cacheRead: (left?.cacheRead ?? 0) + right.cacheRead,
    cacheWrite: (left?.cacheWrite ?? 0) + right.cacheWrite,
    output: (left?.output ?? 0) + right.output,
  };
}

function priceSpending(
  { tokens, promptTokens = 0, webSearches = 0, costUsd, mayBeGuess }: Spending,
  tariff?: Tariff,
): number | undefined {
  if (costUsd !== undefined && (tariff ? tariff.isListed : !mayBeGuess)) return costUsd;
  return (
    tokens &&
    tariff &&
    priceTokens({ price: tariff.priceAt(promptTokens), tokens }) + webSearches * tariff.perWebSearch
  );
}

/** Adds up what one trial spends. */
export class Meter {
  readonly #spendings: Spending[] = [];

  add(spending: Spending): void {
    this.#spendings.push(spending);
  }

  usage(tariff: Tariff | undefined): Usage {
    let tokens: Tokens | undefined;
    let costUsd: number | undefined = 0;
    for (const spending of this.#spendings) {
      if (!spending.tokens) return {};
      tokens = addTokens(tokens, spending.tokens);
      const cost = priceSpending(spending, tariff);
      costUsd = cost === undefined || costUsd === undefined ? undefined : costUsd + cost;
    }
    if (!tokens) return {};
    return costUsd === undefined ? { tokens } : { tokens, costUsd };
  }
}
