import { createRedactor } from "@pickled/system/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redactRecord, safeReceipt } from "../src/internal.ts";
import { attempt, builds, errored, missed, questions, vetoed, yes } from "./fixtures.ts";

const makeReceipts = (said) => {
  const toolCalls = [
    { name: "find", kind: "mcp", status: "ok", arguments: { [said]: said }, result: said },
  ];
  const evidence = { response: said, toolCalls, stopReason: "completed", durationMs: 12345678 };
  const trials = [
    yes(evidence),
    vetoed(),
    missed(),
    errored("The provider answered 500.", { detail: said }),
  ];
  return [
    questions({ setup: { "api/handed": trials } }, { threshold: 80, matcher: "substring" }),
    builds({ retry: { "coder/handed": [attempt("failed", { ...evidence, diff: said })] } }),
  ];
};

test("a secret that is one of a receipt's own keys or words is hidden in the evidence alone", () => {
  const ownWords = JSON.stringify(
    makeReceipts("").map((one) => ({ ...one, facts: {}, misstatements: {} })),
  );
  const words = [...new Set(ownWords.match(/[\w-]{8,}/g)), "response", "toolCalls"];
  fc.assert(
    fc.property(fc.constantFrom(...words), (secret) => {
      const expected = makeReceipts("It is [redacted].");
      for (const [index, receipt] of makeReceipts(`It is ${secret}.`).entries()) {
        const hidden = redactRecord(createRedactor([secret]), receipt);
        expect(safeReceipt(hidden)).toEqual(safeReceipt(receipt));
        expect(hidden).toEqual(expected[index]);
      }
    }),
    { seed: 12, numRuns: 300 },
  );
});

test("any other secret is hidden in sentences and unknown fields too", () => {
  const trial = errored("Cannot run ./go --key sk-1234567.", { later: ["sk-1234567"] });
  expect(JSON.stringify(redactRecord(createRedactor(["sk-1234567"]), trial))).not.toContain("sk-");
});
