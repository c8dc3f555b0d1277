import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { RIGHT, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

/** Starts a run of six questions, and presses Ctrl-C while two are waiting for their answers. */
async function interruptRun() {
  let answer = () => {};
  const held = new Promise((resolve) => {
    answer = () => resolve(RIGHT);
  });
  const suite = await startSuite({ config: suiteConfig({ count: 6 }), reply: () => held });
  const child = suite.run(["check", "--concurrency", "2", "-o", "run.json"]);
  let said = "";
  child.stderr.on("data", (chunk) => {
    said += chunk;
  });
  await vi.waitFor(() => expect(suite.server.count).toBe(2), 30_000);
  child.kill("SIGINT");
  await vi.waitFor(() => expect(said).toContain("Finishing the 2 questions in flight"), 30_000);
  return { suite, child, answer };
}

test("the first Ctrl-C keeps the answers in flight, and starts no more", async () => {
  const { suite, child, answer } = await interruptRun();
  answer();
  expect(await child).toMatchObject({ exitCode: 130, stderr: expect.stringContaining("--resume") });
  const receipt = JSON.parse(suite.read("run.json"));
  expect([receipt.status, trialsOf(receipt).length]).toEqual(["partial", 2]);
  await suite.run(["check", "--resume"]);
  expect(suite.server.count).toBe(6);
});

test("a second Ctrl-C leaves at once", async () => {
  const { child } = await interruptRun();
  await sleep(600);
  child.kill("SIGINT");
  expect((await child).exitCode).toBe(130);
});

test("a SIGTERM after it ends the wait, and still writes the receipt", async () => {
  const { suite, child } = await interruptRun();
  await sleep(600);
  child.kill("SIGTERM");
  await child;
  expect(JSON.parse(suite.read("run.json")).status).toBe("partial");
});
