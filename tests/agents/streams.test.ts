import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder, writeFiles } from "@pickled/testkit";
import { startDocsServer } from "@pickled/testkit/docs-server";
import { mcpCall, shellCall, startModelServer, writeCall } from "@pickled/testkit/model-server";
import { expect, onTestFinished, test } from "vitest";
import { parseTrace } from "../../packages/trace/src/index.ts";
import { agentEnvironment } from "./environment.ts";
import { startSite } from "./site.ts";

// The readers' own tests use these recordings. RECORD=1 writes them again.
const RECORDED = fileURLToPath(new URL("../../packages/trace/test/recorded", import.meta.url));

/** Plays the replies in order. One that is a function makes a call for the request. */
async function startScript(replies) {
  let next = 0;
  const server = await startModelServer({
    reply(request) {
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
    const child = execFile(program, args, { cwd, env }, (_, stdout) => resolve({ stdout, cwd }));
    child.stdin.end("Tidy up.");
  });
}

function readFolder(root, pattern) {
  const paths = readdirSync(root, { recursive: true }).filter((path) => pattern.test(path));
  return paths.sort().map((path) => readFileSync(join(root, path), "utf8"));
}

/** These lines and long strings hold the CLIs' own prompts, and details of the host. */
const LEFT_OUT = /"type":"(attachment|api-request[a-z-]*|world_state|additional_tools)"/;

function trim(text, folders) {
  const shorten = (_, value) => (typeof value === "string" && value.length > 700 ? "…" : value);
  const named = Object.entries(folders).reduce((all, [to, from]) => all.replaceAll(from, to), text);
  const lines = named.split("\n").filter((line) => line !== "" && !LEFT_OUT.test(line));
  return `${lines.map((line) => JSON.stringify(JSON.parse(line), shorten)).join("\n")}\n`;
}

function outline(texts) {
  const { messages, tool_calls } = parseTrace({ text: texts.join("") }).trace;
  return [
    messages.filter(({ role }) => role === "assistant"),
    tool_calls.map(({ name, command, error }) => [name, command, error !== undefined]),
  ];
}

function compare(files, { cwd, env }) {
  const folders = { "/project": cwd, "/home/user": env.HOME, "/scratch": env.TMPDIR };
  const fresh = Object.entries(files).map(([name, text]) => [name, trim(text, folders)]);
  if (process.env.RECORD) writeFiles(RECORDED, Object.fromEntries(fresh));
  expect(outline(fresh.map(([, text]) => text))).toEqual(
    outline(fresh.map(([name]) => readFileSync(join(RECORDED, name), "utf8"))),
  );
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
  return { ...(await run("claude", args.flat(), env)), env };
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
  compare({ [`claude-${name}.jsonl`]: result.stdout }, result);
});

test("Claude Code: a page that is missing", async () => {
  const { url, certificate } = await startSite(404, "Gone.");
  const replies = [call("WebFetch", { url, prompt: "How is it installed?" }), "I fetched it."];
  const result = await runClaude(replies, { NODE_EXTRA_CA_CERTS: certificate });
  compare({ "claude-missing-page.jsonl": result.stdout }, result);
});

test("Claude Code: a subagent", async () => {
  const task = { description: "tidy", prompt: "Remove it.", run_in_background: false };
  const result = await runClaude([call("Agent", task), WORK[0], "Removed.", "All done."]);
  const projects = join(result.env.HOME, ".claude/projects");
  const [session] = readFolder(projects, /^[^/]+\/[^/]+\.jsonl$/);
  const [subagent] = readFolder(projects, /subagents\/.+\.jsonl$/);
  compare({ "claude-subagent.jsonl": result.stdout }, result);
  compare(
    { "claude-session.jsonl": session, "claude-session/subagents/agent-1.jsonl": subagent },
    result,
  );
});

const SCRIPTS = [
  script(`const names = ["a", "b"];
    for (const name of names) text(await tools.exec_command({ cmd: "touch " + name }));`),
  script(`await Promise.all([
    tools.exec_command({ cmd: 'rm a' }),
    tools.exec_command({ cmd: \`rm missing\` }),
  ]);`),
  script("text(1 + 1)"),
  "All done.",
];

test.each([
  ["work", "gpt-6.3-astra", WORK],
  ["older-work", "gpt-5.5", WORK],
  ["scripts", "gpt-6.3-astra", SCRIPTS],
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
  compare({ [`codex-${name}.jsonl`]: result.stdout }, { ...result, env });
  if (replies.length < 3) return;
  const [rollout] = readFolder(join(env.HOME, ".codex/sessions"), /\.jsonl$/);
  compare({ [`codex-${name}-rollout.jsonl`]: rollout }, { ...result, env });
});
