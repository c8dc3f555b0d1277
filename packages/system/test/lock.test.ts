import { utimesSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { isLocked, takeLock } from "../src/internal.ts";

const take = (folder) => takeLock({ folder, refuse: (holder) => new Error(holder) });

test("a lock has one holder until it is released", () => {
  const folder = makeFolder();
  const release = take(folder);
  expect(() => take(folder)).toThrow(`process ${process.pid}`);
  expect(isLocked(folder)).toBe(true);
  release();
  expect(isLocked(folder)).toBe(false);
});

test("a claim is void once its process id is reused, or another machine's beat stops", () => {
  const [reused, remote] = [
    `lock-${process.pid}.1.a.${encodeURIComponent(hostname())}`,
    "lock-1.1.a.far",
  ];
  const folder = makeFolder({ [reused]: "", [remote]: "" });
  expect(() => take(folder)).toThrow("process 1 on far");
  utimesSync(join(folder, remote), 0, 0);
  take(folder)();
  expect(isLocked(folder)).toBe(false);
});
