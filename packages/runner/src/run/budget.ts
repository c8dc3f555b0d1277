/** What the budget needs to know of a trial. */
export interface Expense {
  /** Trials of one agent in one context cost about the same. */
  lane: string;
  /** The cost of its prompt alone. */
  floorUsd: number;
  free: boolean;
}

/** What a finished trial cost, where that is known, and whether it got an answer. */
export interface Bill {
  costUsd: number | undefined;
  answered: boolean;
}

/** Sums of prices pick up rounding dust, which must not refuse a trial that fits exactly. */
const DUST_USD = 1e-9;

/** Decides whether one more trial may start under `--max-cost`. */
export class Budget {
  readonly capUsd: number;
  #spentUsd = 0;
  #reservedUsd = 0;
  #probing = false;
  readonly #dearest = new Map<string, number>();

  constructor(capUsd: number) {
    this.capUsd = capUsd;
  }

  get spentUsd(): number {
    return this.#spentUsd;
  }

  /** Counts a trial, of this sitting or an earlier one. An answer of unknown cost counts as its share. */
  charge(lane: string, { costUsd, answered }: Bill, floorUsd = 0): void {
    const cost = costUsd ?? (answered ? this.#expected(lane, floorUsd) : 0);
    this.#spentUsd += cost;
    if (answered) this.#dearest.set(lane, Math.max(cost, this.#dearest.get(lane) ?? 0));
  }

  /** Sets aside the dearest cost seen in the lane. Trials of a lane with none seen yet go one at a time. */
  admits({ lane, floorUsd, free }: Expense): boolean {
    if (free) return true;
    if (this.#probing && !this.#dearest.has(lane)) return false;
    return (
      this.#spentUsd + this.#reservedUsd + this.#expected(lane, floorUsd) <= this.capUsd + DUST_USD
    );
  }

  /** Returns the function that settles the reservation. */
  reserve({ lane, floorUsd, free }: Expense): (bill: Bill) => void {
    const reserved = this.#expected(lane, floorUsd);
    const isProbe = !free && !this.#dearest.has(lane);
    this.#reservedUsd += reserved;
    this.#probing ||= isProbe;
    return (bill) => {
      this.#reservedUsd -= reserved;
      if (isProbe) this.#probing = false;
      this.charge(lane, bill, reserved);
    };
  }

  #expected(lane: string, floorUsd: number): number {
    return Math.max(floorUsd, this.#dearest.get(lane) ?? 0);
  }
}
