import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, pickled } from "@pickled/testkit";
import { describe, expect, test } from "vitest";
import { caseOf, cellsOf, KEY, RIGHT, startSuite, suiteConfig, trialsOf } from "./support/suite.ts";

describe("verdicts and the gate", () => {
  test("a passing run keeps the promised terminal shape", async () => {
    const suite = await startSuite({
      config: suiteConfig({ count: 1, thresholds: { questions: 80 } }),
    });
    const { exitCode, stdout } = await suite.run(["check"]);
    expect(exitCode).toBe(0);
    expect(stdout).toContain(
      "Task: How do I start, case #0?\n  [api · blind] ✓ Well grounded 1/1\n",
    );
    expect(stdout).toContain(
      "Overall: 100 / 100 · threshold 80 · run passes\nEvery question met its checks.",
    );
    expect(stdout).not.toContain("\u001b");
  });

  test("a failed cell names the missed fact and the veto, and the threshold fails the run", async () => {
    const suite = await startSuite({
      reply: (request) => [RIGHT, "No idea.", `${RIGHT} Or acme-legacy.`][caseOf(request)],
    });
    const { exitCode, stdout } = await suite.run(["check", "-t", "50"]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/#1\?\n.*✗ Ungrounded 0\/1\n[^#]*install/);
    expect(stdout).toMatch(/#2\?\n.*✗ Ungrounded 0\/1\n[^#]*legacy/);
    expect(stdout).toContain("Overall: 33 / 100");
    expect((await suite.run(["check", "-t", "33"])).exitCode).toBe(0);
  });

  test("an errored cell is left out of the score, and exits 3 only under a threshold", async () => {
    const suite = await startSuite({
      reply: (request) =>
        caseOf(request) === 1 ? { error: { status: 400, message: "QUOTED" } } : RIGHT,
    });
    const { exitCode, receipt, stderr } = await suite.json(["check"]);
    expect(exitCode).toBe(0);
    expect(receipt.summary).toMatchObject({ yes: 2, no: 0, errors: 1, score: 100 });
    expect(JSON.stringify(receipt)).not.toContain("QUOTED");
    expect(stderr).toContain("QUOTED");
    expect((await suite.run(["check", "-t", "1"])).exitCode).toBe(3);
  });

  test("a missing key is reported once, with the fix", async () => {
    const suite = await startSuite();
    const { exitCode, stdout, stderr } = await suite.run(["check"], {
      ANTHROPIC_API_KEY: undefined,
    });
    expect(exitCode).toBe(3);
    expect(stdout.match(/ANTHROPIC_API_KEY/g)).toHaveLength(1);
    expect(stderr).not.toContain("error:");
    expect(suite.server.count).toBe(0);
  });

  test("a baseUrl that an unset variable leaves empty never falls back to another host", async () => {
    const agents = {
      api: { provider: "anthropic", model: "claude-haiku-4-5", baseUrl: "${GATEWAY}" },
    };
    const suite = await startSuite({ config: suiteConfig({ agents }) });
    expect(await suite.run(["check"])).toMatchObject({
      exitCode: 3,
      stdout: expect.stringContaining("empty baseUrl"),
    });
    expect(suite.server.count).toBe(0);
  });

  test("an unreadable source errors only the cells that use it", async () => {
    const suite = await startSuite({
      config: suiteConfig({ count: 1, contexts: ["blind", "handed"] }),
      files: { "README.md": " \n" },
    });
    const { receipt } = await suite.json(["check"]);
    expect(cellsOf(receipt).map(({ verdict, error }) => [verdict, error])).toEqual([
      ["YES", undefined],
      ["NO", expect.stringContaining("empty")],
    ]);
    expect(suite.server.count).toBe(1);
  });

  test("results keep the config's order, and no more than --concurrency run at once", async () => {
    let inFlight = 0;
    let most = 0;
    const suite = await startSuite({
      config: suiteConfig({ count: 4 }),
      async reply(request) {
        most = Math.max(most, ++inFlight);
        await new Promise((resolve) => setTimeout(resolve, caseOf(request) === 0 ? 600 : 20));
        inFlight--;
        return RIGHT;
      },
    });
    const { receipt } = await suite.json(["check", "--concurrency", "3", "--trials", "2"]);
    expect(receipt.questions.map(({ id }) => id)).toEqual(["q0", "q1", "q2", "q3"]);
    expect(trialsOf(receipt).map(({ index }) => index)).toEqual([0, 1, 0, 1, 0, 1, 0, 1]);
    expect(most).toBeGreaterThan(1);
    expect(most).toBeLessThanOrEqual(3);
  });
});

describe("what is written", () => {
  test("a receipt holds answers and source text only with --verbose", async () => {
    const config = suiteConfig({ count: 1, contexts: ["handed"] });
    const suite = await startSuite({
      config,
      reply: () => "PRIVATE-ANSWER",
      files: { "README.md": "PRIVATE-SOURCE" },
    });
    const safe = await suite.run(["check", "-o", "out/safe.json"]);
    expect(safe.stdout + safe.stderr + suite.read("out/safe.json")).not.toContain("PRIVATE");
    await suite.run(["check", "-v", "-o", "full.json"]);
    expect(suite.read("full.json")).toContain("PRIVATE-ANSWER");
    expect((await suite.run(["report", "full.json", "--json"])).stdout).not.toContain("PRIVATE");
    expect((await suite.run(["report", "full.json", "-v"])).stdout).toContain("PRIVATE-ANSWER");
    expect((await suite.run(["report", "out/safe.json", "-v", "--json"])).stderr).toContain(
      "no evidence",
    );
  });

  test("a secret that a model or a server echoes is written nowhere", async () => {
    const suite = await startSuite({
      reply: (request) =>
        caseOf(request) === 0
          ? { error: { status: 400, message: `bad ${KEY}` } }
          : `${RIGHT} ${KEY}`,
      config: suiteConfig({ contexts: ["handed"] }),
      files: { "README.md": `token ${KEY}` },
    });
    const { stdout, stderr } = await suite.run(["check", "-v", "-o", "full.json"]);
    const [folder] = suite.runFolders();
    const journal = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    expect(journal.join()).toContain(RIGHT);
    expect([stdout, stderr, suite.read("full.json"), ...journal].join()).not.toContain(KEY);
  });

  test("the agent never sees facts, misstatements or examples", async () => {
    const suite = await startSuite({
      config: suiteConfig({ count: 1, question: { examples: { pass: [`EXAMPLE ${RIGHT}`] } } }),
    });
    await suite.run(["check"]);
    expect(suite.server.requests[0].raw).not.toMatch(/npm|legacy|EXAMPLE|retired/);
  });
});

describe("refusals cost nothing", () => {
  test.each([
    [["--task", "q9"], /names no question.*Valid names: q0, q1, q2/],
    [["--agent", "apj"], /Did you mean "api"/],
    [["--context", "handed"], /leave no cell/],
    [["--max-cells", "5", "--trials", "2"], /6 executions.*cap of 5/],
    [["--threshold", "101"], /from 1 to 100/],
    [["--shard", "3/2"], /I from 1 to N/],
    [["--max-cost", "free"], /US dollars/],
    [["--seed", "a", "--seed", "b"], /more than once/],
    [["--output", "."], /it is a folder/],
    [["--sign", "key.pem"], /Cannot read key\.pem/],
    [["--baseline", "gone.json"], /gone\.json/],
    [["--fail-on-drop"], /needs --baseline/],
    [["--nope"], /Unknown argument/],
  ])("check %j exits 2", async (flags, message) => {
    const suite = await startSuite();
    const { exitCode, stdout, stderr } = await suite.run(["check", ...flags]);
    expect({ exitCode, stdout, requests: suite.server.count }).toEqual({
      exitCode: 2,
      stdout: "",
      requests: 0,
    });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test("with no task of its kind, free commands exit 0 and a paid run exits 2", async () => {
    const suite = await startSuite();
    expect((await suite.run(["build", "--plan"])).exitCode).toBe(0);
    expect((await suite.json(["build", "--verify-only"])).receipt).toEqual({ builds: [] });
    expect((await suite.run(["build"])).exitCode).toBe(2);
    expect((await suite.run(["build", "--verify-only", "--agent", "api"])).stderr).toContain(
      "Leave out --agent",
    );
  });
});

describe("--baseline", () => {
  test("fails on a drop that chance does not explain, and only then", async () => {
    const suite = await startSuite({ config: suiteConfig({ count: 10 }) });
    await suite.run(["check", "-o", "before.json"]);
    suite.reply = (request) => (caseOf(request) === 0 ? "No idea." : RIGHT);
    const slight = await suite.run(["check", "--baseline", "before.json"]);
    expect(slight).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("inconclusive") });
    expect(
      (await suite.run(["check", "--baseline", "before.json", "--fail-on-drop"])).exitCode,
    ).toBe(1);
    suite.reply = () => "No idea.";
    expect((await suite.run(["check", "--baseline", "before.json"])).exitCode).toBe(1);
  });
});

describe("the example project", () => {
  function copyOfExample() {
    const dir = makeFolder();
    const source = new URL("../../../examples/tiny-retry", import.meta.url);
    cpSync(source, dir, { recursive: true, filter: (path) => !path.includes(".pickled") });
    return dir;
  }

  test("shows its gap and its stale line, with no key", async () => {
    const { exitCode, stdout } = await pickled(["check", copyOfExample()]);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/Write `signal`.*not-in-source/);
    expect(stdout).toContain("docs/guide.md:35");
    expect(stdout).toMatch(/not a model/);
    expect(stdout).toMatch(/lift/i);
  });

  test("has a build that is proven", async () => {
    const { exitCode, stdout } = await pickled([
      "build",
      copyOfExample(),
      "--verify-only",
      "--json",
    ]);
    expect(JSON.parse(stdout).builds).toMatchObject([{ id: "survive-outage", status: "proven" }]);
    expect(exitCode).toBe(0);
  });
});
