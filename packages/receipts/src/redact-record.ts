import { isRecord, type Redactor } from "@pickled/system/internal";

/** Fields that hold a word from a fixed list, an id, a hash or a time. Readers depend on them. */
const FIXED = new Set([
  "type",
  "kind",
  "status",
  "verdict",
  "outcome",
  "mode",
  "cause",
  "veto",
  "stopReason",
  "matcher",
  "group",
  "provider",
  "sandbox",
  "verifierProof",
  "change",
  "id",
  "task",
  "agent",
  "context",
  "source",
  "expects",
  "rejects",
  "requires",
  "factsCovered",
  "factsMissed",
  "misstatementsHit",
  "sha256",
  "hash",
  "secretTags",
  "contractHash",
  "settingsHash",
  "runId",
  "reusedFrom",
  "startedAt",
  "pickledVersion",
]);
/** Pickled's own sentences, and the names and paths that they quote. */
const SENTENCES = new Set([
  "reason",
  "error",
  "message",
  "credential",
  "area",
  "name",
  "file",
  "location",
]);
const CUT_TO_LENGTH = new Set(["detail", "stdout", "stderr"]);

/**
 * Hides secrets in a receipt, or a part of one, and never alters its own keys, figures or words. A
 * field that is not named above counts as outside text.
 */
export function redactRecord<Value>(redactor: Redactor, record: Value): Value {
  function visit(value: unknown, field: string): unknown {
    if (field === "arguments") return redactor.value(value);
    if (Array.isArray(value)) return value.map((item) => visit(item, field));
    if (isRecord(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, visit(item, key)]),
      );
    if (typeof value !== "string" || FIXED.has(field)) return value;
    if (SENTENCES.has(field)) return redactor.words(value);
    return CUT_TO_LENGTH.has(field) ? redactor.excerpt(value) : redactor.text(value);
  }
  return visit(record, "") as Value;
}
