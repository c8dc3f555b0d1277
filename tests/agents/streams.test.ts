import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder, writeFiles } from "@pickled/testkit";
import { startDocsServer } from "@pickled/testkit/docs-server";
import { listen } from "@pickled/testkit/loopback";
import { mcpCall, shellCall, startModelServer, writeCall } from "@pickled/testkit/model-server";
import { expect, onTestFinished, test } from "vitest";
import { readTraces } from "../../packages/trace/src/index.ts";
import { agentEnvironment } from "./environment.ts";
import { startSite } from "./site.ts";

// The readers' own tests use these recordings. RECORD=1 writes them again.
const RECORDED = fileURLToPath(new URL("../../packages/trace/test/recorded", import.meta.url));

/** Plays the replies in order. One that is a function makes a call for the request. */
async function startScript(replies) {
  let next = 0;
  const server = await startModelServer({
    reply(request) {
      if (request.headers["x-openai-subagent"]) {
        const hasRun = request.text.includes("exit_code");
        return hasRun ? "Removed." : { toolCalls: [WORK[0](request)] };
      }
      const reply = replies[Math.min(next++, replies.length - 1)];
      return typeof reply === "function" ? { toolCalls: [reply(request)] } : reply;
    },
  });
  onTestFinished(server.close);
  return server;
}

async function startDocs() {
  const docs = await startDocsServer({ pages: { install: "Run npm install acme." } });
  onTestFinished(docs.close);
  return docs;
}

const shell = (command) => (request) => shellCall(request, command);
const call = (name, input) => () => ({ name, arguments: input });
const script = (input) => () => ({ name: "exec", input });

/** What every agent does, so that their traces can be compared. */
const WORK = [
  shell("rm scratch.txt"),
  shell(`echo "it's broken"; exit 3`),
  (request) => writeCall(request, "done.txt", "done\n"),
  (request) => mcpCall(request, "docs", "read_page", { page: "install" }),
  (request) => mcpCall(request, "docs", "read_page", { page: "gone" }),
  "All done.",
];

function run(program, args, env) {
  const cwd = makeFolder({ "scratch.txt": "" });
  return new Promise((resolve) => {
    const child = execFile(program, args, { cwd, env }, (_, stdout) =>
      resolve({ stdout, cwd, env }),
    );
    child.stdin.end("Tidy up.");
  });
}

/** These lines and long strings hold the CLIs' own prompts, and details of the host. */
const LEFT_OUT = /"type":"(attachment|api-request[a-z-]*|world_state|additional_tools)"/;

function trim(text, folders) {
  const shorten = (_, value) => (typeof value === "string" && value.length > 700 ? "…" : value);
  const named = Object.entries(folders).reduce((all, [to, from]) => all.replaceAll(from, to), text);
  const lines = named.split("\n").filter((line) => line !== "" && !LEFT_OUT.test(line));
  return `${lines.map((line) => JSON.stringify(JSON.parse(line), shorten)).join("\n")}\n`;
}

async function outline(path) {
  const runs = [];
  for await (const { trace, refused } of readTraces({ paths: [path] })) {
    const replies = trace?.messages.filter(({ role }) => role === "assistant");
    const calls = trace?.tool_calls.map(({ name, command, error }) => [name, command, !error]);
    runs.push(refused?.code ?? [replies, calls]);
  }
  return runs;
}

/** Checks that a run's files read as its recording does. */
async function compare(name, files, { cwd, env }) {
  const folders = { "/project": cwd, "/home/user": env.HOME, "/scratch": env.TMPDIR };
  const fresh = Object.fromEntries(files.map(([path, text]) => [path, trim(text, folders)]));
  if (process.env.RECORD) {
    rmSync(join(RECORDED, name), { recursive: true, force: true });
    writeFiles(RECORDED, fresh);
  }
  expect(await outline(join(makeFolder(fresh), name))).toEqual(await outline(join(RECORDED, name)));
}

const compareOutput = (name, result) =>
  compare(`${name}.jsonl`, [[`${name}.jsonl`, result.stdout]], result);

