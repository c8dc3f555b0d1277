import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type ModelRequest, mcpCall, shellCall, writeCall } from "@pickled/testkit/model-server";
import { describe, expect, test } from "vitest";
import { CLAUDE, CODEX, callThenAnswer, GEMINI, OPENCODE, runCell } from "./run.ts";

const hasSandbox =
  spawnSync("bwrap", ["--ro-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "true"]).status ===
  0;
const files = {
  "app/README.md": "An app.\n",
  "app/CLAUDE.md": "CANARY-claude",
  "app/AGENTS.md": "CANARY-agents",
  ".env": "PRODUCT_SETTING=CANARY-dotenv\n",
};
const buildOf = (run: string) => ({
  workspace: { path: "app" },
  verifier: { failToPass: [{ run }] },
});
const build = buildOf("grep -qs yes done.txt");
const writeDone = (word: string) =>
  callThenAnswer((request) => [shellCall(request, `echo ${word} > done.txt; env`)]);

describe.each([CLAUDE, CODEX, GEMINI, OPENCODE])("$provider", (agent) => {
  for (const sandbox of ["off", "require"]) {
    test.runIf(sandbox === "off" || hasSandbox)(
      `writes agent settings and commits, sandbox ${sandbox}`,
      async () => {
        const reply = callThenAnswer((request) => [
          writeCall(request, ".claude.json", "{}\n"),
          writeCall(request, ".codex/config.toml", 'model = "x"\n'),
          shellCall(
            request,
            "git -c user.name=A -c user.email=a@example.com commit --allow-empty -m Work; env",
          ),
        ]);
        const { trial, sent, cwd } = await runCell({
          agent,
          files,
          reply,
          build: buildOf("test -f .claude.json && test -f .codex/config.toml"),
          flags: ["--sandbox", sandbox],
        });
        expect(trial).toMatchObject({ status: "passed" });
        expect(trial.changedFiles.map(({ path }) => path).sort()).toEqual([
          ".claude.json",
          ".codex/config.toml",
        ]);
        expect(sent).toMatch(/\] Work/);
        expect(sent).not.toContain("CANARY");
        expect(readdirSync(join(cwd, "app")).sort()).toEqual([
          "AGENTS.md",
          "CLAUDE.md",
          "README.md",
        ]);
      },
    );
  }

  test("a wrong edit is a failed attempt", async () => {
    const context = { mode: "inject", source: "readme" };
    const { trial, requests } = await runCell({
      agent,
      files,
      build,
      context,
      reply: writeDone("no"),
    });
    expect(trial).toMatchObject({
      status: "failed",
      changedFiles: [{ status: "added", path: "done.txt" }],
    });
    expect(requests[0].text).toContain("Run npm install acme.");
  });

  test("an mcp build reaches its server", async () => {
    const reply = callThenAnswer((request: ModelRequest) => [
      mcpCall(request, "docs", "search", { query: "install" }),
      shellCall(request, "echo yes > done.txt"),
    ]);
    const { trial, sent } = await runCell({
      agent,
      files,
      build,
      context: { mode: "mcp", source: "readme" },
      reply,
    });
    expect(trial.status).toBe("passed");
    expect(sent).toContain("README.md:1");
  });

  test("a web build is offered the web, and passes without using it", async () => {
    const { trial, sent } = await runCell({
      agent,
      files,
      build,
      context: { mode: "web" },
      reply: writeDone("yes"),
    });
    expect(trial.status).toBe("passed");
    expect(sent).toMatch(/WebSearch|web__run|"web_?fetch"/);
  });

  test("running out of time is a failed attempt", async () => {
    const reply = () => ({ text: "Late.", delayMs: 60_000 });
    const { trial } = await runCell({ agent: { ...agent, timeout: 3 }, files, build, reply });
    expect(trial).toMatchObject({ status: "failed", reason: expect.stringContaining("time") });
  });
});

test("Claude Code running out of turns is a failed attempt", async () => {
  const { trial } = await runCell({
    agent: { ...CLAUDE, maxTurns: 1 },
    files,
    build,
    reply: writeDone("yes"),
  });
  expect(trial).toMatchObject({ status: "failed", reason: expect.stringContaining("turns") });
});
