import { expect, test } from "vitest";
import { caseOf, RIGHT, startSuite, suiteConfig, timeless } from "./support/suite.ts";

const shardFiles = (count) => Array.from({ length: count }, (_, index) => `${index + 1}.json`);

async function runShards(suite, count) {
  const codes = [];
  for (const [index, file] of shardFiles(count).entries()) {
    codes.push(
      (await suite.run(["check", "--shard", `${index + 1}/${count}`, "-o", file])).exitCode,
    );
  }
  return codes;
}

test("merged shards give the receipt and the gate of an unsharded run", async () => {
  const config = suiteConfig({
    count: 4,
    contexts: ["handed", "blind"],
    thresholds: { questions: 90 },
  });
  const suite = await startSuite({
    config,
    reply: (request) => (caseOf(request) === 2 ? "No idea." : RIGHT),
  });
  expect(await runShards(suite, 3)).toEqual([0, 0, 0]);
  expect(suite.server.count).toBe(8);
  const merged = await suite.json(["merge", "3.json", "1.json", "2.json"]);
  const whole = await suite.json(["check"]);
  expect([merged.exitCode, whole.exitCode]).toEqual([1, 1]);
  expect(timeless(merged.receipt)).toEqual(timeless(whole.receipt));
});

test("an empty shard passes and merges; a missing or repeated one is refused", async () => {
  const suite = await startSuite({
    config: suiteConfig({ count: 1, thresholds: { questions: 90 } }),
  });
  expect(await runShards(suite, 2)).toEqual([0, 0]);
  expect((await suite.run(["merge", ...shardFiles(2)])).exitCode).toBe(0);
  expect((await suite.run(["merge", "1.json"])).exitCode).toBe(2);
  expect((await suite.run(["merge", "1.json", "1.json", "2.json"])).exitCode).toBe(2);
});

test("one shard is never compared with a whole run", async () => {
  const suite = await startSuite();
  await suite.run(["check", "-o", "whole.json"]);
  await suite.run(["check", "--shard", "1/3", "-o", "1.json"]);
  const advice = expect.stringContaining("pickled merge");
  expect(await suite.run(["compare", "whole.json", "1.json"])).toMatchObject({
    exitCode: 3,
    stdout: advice,
  });
  expect(await suite.run(["check", "--baseline", "1.json"])).toMatchObject({
    exitCode: 2,
    stderr: advice,
  });
  expect((await suite.run(["compare", "1.json", "1.json"])).exitCode).toBe(0);
  expect(suite.server.count).toBe(4);
});

test("--max-cells applies to the whole plan", async () => {
  const suite = await startSuite();
  expect((await suite.run(["check", "--shard", "1/3", "--max-cells", "2"])).exitCode).toBe(2);
});

test("receipts of check, ci and merge can be signed and verified", async () => {
  const suite = await startSuite();
  await suite.run(["keygen", "team.key"]);
  await runShards(suite, 2);
  await suite.run(["check", "-o", "run.json", "--sign", "team.key"]);
  await suite.run(["merge", ...shardFiles(2), "-o", "merged.json", "--sign", "team.key"]);
  await suite.run(["ci", "--sign", "team.key"]);
  for (const name of ["run", "merged", "pickled-reports/questions"]) {
    expect(
      (await suite.run(["verify", `${name}.manifest.json`, "--key", "team.key.pub"])).exitCode,
    ).toBe(0);
  }
});
