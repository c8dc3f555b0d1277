import { setTimeout as sleep } from "node:timers/promises";

export class RetryError extends Error {
  name = "RetryError";

  constructor(errors) {
    super(`Gave up after ${errors.length} attempts`, { cause: errors.at(-1) });
    this.errors = errors;
  }
}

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
