import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { git, writeFiles } from "@pickled/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasBubblewrap } from "../../../packages/workspace/test/support.ts";
import {
  buildParts,
  caseOf,
  cellsOf,
  RIGHT,
  startSuite,
  suiteConfig,
  timeless,
  trialsOf,
} from "./support/suite.ts";

const byCase = (request) => (caseOf(request) % 3 === 0 ? "No idea." : RIGHT);
const never = () => new Promise(() => {});

/** Starts a run, and signals it when its `at`-th request arrives. That request is never answered. */
async function stopAt(suite, args, at, signal) {
  const first = suite.server.count;
  const { reply } = suite;
  const child = suite.run(args);
  suite.reply = (request) => {
    if (request.index - first !== at) return reply(request);
    child.kill(signal);
    return never();
  };
  const result = await child;
  suite.reply = reply;
  return result;
}

const recordedCases = async (suite) =>
  (await suite.json(["report", "latest"])).receipt.questions.flatMap((task, index) =>
    task.cells.length > 0 ? [index] : [],
  );

describe("--resume", () => {
  test("after SIGKILL at seeded points, no recorded trial is asked again, and the result is an unbroken run's", async () => {
    const count = 24;
    const suite = await startSuite({ config: suiteConfig({ count }), reply: byCase });
    const unbroken = await suite.json(["check"]);
    for (const at of fc.sample(
      fc.uniqueArray(fc.nat(count - 1), { minLength: 10, maxLength: 10 }),
      {
        seed: 4,
        numRuns: 1,
      },
    )[0]) {
      await stopAt(suite, ["check", "--concurrency", "4"], at, "SIGKILL");
      const recorded = await recordedCases(suite);
      expect(recorded.length).toBeGreaterThanOrEqual(at - 3);
      const before = suite.server.count;
      const resumed = await suite.json(["check", "--resume"]);
      const asked = suite.server.requests.slice(before).map(caseOf);
      expect([...asked, ...recorded].sort((left, right) => left - right)).toEqual([
        ...Array(count).keys(),
      ]);
      expect(timeless(resumed.receipt)).toEqual(timeless(unbroken.receipt));
    }
  });

  test("a torn last line costs only its own trial", async () => {
    const suite = await startSuite();
    await suite.run(["check"]);
    const trials = join(suite.runFolders()[0], "trials.jsonl");
    truncateSync(trials, statSync(trials).size - 20);
    expect((await suite.json(["report", "latest"])).receipt.status).toBe("partial");
    expect((await suite.json(["check", "--resume"])).receipt.summary).toMatchObject({ yes: 3 });
    await suite.run(["check", "--resume"]);
    expect(suite.server.count).toBe(4);
  });

  test("SIGTERM prints what was measured and how to go on, and marks the receipt", async () => {
    const suite = await startSuite();
    const args = ["check", "--concurrency", "1", "-t", "1", "-o", "my run.json"];
    const { exitCode, stdout, stderr } = await stopAt(suite, args, 2, "SIGTERM");
    expect(exitCode).toBe(143);
    expect(stdout.match(/Well grounded/g)).toHaveLength(2);
    expect(stdout).not.toContain("run passes");
    expect(stderr).toContain("pickled check --concurrency 1 -t 1 -o 'my run.json' --resume");
    expect(JSON.parse(suite.read("my run.json"))).toMatchObject({
      status: "partial",
      summary: { errors: 0 },
    });
  });

  test("runs errored trials again, and scores kept answers against today's facts", async () => {
    const suite = await startSuite({
      reply: (request) => (caseOf(request) === 1 ? { error: { status: 400 } } : RIGHT),
    });
    await suite.run(["check"]);
    suite.reply = () => "Use yarn add acme.";
    suite.configure(
      suiteConfig({ facts: { install: { statement: "Yarn.", match: { allOf: ["yarn add"] } } } }),
    );
    const { receipt } = await suite.json(["check", "--resume"]);
    expect(cellsOf(receipt).map(({ verdict }) => verdict)).toEqual(["NO", "YES", "NO"]);
    expect(suite.server.count).toBe(4);
    expect((await suite.json(["report", "latest"])).receipt).toEqual(receipt);
  });

  test("asks again where the source, the question or the agent changed", async () => {
    const config = suiteConfig({ count: 2, contexts: ["blind", "handed"] });
    const suite = await startSuite({ config });
    const askedBy = async (change) => {
      const before = suite.server.count;
      change();
      suite.configure(config);
      await suite.run(["check", "--resume"]);
      return suite.server.count - before;
    };
    expect(await askedBy(() => {})).toBe(4);
    expect(await askedBy(() => writeFiles(suite.dir, { "README.md": "New docs." }))).toBe(2);
    expect(
      await askedBy(() => Object.assign(config.questions[0], { question: "And case #0 now?" })),
    ).toBe(2);
    expect(
      await askedBy(() =>
        Object.assign(config.agents.api, { timeout: 99, price: { input: 1, output: 1 } }),
      ),
    ).toBe(0);
    expect(await askedBy(() => Object.assign(config.agents.api, { temperature: 0.5 }))).toBe(4);
  });

  test("finds the run by its filters, and does not pay for everything when they are forgotten", async () => {
    const suite = await startSuite();
    await stopAt(
      suite,
      ["check", "--task", "q0", "--task", "q1", "--concurrency", "1"],
      1,
      "SIGKILL",
    );
    expect(await suite.run(["check", "--resume"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("--task q0 --task q1"),
    });
    await suite.run(["check", "--task", "q2"]);
    await suite.run(["check", "--resume", "--task", "q1", "--task", "q0"]);
    expect(suite.server.requests.map(caseOf)).toEqual([0, 1, 2, 1]);
  });

  test("keeps a build's attempts until its fixture changes", async () => {
    const { files, agent, build } = buildParts("date +%N > done.txt");
    const suite = await startSuite({
      files,
      config: suiteConfig({ count: 0, agents: { builder: agent }, builds: [build] }),
    });
    const diffOf = async () =>
      trialsOf((await suite.json(["build", "--resume", "-v"])).receipt)[0].diff;
    const first = await diffOf();
    expect(first).toContain("done.txt");
    expect(await diffOf()).toBe(first);
    writeFiles(suite.dir, { "fixture/notes.txt": "edited\n" });
    expect(await diffOf()).not.toBe(first);
  });

  test.runIf(hasBubblewrap)("never passes an unconfined attempt off as sandboxed", async () => {
    const { files, agent, build } = buildParts("date +%N > done.txt");
    const builder = { ...agent, inputs: [] };
    const config = suiteConfig({ count: 0, agents: { builder }, builds: [build] });
    const suite = await startSuite({ files, config });
    const built = async (...flags) => {
      const { receipt } = await suite.json(["build", "-v", ...flags]);
      return { sandbox: receipt.sandbox, diff: trialsOf(receipt)[0].diff };
    };
    const unconfined = await built("--sandbox", "off");
    expect(unconfined.sandbox).toBe("none");
    expect(await built("--resume")).toEqual(unconfined);
    expect(await built("--reuse")).toEqual(unconfined);
    const confined = await built("--resume", "--reuse", "--sandbox", "require");
    expect(confined.sandbox).toBe("bubblewrap");
    expect(confined.diff).not.toBe(unconfined.diff);
    expect(await built("--resume", "--sandbox", "off")).toEqual(confined);
  });

  test("keeps apart the runs of two configs in one folder, as rescore and report do", async () => {
    const other = JSON.stringify(
      suiteConfig({ count: 1, question: { question: "Something else?" } }),
    );
    const suite = await startSuite({ files: { "other.yml": other } });
    const { runId } = (await suite.json(["check"])).receipt;
    const otherId = (await suite.json(["check", "other.yml"])).receipt.runId;
    const runOf = async (...args) => (await suite.json(args)).receipt.runId;
    expect(await runOf("rescore")).toBe(runId);
    expect(await runOf("report", "latest", "pickled.yml")).toBe(runId);
    expect(await runOf("report", "latest")).toBe(otherId);
    expect(await runOf("check", "--resume")).toBe(runId);
    expect(suite.server.count).toBe(4);
  });

  test("keeps a long answer that holds Unicode's line separators", async () => {
    const answer = `${RIGHT}${"é\u2028\u2029 word".repeat(20_000)}`;
    const suite = await startSuite({ config: suiteConfig({ count: 1 }), reply: () => answer });
    await suite.run(["check"]);
    expect(trialsOf((await suite.json(["check", "--resume", "-v"])).receipt)[0].response).toBe(
      answer,
    );
    expect(suite.server.count).toBe(1);
  });

  test("with --plan, says that the plan is of a fresh run", async () => {
    const suite = await startSuite();
    expect((await suite.json(["check", "--plan", "--resume"])).stderr).toContain(
      "A plan is of a fresh run, whatever answers --resume",
    );
  });
});

describe("the journal", () => {
  test("is private, and ignores itself in git", async () => {
    const suite = await startSuite();
    git(suite.dir, "init", "--quiet");
    await suite.run(["check"]);
    const [folder] = suite.runFolders();
    expect(git(suite.dir, "status", "--porcelain", "-uall")).not.toContain(".pickled");
    const modes = [
      join(suite.dir, ".pickled"),
      ...["", "run.json", "outline.json", "trials.jsonl"].map((name) => join(folder, name)),
    ];
    expect(modes.map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0, 0, 0]);
  });

  test("that cannot be made lets no trial start", async () => {
    const suite = await startSuite({ files: { ".pickled": "in the way" } });
    expect(await suite.run(["check"])).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining("Cannot write the journal"),
    });
    expect(suite.server.count).toBe(0);
  });

  test.each([
    ["run.json", "--resume"],
    ["trials.jsonl", "--reuse"],
  ])("whose %s cannot be read is named, and %s pays for nothing", async (name, flag) => {
    const suite = await startSuite();
    await suite.run(["check"]);
    const file = join(suite.runFolders()[0], name);
    rmSync(file);
    mkdirSync(file);
    expect(await suite.run(["check", flag])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(file),
    });
    expect(suite.server.count).toBe(3);
  });

  test("that is lost during a run stops it, and the answer in hand still reaches the receipt", async () => {
    const suite = await startSuite();
    suite.reply = () => {
      rmSync(join(suite.dir, ".pickled"), { recursive: true, force: true });
      return RIGHT;
    };
    const { exitCode, receipt } = await suite.json(["check", "--concurrency", "1"]);
    expect({ exitCode, requests: suite.server.count }).toEqual({ exitCode: 3, requests: 1 });
    expect(receipt).toMatchObject({ status: "partial", summary: { yes: 1 } });
  });

  test("keeps two runs apart, and a live run is neither resumed nor pruned", async () => {
    let arrived = () => {};
    const firstRequest = new Promise((resolve) => {
      arrived = resolve;
    });
    const suite = await startSuite({
      reply: (request) => (request.index === 0 ? (arrived() ?? never()) : RIGHT),
    });
    suite.run(["check", "--concurrency", "1"]);
    await firstRequest;
    expect(await suite.run(["check", "--resume"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("still going"),
    });
    expect((await suite.json(["check"])).receipt.summary.yes).toBe(3);
    const { receipt } = await suite.json(["runs", "--prune", "--keep", "0"]);
    expect(receipt).toMatchObject({ runs: [{ status: "running" }], pruned: [expect.any(String)] });
  });

  test("--keep counts no base side as a run, and keeps it with its run", async () => {
    const suite = await startSuite({ config: suiteConfig({ count: 1, contexts: ["handed"] }) });
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(suite.dir, ...args);
    await suite.run(["check", "--context", "handed"]);
    writeFiles(suite.dir, { "README.md": `# acme\n\nFirst: ${RIGHT}\n` });
    const { runId } = (await suite.json(["check", "--base", "HEAD"])).receipt;
    const { runs } = (await suite.json(["runs", "--prune", "--keep", "1"])).receipt;
    expect(runs).toMatchObject([{ base: expect.any(String) }, { id: runId }]);
  });

  test("lists runs, and shows one's answers after the fact", async () => {
    const suite = await startSuite({ reply: () => "FIRST-ANSWER" });
    const { receipt } = await suite.json(["check", "--task", "q1"]);
    suite.reply = () => RIGHT;
    await suite.run(["check"]);
    appendFileSync(join(suite.runFolders()[0], "trials.jsonl"), "null\n{}\n");
    expect((await suite.run(["runs"])).stdout).toMatch(
      new RegExp(`complete +3/3 +0 +100 .*\\n${receipt.runId} .*--task q1`),
    );
    expect((await suite.run(["report", receipt.runId, "-v"])).stdout).toContain("FIRST-ANSWER");
    expect((await suite.run(["report", receipt.runId])).stdout).not.toContain("FIRST-ANSWER");
    expect((await suite.run(["report", "20200101-000000-abcdef"])).exitCode).toBe(2);
  });

  test("of a newer version is refused by name", async () => {
    const suite = await startSuite();
    await suite.run(["check"]);
    const header = join(suite.runFolders()[0], "run.json");
    writeFileSync(
      header,
      JSON.stringify({ ...JSON.parse(readFileSync(header, "utf8")), journalVersion: 2 }),
    );
    expect(await suite.run(["check", "--resume"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("journal version 2"),
    });
  });
});
