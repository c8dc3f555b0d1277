import { existsSync, readFileSync } from "node:fs";
import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { supervise } from "../src/internal.ts";

const shell = (line, more = {}) =>
  supervise({
    program: "sh",
    args: ["-c", line],
    cwd: makeFolder(),
    env: { PATH: process.env.PATH },
    ...more,
  });

const isAlive = (pid) =>
  existsSync(`/proc/${pid}`) && !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z");

test("gives the exit code and both streams, and passes standard input", async () => {
  expect(await shell("cat; echo oops >&2; exit 4", { input: "héllo" })).toMatchObject({
    exitCode: 4,
    stdout: "héllo",
    stderr: "oops\n",
    timedOut: false,
  });
});

test("a program that ignores a large input still succeeds", async () => {
  expect(await shell("echo fine", { input: "x".repeat(3_000_000) })).toMatchObject({
    exitCode: 0,
    stdout: "fine\n",
  });
});

test("inherits no variable", async () => {
  expect((await shell("echo home=$HOME")).stdout).toBe("home=\n");
});

test("keeps only the end of long output", async () => {
  const result = await shell("seq 1 200000", { maxOutputBytes: 14 });
  expect(result).toMatchObject({
    stdout: "199999\n200000\n",
    stdoutTruncated: true,
    stderrTruncated: false,
  });
});

test("a time limit ends a tree that ignores SIGTERM", async () => {
  const result = await shell("trap '' TERM; sleep 300 & echo $!; wait", { timeoutMs: 1000 });
  expect(result).toMatchObject({ timedOut: true, exitCode: null });
  expect(isAlive(Number(result.stdout))).toBe(false);
});

test("an abort ends the process", async () => {
  expect(await shell("sleep 300", { signal: AbortSignal.timeout(200) })).toMatchObject({
    aborted: true,
    exitCode: null,
  });
});

test.runIf(process.platform === "linux")(
  "ends a leftover that moved to a session of its own",
  async () => {
    const result = await shell(
      "setsid sh -c 'echo $$ >pid; exec sleep 300' & until [ -s pid ]; do :; done; cat pid",
    );
    expect(Number(result.stdout)).toBeGreaterThan(0);
    expect(isAlive(Number(result.stdout))).toBe(false);
  },
);

test("a missing program is a result, not an exception", async () => {
  expect(await shell("", { program: "no-such-program" })).toMatchObject({
    exitCode: null,
    startError: "ENOENT",
  });
});