/** Session files keep the end of their path, by which their subagents are found. */
function compareSession(name, result, folder, pattern) {
  const root = join(result.env.HOME, folder);
  const files = readdirSync(root, { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => [`${name}/${pattern.exec(path)[1]}`, readFileSync(join(root, path), "utf8")]);
  return compare(name, files, result);
}

async function runClaude(replies, more = {}) {
  const [{ url }, docs] = [await startScript(replies), await startDocs()];
  const env = {
    ...agentEnvironment(),
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy-key-1",
    CLAUDE_CODE_MAX_RETRIES: "0",
    ...more,
  };
  const args = [
    ["-p", "--output-format", "stream-json", "--verbose", "--model", "claude-haiku-4-5"],
    ["--tools", "Bash,Write,WebFetch,Agent", "--allowedTools", "Bash,WebFetch,mcp__docs"],
    ["--permission-mode", "acceptEdits", "--settings", '{"skipWebFetchPreflight":true}'],
    ["--mcp-config", JSON.stringify({ mcpServers: { docs: { type: "http", url: docs.url } } })],
    ["--strict-mcp-config", "--disable-slash-commands"],
  ];
  return run("claude", args.flat(), env);
}

test.each([
  ["work", WORK],
  ["refusal", [{ text: "I will not", stop: "refusal" }, "Run npm install acme."]],
  ["cut-off", [{ text: "Run npm", stop: "max-tokens" }, "install acme."]],
  ["bad-key", [{ error: { status: 401 } }]],
  [
    "denied",
    [call("Write", { file_path: "../outside.txt", content: "" }), call("Missing", {}), "I cannot."],
  ],
])("Claude Code: %s", async (name, replies) => {
  const result = await runClaude(replies);
  await compareOutput(`claude-${name}`, result);
});

test("Claude Code: a page that is missing", async () => {
  const { url, certificate } = await startSite(404, "Gone.");
  const replies = [call("WebFetch", { url, prompt: "How is it installed?" }), "I fetched it."];
  const result = await runClaude(replies, { NODE_EXTRA_CA_CERTS: certificate });
  await compareOutput("claude-missing-page", result);
});

test("Claude Code: a subagent", async () => {
  const task = { description: "tidy", prompt: "Remove it.", run_in_background: false };
  const result = await runClaude([call("Agent", task), WORK[0], "Removed.", "All done."]);
  await compareOutput("claude-subagent", result);
  await compareSession("claude-session", result, ".claude/projects", /^[^/]+\/(.+\.jsonl)$/);
});

const SCRIPTS = [
  script(`const names = ["a", "b"];
    for (const name of names) text(await tools.exec_command({ cmd: "touch " + name }));`),
  script(`await Promise.all([
    tools.exec_command({ cmd: 'rm a' }),
    tools.exec_command({ cmd: \`sleep 1; rm missing\` }),
  ]);`),
  script("text(1 + 1)"),
  "All done.",
];

const collaborate = (name, input) => () => ({ name, namespace: "collaboration", arguments: input });
const SPAWNING = [
  collaborate("spawn_agent", { task_name: "tidy", message: "Remove it." }),
  collaborate("wait_agent", {}),
  "All done.",
];

test.each([
  ["work", "gpt-6.3-astra", WORK],
  ["older-work", "gpt-5.5", WORK],
  ["scripts", "gpt-6.3-astra", SCRIPTS],
  ["subagent", "gpt-6.3-astra", SPAWNING],
  ["retried", "gpt-5.5", [{ text: "Run npm", cutShort: true }, "Run npm install acme."]],
  ["bad-request", "gpt-5.5", [{ error: { status: 400 } }]],
])("Codex: %s", async (name, model, replies) => {
  const [{ url }, docs] = [await startScript(replies), await startDocs()];
  const config = `model = "${model}"
    model_provider = "scripted"
    approval_policy = "never"
    sandbox_mode = "danger-full-access"
    web_search = "disabled"
    check_for_update_on_startup = false
    analytics.enabled = false
    feedback.enabled = false
    otel.metrics_exporter = "none"
    skills.include_instructions = false
    features = { plugins = false, apps = false, shell_snapshot = false }
    model_providers.scripted = { name = "S", base_url = "${url}/v1", env_key = "KEY" }
    mcp_servers.docs = { url = "${docs.url}", required = true }`;
  const env = { ...agentEnvironment({ ".codex/config.toml": config }), KEY: "dummy-key-1" };
  const result = await run("codex", ["exec", "--json", "--skip-git-repo-check", "-"], env);
  await compareOutput(`codex-${name}`, result);
  if (replies.length < 3) return;
  await compareSession(`codex-${name}-rollout`, result, ".codex/sessions", /([^/]+\.jsonl)$/);
});

const FAILURES = [
  ["bad-key", [{ error: { status: 401 } }]],
  ["denied", [call("missing", {}), "I cannot."]],
];
const DELEGATION = { agent_name: "generalist", prompt: "Remove it." };
const HAND_BACK = call("complete_task", { result: { response: "Removed." } });

test.each([
  // It lists only the first page of a server's tools.
  ["work", [...WORK.slice(0, 3), call("mcp_docs_search_docs", { query: "npm" }), "All done."]],
  ["subagent", [call("invoke_agent", DELEGATION), WORK[0], HAND_BACK, "All done."]],
  ...FAILURES,
])("Gemini CLI: %s", async (name, replies) => {
  const [{ url }, docs] = [await startScript(replies), await startDocs()];
  const settings = {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    security: { auth: { selectedType: "gemini-api-key" } },
    tools: { useRipgrep: false },
    mcpServers: { docs: { httpUrl: docs.url } },
  };
  const env = {
    ...agentEnvironment({ ".gemini/settings.json": JSON.stringify(settings) }),
    GEMINI_API_KEY: "dummy-key-1",
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    GEMINI_CLI_NO_RELAUNCH: "true",
    GEMINI_TELEMETRY_ENABLED: "false",
    METADATA_SERVER_DETECTION: "none",
  };
  const args = ["-o", "stream-json", "--approval-mode", "yolo", "-m", "gemini-2.5-pro"];
  const result = await run("gemini", args, env);
  await compareOutput(`gemini-${name}`, result);
  if (replies.length < 3) return;
  await compareSession(`gemini-${name}-session`, result, ".gemini/tmp", /chats\/(.+\.jsonl)$/);
});

test.each([
  ["work", WORK],
  [
    "subagent",
    [
      call("task", { description: "tidy", prompt: "Remove it.", subagent_type: "general" }),
      WORK[0],
      "Removed.",
      "All done.",
    ],
  ],
  ["cut-off", [{ text: "Run npm", stop: "max-tokens" }]],
  ["refusal", [{ text: "I will not", stop: "refusal" }]],
  ...FAILURES,
])("opencode: %s", async (name, replies) => {
  const [{ url }, docs] = [await startScript(replies), await startDocs()];
  const registry = await listen(createServer((_, response) => response.writeHead(404).end()));
  onTestFinished(registry.close);
  const config = {
    model: "anthropic/claude-haiku-4-5",
    enabled_providers: ["anthropic"],
    provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: "dummy-key-1" } } },
    agent: { title: { disable: true } },
    mcp: { docs: { type: "remote", url: docs.url } },
    ...{ autoupdate: false, share: "disabled", snapshot: false, lsp: false, formatter: false },
  };
  const off = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"];
  const env = {
    ...agentEnvironment(),
    ...Object.fromEntries(off.map((what) => [`OPENCODE_DISABLE_${what}`, "1"])),
    OPENCODE_PURE: "1",
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    npm_config_registry: registry.url,
  };
  const result = await run("opencode", ["run", "--format", "json"], env);
  await compareOutput(`opencode-${name}`, result);
  if (replies.length < 3) return;
  const files = [];
  for (const id of new Set(result.stdout.match(/ses_\w+/g))) {
    const { stdout } = await run("opencode", ["export", id], env);
    files.push([`opencode-${name}-export/${id}.json`, JSON.stringify(JSON.parse(stdout))]);
  }
  await compare(`opencode-${name}-export`, files, result);
});
