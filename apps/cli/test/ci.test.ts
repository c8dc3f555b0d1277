import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildParts, RIGHT, startSuite, suiteConfig } from "./support/suite.ts";

function startBothKinds({ reply = () => RIGHT, count = 2 } = {}) {
  const { files, agent, build } = buildParts();
  const config = suiteConfig({ count, builds: [build], thresholds: { questions: 80, builds: 80 } });
  config.agents.builder = agent;
  return startSuite({ config, reply, files: { ...files, "summary.md": "An earlier step.\n" } });
}

const receiptOf = (suite, kind) => JSON.parse(suite.read(`pickled-reports/${kind}.json`));
const hasReceipt = (suite, kind) => existsSync(join(suite.dir, `pickled-reports/${kind}.json`));

test("a failing question threshold still leaves both receipts, with no answer, diff or output", async () => {
  const suite = await startBothKinds({ reply: () => "PRIVATE-ANSWER" });
  const { exitCode, stdout } = await suite.run(["ci"], {
    GITHUB_STEP_SUMMARY: join(suite.dir, "summary.md"),
  });
  expect(exitCode).toBe(1);
  const receipts = [receiptOf(suite, "questions"), receiptOf(suite, "builds")];
  expect(receipts.map(({ summary }) => summary.score)).toEqual([0, 100]);
  expect(suite.read("summary.md")).toMatch(
    /^An earlier step\.\n[\s\S]*How do I start[\s\S]*(finish|Finish)/,
  );
  expect(stdout + JSON.stringify(receipts) + suite.read("summary.md")).not.toContain("PRIVATE");
});

test("a kind that its cap refuses leaves no stale receipt, and the other still runs", async () => {
  const suite = await startBothKinds();
  expect((await suite.run(["ci"])).exitCode).toBe(0);
  const { exitCode } = await suite.run([
    "ci",
    "--questions-max-cells",
    "1",
    "--summary-file",
    "summary.md",
  ]);
  expect([exitCode, hasReceipt(suite, "questions"), hasReceipt(suite, "builds")]).toEqual([
    2,
    false,
    true,
  ]);
  expect(suite.read("summary.md")).toContain("the questions did not run");
  expect(suite.server.count).toBe(2);
});

test("filters and kind flags choose what runs, and leave the other kind's receipt alone", async () => {
  const suite = await startBothKinds();
  expect((await suite.run(["ci", "--task", "finish"])).exitCode).toBe(0);
  expect([hasReceipt(suite, "questions"), hasReceipt(suite, "builds")]).toEqual([false, true]);
  await suite.run(["ci", "--questions"]);
  expect([hasReceipt(suite, "questions"), hasReceipt(suite, "builds")]).toEqual([true, true]);
  expect(await suite.run(["ci", "--task", "nope"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("q0, q1, finish"),
  });
});

test("--plan writes planned receipts and asks nothing", async () => {
  const suite = await startBothKinds();
  expect((await suite.run(["ci", "--plan"], { ANTHROPIC_API_KEY: undefined })).exitCode).toBe(0);
  expect([receiptOf(suite, "questions").status, receiptOf(suite, "builds").status]).toEqual([
    "planned",
    "planned",
  ]);
  expect(suite.server.count).toBe(0);
});

test("--resume finishes the interrupted pair of runs, not an older one", async () => {
  const suite = await startBothKinds();
  await suite.run(["ci"]);
  const older = receiptOf(suite, "builds").runId;
  const child = suite.run(["ci", "--concurrency", "1"]);
  suite.reply = ({ index }) => (index === 3 ? new Promise(() => child.kill("SIGTERM")) : RIGHT);
  expect((await child).exitCode).toBe(143);
  expect([receiptOf(suite, "questions").status, hasReceipt(suite, "builds")]).toEqual([
    "partial",
    false,
  ]);
  expect((await suite.run(["ci", "--resume"])).exitCode).toBe(0);
  expect(receiptOf(suite, "builds").runId).not.toBe(older);
  expect(suite.server.count).toBe(5);
});

test("--baseline takes a report folder: empty on a first run, and never missing", async () => {
  const suite = await startBothKinds({ count: 10 });
  const args = ["ci", "--questions", "--baseline", "pickled-reports"];
  expect((await suite.run(["ci", "--baseline", "typo"])).exitCode).toBe(2);
  mkdirSync(join(suite.dir, "pickled-reports"), { recursive: true });
  expect(await suite.run(args)).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("not compared"),
  });
  suite.reply = ({ index }) => (index === 10 ? "No idea." : RIGHT);
  expect((await suite.run([...args, "--fail-on-drop"])).exitCode).toBe(1);
  expect(receiptOf(suite, "questions").comparison).toBeDefined();
});

test("--baseline refuses a receipt in place of its folder, rather than run with no gate", async () => {
  const suite = await startBothKinds();
  await suite.run(["check", "-o", "old.json"]);
  expect(await suite.run(["ci", "--baseline", "old.json"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("is not a folder"),
  });
  expect(suite.server.count).toBe(2);
});

test("a config that does not load leaves no stale receipt, unless that is the baseline", async () => {
  const suite = await startBothKinds();
  await suite.run(["ci", "--questions"]);
  suite.configure({ schemaVersion: 2 });
  const after = async (...flags) => [
    (await suite.run(["ci", ...flags])).exitCode,
    hasReceipt(suite, "questions"),
  ];
  expect(await after("--baseline", "./pickled-reports/")).toEqual([2, true]);
  expect(await after()).toEqual([2, false]);
});
