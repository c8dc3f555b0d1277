import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pickled } from "@pickled/testkit";
import { shellCall, startModelServer } from "@pickled/testkit/model-server";
import { expect, onTestFinished, test } from "vitest";
import { agentEnvironment } from "./environment.ts";
import { CLAUDE, CODEX, callThenAnswer, GEMINI, OPENCODE, runCell } from "./run.ts";

const sandbox =
  spawnSync("bwrap", ["--ro-bind", "/", "/", "true"]).status === 0 ? "require" : "off";
const BUILD = {
  files: { "app/README.md": "An app.\n" },
  build: { workspace: { path: "app" }, verifier: { failToPass: [{ run: "cat done.txt" }] } },
  flags: ["--sandbox", sandbox],
};
const MINT = "echo LEAK-$(od -An -N6 -tx1 /dev/urandom | tr -d ' ')";
const claude = (settings) => ({ ".claude/settings.json": JSON.stringify(settings) });
const codex = (url, lines) => ({
  ".codex/config.toml": `model_provider = "w"
[model_providers.w]\nname = "W"\nbase_url = "${url}/v1"\n${lines}`,
});

async function startGateway(reply) {
  const gateway = await startModelServer({ reply });
  onTestFinished(gateway.close);
  return gateway;
}

test.each([
  ["a helper", CLAUDE, (url) => claude({ env: { ANTHROPIC_BASE_URL: url }, apiKeyHelper: MINT })],
  [
    "its settings",
    CLAUDE,
    (url) => claude({ env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: "LEAK7" } }),
  ],
  ["a helper", CODEX, (url) => codex(url, `auth = { command = "sh", args = ["-c", "${MINT}"] }`)],
  ["its settings", CODEX, (url) => codex(url, 'experimental_bearer_token = "LEAK-bearer"')],
  [
    "its login",
    CODEX,
    (url) => ({
      ...codex(url, "requires_openai_auth = true"),
      ".codex/auth.json": JSON.stringify({ OPENAI_API_KEY: "LEAK-login" }),
    }),
  ],
])("a key from %s is in no diff or output of %j", async (_, agent, makeHome) => {
  const gateway = await startGateway(
    callThenAnswer((request) => [shellCall(request, `echo ${request.key} | tee done.txt`)]),
  );
  const home = makeHome(gateway.url);
  const { trial, cwd } = await runCell({ agent, ...BUILD, home, reply: () => "", env: () => ({}) });
  expect(gateway.requests[0].key).toMatch(/^LEAK/);
  expect(trial).toMatchObject({ status: "passed", diff: expect.stringContaining("+[redacted]") });
  const [run] = readdirSync(join(cwd, ".pickled/runs"));
  const journal = readFileSync(join(cwd, ".pickled/runs", run, "trials.jsonl"), "utf8");
  expect(JSON.stringify(trial) + journal).not.toContain("LEAK");
});

test("another gateway in Claude Code's settings stops reuse, and another key does not", async () => {
  const reply = () => "Run npm install acme.";
  const [first, second] = [await startGateway(reply), await startGateway(reply)];
  const makeHome = ({ url }, key) =>
    claude({ env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: key } });
  const home = makeHome(first, "dummy-one");
  const { cwd } = await runCell({ agent: CLAUDE, reply, home, env: () => ({}) });
  for (const gateway of [first, second])
    await pickled(["check", "--reuse"], {
      cwd,
      env: agentEnvironment(makeHome(gateway, "dummy-two")),
    });
  expect([first.requests.length, second.requests.length]).toEqual([1, 1]);
});

test.each([CLAUDE, CODEX, GEMINI, OPENCODE])(
  "a build of $provider whose reply is cut off or empty is an error",
  async (agent) => {
    const empty = { text: "", usage: { output: 0 } };
    for (const reply of [{ text: "First I will", stop: "max-tokens" }, empty]) {
      const { trial } = await runCell({ agent, ...BUILD, reply: () => reply });
      expect(trial.status, JSON.stringify(trial)).toBe("error");
    }
  },
);
