import { setTimeout as sleep } from "node:timers/promises";

export class RetryError extends Error {
  name = "RetryError";

  /** @param {unknown[]} errors */
  constructor(errors) {
    super(`Gave up after ${errors.length} attempts`, { cause: errors.at(-1) });
    this.errors = errors;
  }
}

/**
 * @template T
 * @param {(attempt: number) => Promise<T>} task
 * @param {{ attempts?: number, delayMs?: number, maxDelayMs?: number, shouldRetry?: (error: unknown) => boolean,
 *   onRetry?: (error: unknown, attempt: number) => void, signal?: AbortSignal }} [options]
 * @returns {Promise<T>}
 */
export async function retry(task, options = {}) {
  const {
    attempts = 3,
    delayMs = 100,
    maxDelayMs = 30_000,
    shouldRetry = () => true,
    onRetry,
    signal,
  } = options;
  const errors = [];
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    try {
      return await task(attempt);
    } catch (error) {
      if (!shouldRetry(error)) throw error;
      errors.push(error);
      if (attempt >= attempts) throw new RetryError(errors);
      onRetry?.(error, attempt);
      await sleep(Math.min(delayMs * 2 ** (attempt - 1), maxDelayMs), undefined, { signal });
    }
  }
}
