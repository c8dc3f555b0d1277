const pending = new Set<() => void>();

function runPending(): void {
  for (const cleanUp of pending) cleanUp();
}

/**
 * Makes sure that `cleanUp` runs once: when the returned function is called, or else when the
 * process exits.
 */
export function atExit(cleanUp: () => void): () => void {
  if (pending.size === 0) process.on("exit", runPending);
  pending.add(cleanUp);
  return () => {
    if (!pending.delete(cleanUp)) return;
    if (pending.size === 0) process.off("exit", runPending);
    cleanUp();
  };
}
