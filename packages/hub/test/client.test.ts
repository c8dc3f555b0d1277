import fc from "fast-check";
import { expect, test } from "vitest";
import { retryDelayMs } from "../src/client/http.ts";
import { describeSettings, findKey, hubUrl, pinFile } from "../src/client/settings.ts";
import { RateLimit } from "../src/server/rate-limit.ts";

test("a hub's address is read as people type it, and nothing else is taken for one", () => {
  expect(hubUrl({ PICKLED_BASE_URL: " HTTP://127.0.0.1:8787/team/ " })).toBe(
    "http://127.0.0.1:8787/team",
  );
  expect(hubUrl({ PICKLED_BASE_URL: "" })).toBeUndefined();
  for (const typed of [
    "localhost:8787",
    "ftp://127.0.0.1",
    "http://me:hunter2@127.0.0.1",
    "http://127.0.0.1?a",
  ]) {
    expect(() => hubUrl({ PICKLED_BASE_URL: typed })).toThrow(
      /^PICKLED_BASE_URL must be(?!.*hunter2)/,
    );
  }
});

test("each hub has its own pin, inside the settings folder", () => {
  const urls = [
    "http://127.0.0.1:1",
    "http://127.0.0.1:2",
    "https://127.0.0.1:1",
    "http://127.0.0.1:1/a/b",
  ];
  const files = new Set(
    urls.map((url) => pinFile({ HOME: "/home/a", XDG_CONFIG_HOME: "relative" }, url)),
  );
  expect(files.size).toBe(urls.length);
  for (const file of files) expect(file).toMatch(/^\/home\/a\/\.config\/pickled\/hubs\/[^/]+$/);
});

test("a key that cannot be a header is refused unquoted, and a short one is masked whole", async () => {
  await expect(findKey({ PICKLED_API_KEY: "first\nsecond" })).rejects.toThrow(
    /^(?!.*first).*not one word/,
  );
  expect((await describeSettings({ PICKLED_API_KEY: "tiny-key" })).apiKey).toBe("********");
});

test("Retry-After is read as seconds or a date, and never gives a busy loop", () => {
  expect(retryDelayMs("3")).toBe(3000);
  expect(retryDelayMs(new Date(9000).toUTCString(), 4000)).toBe(5000);
  fc.assert(
    fc.property(
      fc.option(fc.string()),
      (header) => retryDelayMs(header) >= 100 && retryDelayMs(header) < 2 ** 31,
    ),
    { seed: 8 },
  );
});

test("a client that waits as long as it is told is let in", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 700 }), (perMinute) => {
      const limit = new RateLimit(perMinute);
      for (let sent = 0; sent < perMinute; sent++) expect(limit.take("a", 0)).toBe(0);
      const wait = limit.take("a", 0);
      expect(wait).toBeGreaterThan(0);
      expect(limit.take("a", wait * 1000)).toBe(0);
    }),
    { seed: 8, numRuns: 30 },
  );
});
