import assert from "node:assert/strict";
import { test } from "node:test";
import { RetryError, retry } from "../src/index.js";

const fail = () => Promise.reject(new Error("down"));

test("returns the first success", async () => {
  assert.equal(
    await retry((attempt) => (attempt < 3 ? fail() : Promise.resolve(attempt)), { delayMs: 1 }),
    3,
  );
});

test("gives up with every error", async () => {
  const gaveUp = (error) => error instanceof RetryError && error.errors.length === 2;
  await assert.rejects(retry(fail, { attempts: 2, delayMs: 1 }), gaveUp);
});

test("stops when its signal aborts", async () => {
  await assert.rejects(retry(fail, { delayMs: 10_000, signal: AbortSignal.timeout(5) }), {
    name: "AbortError",
  });
});
