import { isRecord } from "./records.ts";

export function sha256(content: string | Uint8Array): string {
  // An import would load it for every command, at a cost to start-up.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(content).digest("hex");
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    isRecord(item)
      ? Object.fromEntries(Object.entries(item).sort(([left], [right]) => (left < right ? -1 : 1)))
      : item,
  );
}

export function hashValue(value: unknown): string {
  return sha256(canonicalJson(value));
}
