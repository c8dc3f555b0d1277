/** Four disjoint counts. `input` leaves out what was read from or written to the cache. */
export interface Tokens {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** What a trial used. Whatever is not known is left out, and is never zero. */
export interface Usage {
  tokens?: Tokens;
  costUsd?: number;
}
