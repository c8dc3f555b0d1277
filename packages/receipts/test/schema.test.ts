import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { generateSchema } from "../scripts/generate-schema.ts";

test("schema.json is what the types give", () => {
  const saved = readFileSync(new URL("../schema.json", import.meta.url), "utf8");
  expect(saved, 'Run "pnpm --filter @pickled/receipts schema".').toBe(generateSchema());
});
