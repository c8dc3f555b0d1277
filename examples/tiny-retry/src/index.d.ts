export interface RetryOptions {
  attempts?: number;
  delayMs?: number;
  maxDelayMs?: number;
  shouldRetry?: (error: unknown) => boolean;
  onRetry?: (error: unknown, attempt: number) => void;
  signal?: AbortSignal;
}

export declare class RetryError extends Error {
  errors: unknown[];
}

export declare function retry<T>(
  task: (attempt: number) => Promise<T>,
  options?: RetryOptions,
): Promise<T>;
