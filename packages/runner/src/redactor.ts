import type { Project } from "@pickled/config";
import { redactRecord } from "@pickled/receipts/internal";
import { createRedactor, type NamedSecret } from "@pickled/system/internal";
import type { RunEvent } from "./types.ts";

export interface Redactor {
  /** Hides the project's secrets in a receipt, a trial or an event. */
  value<Value>(value: Value): Value;
  /** Hides only what a fingerprint leaves out, so that it outlives a rotated key. */
  forHash<Value>(value: Value): Value;
  /** Puts what `cover` makes of each secret in its place. */
  replace(text: string, cover: (found: string) => string): string;
  /** Adds secrets that came to light during the run. */
  learn(secrets: (string | NamedSecret)[]): void;
}

export type Emit = (event: RunEvent) => void;

export function createProjectRedactor({ secrets, namedSecrets, credentials }: Project): Redactor {
  const known = new Map<string, string | NamedSecret>();
  let redactor = createRedactor([]);
  function learn(more: (string | NamedSecret)[]): void {
    const before = known.size;
    for (const secret of more) known.set(JSON.stringify(secret), secret);
    if (known.size > before) redactor = createRedactor([...known.values()]);
  }
  learn([...secrets, ...namedSecrets]);
  return {
    value: (value) => (known.size === 0 ? value : redactRecord(redactor, value)),
    forHash: createRedactor(credentials).value,
    replace: (text, cover) => redactor.replace(text, cover),
    learn,
  };
}

/** Scrubs each message on its way out. A trial's result was scrubbed when it was made. */
export function createSafeEmitter(redactor: Redactor, onEvent: Emit | undefined): Emit {
  return (event) => onEvent?.(event.type === "trial" ? event : redactor.value(event));
}
