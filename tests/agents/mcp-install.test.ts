import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { makeFolder, pickled, pickledBin } from "@pickled/testkit";
import { mcpCall, startModelServer } from "@pickled/testkit/model-server";
import { expect, onTestFinished, test } from "vitest";
import { agentEnvironment } from "./environment.ts";

const PINNED = fileURLToPath(new URL("node_modules/.bin", import.meta.url));

const TURN = {
  user: "Where is order A-1042?",
  assistant: "Order A-1042 has shipped.",
  tool_calls: [{ name: "find_order", arguments: { order: "A-1042" }, result: "A-1042: shipped" }],
};

const codexConfig = (url) => `model = "gpt-5.5"
model_provider = "scripted"
approval_policy = "never"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = { plugins = false, apps = false, unbounded_connection_retries = false }

[model_providers.scripted]
name = "scripted"
base_url = "${url}"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
`;

/** A fresh user with the pinned agents, and a model that records a turn, runs a harness and repeats the report. */
async function freshUser() {
  const model = await startModelServer({
    reply(request) {
      // The report is the result's first line: Claude Code adds a note of its own after it.
      const step = [
        ["pickled_observe_turn", TURN],
        ["pickled_run_harness", { slug: "tool-use-stress" }],
      ][request.toolResults.length];
      return step
        ? { toolCalls: [mcpCall(request, "pickled", ...step)] }
        : request.toolResults.at(-1).text.split("\n")[0];
    },
  });
  onTestFinished(() => model.close());
  const env = {
    ...agentEnvironment({ ".codex/config.toml": codexConfig(model.url) }),
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "sk-ant-dummy-key",
    OPENAI_API_KEY: "sk-dummy-key",
    CLAUDE_CODE_MAX_RETRIES: "0",
  };
  const install = async (flags, cwd = undefined) => {
    const { exitCode, stderr } = await pickled(["mcp", "install", ...flags], { env, cwd });
    expect(exitCode, stderr).toBe(0);
  };
  const agent = async (name, args, input = "") => {
    const child = spawn(join(PINNED, name), args, {
      env,
      cwd: makeFolder(),
      stdio: ["pipe", "pipe", "inherit"],
    });
    onTestFinished(() => void child.kill());
    child.stdin.end(input);
    return await text(child.stdout);
  };
  return { HOME: env.HOME, install, agent };
}

test("Claude Code, registered twice, records a turn and runs a harness from another folder", async () => {
  const { install, agent } = await freshUser();
  await install([]);
  await install([]);
  const flags = ["--model", "claude-haiku-4-5", "--tools", "", "--allowedTools", "mcp__pickled"];
  const output = await agent(
    "claude",
    ["-p", "--output-format", "json", ...flags],
    "Grade our last turn.",
  );
  expect(JSON.parse(JSON.parse(output).result)).toMatchObject({
    harness: "tool-use-stress",
    passed: true,
    counts: { messages: 2, toolCalls: 1 },
  });
});

test("Claude Code takes the project and local scopes, and another name", async () => {
  const { HOME, install } = await freshUser();
  const cwd = makeFolder({ ".mcp.json": '{"mcpServers":{"docs":{"command":"docs"}}}' });
  for (const scope of ["project", "project", "local", "local"])
    await install(["-s", scope, "-n", "grader"], cwd);
  const grader = { command: process.execPath, args: [pickledBin, "mcp", "serve"] };
  const read = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
  expect(read(cwd, ".mcp.json").mcpServers).toMatchObject({ docs: { command: "docs" }, grader });
  expect(read(HOME, ".claude.json").projects[cwd].mcpServers).toMatchObject({ grader });
});

test("Codex, registered twice, records a turn and runs a harness from another folder", async () => {
  const { install, agent } = await freshUser();
  await install(["--client", "codex"]);
  await install(["--client", "codex"]);
  const settings = ['default_tools_approval_mode="approve"', "required=true"];
  const flags = settings.flatMap((setting) => ["-c", `mcp_servers.pickled.${setting}`]);
  const output = await agent(
    "codex",
    ["exec", "--json", "--skip-git-repo-check", ...flags, "-"],
    "Grade our last turn.",
  );
  const events = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { item } = events.findLast(({ item }) => item?.tool === "pickled_run_harness");
  expect(JSON.parse(item.result.content[0].text)).toMatchObject({
    passed: true,
    counts: { messages: 2, toolCalls: 1 },
  });
});
