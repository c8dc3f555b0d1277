/** What keeps one client or one trace from taking the hub over. */
export interface HubLimits {
  /** The largest request body. */
  maxBytes: number;
  /** How many runs one key may send in a minute, at once if it likes. */
  runsPerMinute: number;
  /** How many runs may be waiting or running. */
  maxQueue: number;
  /** How many threads grade at once, for each of: small traces, large traces, replays. */
  workers: number;
  /** How long grading one trace may take. */
  gradeSeconds: number;
  /** How long one replay may take. */
  replaySeconds: number;
}

export function withDefaults(given: Partial<HubLimits> = {}): HubLimits {
  return {
    maxBytes: given.maxBytes ?? 10 * 2 ** 20,
    runsPerMinute: given.runsPerMinute ?? 600,
    maxQueue: given.maxQueue ?? 2000,
    workers: given.workers ?? 2,
    gradeSeconds: given.gradeSeconds ?? 60,
    replaySeconds: given.replaySeconds ?? 240,
  };
}
