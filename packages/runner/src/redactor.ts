import type { Project } from "@pickled/config";
import { redactRecord } from "@pickled/receipts/internal";
import { createRedactor } from "@pickled/system/internal";
import type { RunEvent } from "./types.ts";

export interface Redactor {
  /** Hides the project's secrets in a receipt, a trial or an event. */
  value<Value>(value: Value): Value;
  /** Hides only what a fingerprint leaves out, so that it outlives a rotated key. */
  forHash<Value>(value: Value): Value;
}

export type Emit = (event: RunEvent) => void;

export function createProjectRedactor({ secrets, credentials }: Project): Redactor {
  const redactor = createRedactor(secrets);
  return {
    value: (value) => (secrets.length === 0 ? value : redactRecord(redactor, value)),
    forHash: createRedactor(credentials).value,
  };
}

/** Scrubs each message on its way out. A trial's result was scrubbed when it was made. */
export function createSafeEmitter(redactor: Redactor, onEvent: Emit | undefined): Emit {
  return (event) => onEvent?.(event.type === "trial" ? event : redactor.value(event));
}
