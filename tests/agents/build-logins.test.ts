import { spawnSync } from "node:child_process";
import { shellCall } from "@pickled/testkit/model-server";
import { describe, expect, test } from "vitest";
import { CLAUDE, CODEX, callThenAnswer, runCell } from "./run.ts";

const hasSandbox = spawnSync("bwrap", ["--ro-bind", "/", "/", "true"]).status === 0;
const tokens = {
  accessToken: "dummy-login",
  refreshToken: "r",
  expiresAt: 4e12,
  scopes: ["user:inference"],
};
const home = {
  ".claude/.credentials.json": JSON.stringify({ claudeAiOauth: tokens }),
  ".claude/projects/earlier.jsonl": "CANARY-history",
  ".codex/auth.json": JSON.stringify({ OPENAI_API_KEY: "dummy-login" }),
  ".ssh/id_ed25519": "CANARY-ssh",
};

describe.each([CLAUDE, CODEX])("$provider", (agent) => {
  test.each(hasSandbox ? ["off", "require"] : ["off"])(
    "builds with a stored login, and sees no more of the home folder, sandbox %s",
    async (sandbox) => {
      const look = "cat ~/.ssh/* ~/.claude/projects/*; env; touch done.txt";
      const { trial, requests, sent } = await runCell({
        agent,
        home,
        files: { "app/README.md": "An app.\n" },
        build: {
          workspace: { path: "app" },
          verifier: { failToPass: [{ run: "test -f done.txt" }] },
        },
        env: (url) => ({
          ANTHROPIC_BASE_URL: url,
          OPENAI_BASE_URL: url,
          GITHUB_TOKEN: "CANARY-token",
        }),
        flags: ["--sandbox", sandbox],
        reply: callThenAnswer((request) => [shellCall(request, look)]),
      });
      expect([trial.status, requests[0]?.key]).toEqual(["passed", "dummy-login"]);
      expect(sent).not.toContain("CANARY");
    },
  );
});
