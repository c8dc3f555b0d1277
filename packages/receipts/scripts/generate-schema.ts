import { fileURLToPath } from "node:url";
import { createGenerator } from "ts-json-schema-generator";

/** Every other list of words may grow within a version, so a reader takes any string for it. */
const FIXED_LISTS = new Set(["TaskKind", "Verdict", "outcome", "verifierProof", "AttemptStatus"]);

const locate = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The text of `schema.json`, made from the `Receipt` type and its comments. */
export function generateSchema(): string {
  const { $schema, ...rules } = createGenerator({
    path: locate("../src/types.ts"),
    tsconfig: locate("../../../tsconfig.json"),
    topRef: false,
    additionalProperties: true,
    skipTypeCheck: true,
  }).createSchema("Receipt");
  const openLists = (key: string, rule: { type?: string; enum?: unknown[] } | null): unknown =>
    rule?.type === "string" && rule.enum && !FIXED_LISTS.has(key)
      ? { ...rule, enum: undefined, examples: rule.enum }
      : rule;
  return `${JSON.stringify({ $schema, title: "Pickled receipt", ...rules }, openLists, 2)}\n`;
}
