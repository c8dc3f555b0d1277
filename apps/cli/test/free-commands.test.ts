import { pickled } from "@pickled/testkit";
import { startDocsServer } from "@pickled/testkit/docs-server";
import { describe, expect, onTestFinished, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { KEY, RIGHT, startSuite, suiteConfig } from "./support/suite.ts";

describe("test", () => {
  const withExamples = (examples, more = {}) =>
    suiteConfig({ count: 1, question: { examples }, ...more });

  test("passes when examples behave, and names the one that does not", async () => {
    const suite = await startSuite({
      config: withExamples({ pass: [RIGHT], fail: ["Use acme-legacy."] }),
    });
    expect(await suite.run(["test"])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("2 examples behave"),
    });
    suite.configure(withExamples({ pass: [RIGHT, "No idea."], fail: ["No idea."] }));
    const { exitCode, stdout } = await suite.run(["test"]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/✓ pass example 1.*\n.*✗ pass example 2.*install.*\n.*✗ fail example 1/);
    expect(suite.server.count).toBe(0);
  });

  test("warns of a weak contract, which fails only under --strict", async () => {
    const files = { "README.md": "# acme\n\nInstall acme-legacy.\n" };
    const suite = await startSuite({
      config: withExamples({ pass: [RIGHT] }, { contexts: ["handed"] }),
      files,
    });
    expect(await suite.run(["test"])).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining("README.md:3"),
    });
    const { exitCode, receipt: report } = await suite.json(["test", "--strict"]);
    expect(exitCode).toBe(1);
    expect(report.warnings).toMatchObject([
      { task: "q0", id: "install" },
      { task: "q0", id: "legacy", file: "README.md", line: 3 },
    ]);
  });

  test("only warns of a missing source", async () => {
    const suite = await startSuite({
      config: suiteConfig({ contexts: ["handed"], sources: { readme: { path: "./gone.md" } } }),
    });
    expect(await suite.run(["test"])).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining("gone.md"),
    });
  });
});

describe("doctor", () => {
  async function startWithServer() {
    const docs = await startDocsServer({ pages: { start: RIGHT } });
    onTestFinished(() => docs.close());
    const config = suiteConfig({ count: 1, contexts: ["handed", "served"] });
    config.contexts.served = { mode: "mcp", servers: { docs: { url: docs.url } } };
    return { docs, config, suite: await startSuite({ config }) };
  }

  test("lists what it found, and spends nothing", async () => {
    const { suite } = await startWithServer();
    const { exitCode, stdout } = await suite.run(["doctor"]);
    expect(stdout).toMatch(/✓ agent api: .*ANTHROPIC_API_KEY/);
    expect(stdout).toContain("✓ source readme");
    expect(stdout).toContain("✓ mcp served/docs: 2 tools: search_docs, read_page");
    expect(stdout).not.toContain(KEY);
    expect([exitCode, suite.server.count]).toEqual([0, 0]);
  });

  test("names every fault at once", async () => {
    const { suite, docs, config } = await startWithServer();
    await docs.close();
    config.sources.readme.path = "./gone.md";
    config.agents.coder = { provider: "claude-code", model: "claude-haiku-4-5" };
    suite.configure(config);
    const { exitCode, receipt: report } = await suite.json(["doctor"], {
      ANTHROPIC_API_KEY: undefined,
      PATH: "/nowhere",
    });
    expect(exitCode).toBe(1);
    expect(Object.fromEntries(report.checks.map(({ name, status }) => [name, status]))).toEqual({
      api: "failed",
      coder: "warning",
      readme: "failed",
      "served/docs": "failed",
      git: "warning",
      sandbox: "warning",
    });
    expect(report.checks[1].message).toContain("@anthropic-ai/claude-code");
  });
});

test("version and --version agree with the package", async () => {
  expect([(await pickled(["version"])).stdout, (await pickled(["--version"])).stdout]).toEqual([
    manifest.version,
    manifest.version,
  ]);
});

test("shell completion offers commands and flags", async () => {
  expect((await pickled(["completion"])).stdout).toContain("--get-yargs-completions");
  expect((await pickled(["--get-yargs-completions", "pickled", "ch"])).stdout).toContain("check");
  expect((await pickled(["--get-yargs-completions", "pickled", "check", "--"])).stdout).toContain(
    "--resume",
  );
  expect(
    await pickled(["--get-yargs-completions", "pickled", "init", "--provider", ""]),
  ).toMatchObject({
    exitCode: 0,
    stderr: "",
    stdout: expect.stringContaining("codex-cli"),
  });
});
