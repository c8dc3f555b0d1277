import { setMaxListeners } from "node:events";

/**
 * Runs `work` with a signal that follows `parent`, and rejects with the parent's reason once that
 * is aborted. The SDKs never remove their listeners, so a signal that lasts a whole run would hold
 * on to every request.
 */
export async function withOwnSignal<T>(
  parent: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
  own = new AbortController(),
): Promise<T> {
  parent?.throwIfAborted();
  const abort = (): void => own.abort(parent?.reason);
  setMaxListeners(0, own.signal, parent ?? own.signal);
  parent?.addEventListener("abort", abort);
  try {
    return await work(own.signal);
  } catch (error) {
    own.signal.throwIfAborted();
    throw error;
  } finally {
    parent?.removeEventListener("abort", abort);
  }
}
