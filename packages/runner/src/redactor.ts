import { statSync } from "node:fs";
import type { Project } from "@pickled/config";
import { redactRecord } from "@pickled/receipts/internal";
import { createRedactor, type NamedSecret, sha256 } from "@pickled/system/internal";
import type { RunEvent } from "./types.ts";

export interface Redactor {
  /** Hides the project's secrets in a receipt, a trial or an event. */
  value<Value>(value: Value): Value;
  /** Hides only what a fingerprint leaves out, so that it outlives a rotated key. */
  forHash<Value>(value: Value): Value;
  /** Puts what `cover` makes of each secret in its place. */
  replace(text: string, cover: (found: string) => string): string;
  /** A few characters that stand for a secret, and do not give it away. */
  tag(secret: string, salt?: string): string;
  /** Adds secrets that came to light during the run. */
  learn(secrets: (string | NamedSecret)[]): void;
}

export type Emit = (event: RunEvent) => void;

const MIN_UNGUESSABLE_LENGTH = 16;

/**
 * Tells whether a secret is unchanged. A short one could be guessed from its tag, so that takes a
 * key which is known on this checkout alone, as no copy of the journal carries it.
 */
function tagSecret(dir: string, secret: string, salt: string): string {
  const key = secret.length < MIN_UNGUESSABLE_LENGTH ? statSync(dir, { bigint: true }) : undefined;
  return sha256(`${salt}${key ? `${key.ino} ${key.birthtimeNs}` : ""}${secret}`).slice(0, 4);
}

export function createProjectRedactor(project: Project): Redactor {
  const { dir, secrets, namedSecrets, credentials } = project;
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
    tag: (secret, salt = "") => tagSecret(dir, secret, salt),
    learn,
  };
}

/** Scrubs each message on its way out. A trial's result was scrubbed when it was made. */
export function createSafeEmitter(redactor: Redactor, onEvent: Emit | undefined): Emit {
  return (event) => onEvent?.(event.type === "trial" ? event : redactor.value(event));
}
