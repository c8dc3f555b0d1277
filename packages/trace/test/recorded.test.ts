import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { parseTrace, toTrace, viewCall } from "../src/internal.ts";
import { jsonLines, readAll } from "./helpers.ts";

const RECORDED = fileURLToPath(new URL("recorded", import.meta.url));
const COMMANDS = ["rm scratch.txt", `echo "it's broken"; exit 3`];

async function readRun(name) {
  const [run, ...others] = await readAll(join(RECORDED, name));
  expect(parseTrace({ text: run.text() }).trace).toEqual(run.trace);
  expect([run.refused, others]).toEqual([undefined, []]);
  expect(toTrace({ value: run.trace })).toEqual(run.trace);
  return run.trace;
}

/** The lines of a session's own file, without its subagents'. */
function readMainFile(name) {
  const folder = join(RECORDED, name);
  const texts = readdirSync(folder)
    .filter((file) => file.endsWith(".jsonl"))
    .map((file) => readFileSync(join(folder, file), "utf8"));
  return texts.find((text) => !text.includes('"thread_spawn"'));
}

const listReplies = ({ messages }) =>
  messages.flatMap(({ role, content }) => (role === "assistant" ? [content] : []));

test.each([
  ["claude-work.jsonl", 5],
  ["codex-work.jsonl", 5],
  ["codex-work-rollout", 5],
  ["codex-older-work-rollout", 5],
  ["gemini-work.jsonl", 4],
  ["gemini-work-session", 4],
  ["opencode-work.jsonl", 5],
  ["opencode-work-export", 5],
])("shell commands look the same in %s", async (name, count) => {
  const trace = await readRun(name);
  const views = trace.tool_calls.map(viewCall).filter(({ names }) => names.includes("Bash"));
  expect(views.map((view) => view.arguments.command)).toEqual(COMMANDS);
  expect(trace.tool_calls).toHaveLength(count);
  expect(listReplies(trace)).toEqual(["All done."]);
  // Gemini CLI's stream leaves out exit codes.
  const failed = name !== "gemini-work.jsonl";
  expect(trace.tool_calls.slice(0, 2).map(({ error }) => Boolean(error))).toEqual([false, failed]);
});

describe("subagents", () => {
  test.each([
    "claude-session",
    "claude-subagent.jsonl",
    "codex-subagent-rollout",
    "gemini-subagent-session",
    "opencode-subagent-export",
  ])("%s is one run, with the subagent's call and without its words", async (name) => {
    const trace = await readRun(name);
    expect(trace.tool_calls.filter(({ command }) => command)).toMatchObject([
      { command: "rm scratch.txt", subagent: expect.any(String) },
    ]);
    expect(
      trace.tool_calls.filter(({ name }) => /^(Agent|spawn_agent|invoke_agent|task)$/.test(name)),
    ).toHaveLength(1);
    expect(listReplies(trace)).toEqual(["All done."]);
    expect(trace.messages.filter(({ role }) => role === "user").length).toBeLessThan(2);
  });

  test.each(["claude-session", "codex-subagent-rollout", "gemini-subagent-session"])(
    "%s is refused without the subagent's file",
    (name) => {
      expect(() => parseTrace({ text: readMainFile(name) })).toThrow(
        /lacks the calls of the subagent/,
      );
    },
  );

  test.each(["codex", "gemini", "opencode"])(
    "%s's stream hides them, and is refused",
    async (cli) => {
      const [{ refused }] = await readAll(join(RECORDED, `${cli}-subagent.jsonl`));
      expect(refused.message).toMatch(`${cli}-subagent.jsonl: it lacks the calls of a subagent`);
    },
  );
});

describe("Codex's exec scripts", () => {
  const listCommands = ({ tool_calls }) =>
    tool_calls.flatMap(({ command, error }) => (command ? [[command, error]] : []));

  test("loops and parallel calls read as `exec --json` shows them", async () => {
    const commands = listCommands(await readRun("codex-scripts-rollout"));
    expect(commands).toEqual(listCommands(await readRun("codex-scripts.jsonl")));
    expect(commands.map(([command]) => command)).toEqual([
      "touch a",
      "touch b",
      "rm a",
      "sleep 1; rm missing",
    ]);
  });

  const withoutEvents = (name) => readMainFile(name).replace(/^.*"event_msg".*\n/gm, "");

  test("a rollout without events is read from the scripts' text", async () => {
    const { trace } = parseTrace({ text: withoutEvents("codex-work-rollout") });
    const outline = ({ tool_calls }) =>
      tool_calls.map(({ name, command, error }) => [name, command, !error]);
    expect(outline(trace)).toEqual(outline(await readRun("codex-work-rollout")));
  });

  const readScript = (input) =>
    parseTrace({
      text: jsonLines({
        type: "response_item",
        payload: { type: "custom_tool_call", name: "exec", call_id: "a", input },
      }),
    }).trace;

  test.each([
    "await tools.exec_command({cmd:'rm a'})",
    'const dir = "a"; await tools["exec_command"]({ "cmd": `rm ${dir}`, })',
    'const cmd = "rm" + " a"; // tools.apply_patch("")\ntools.exec_command({ cmd })',
    'if (true) { await tools.shell({ command: ["bash", "-lc", "rm a"] }) }',
  ])("%s", (input) => {
    expect(listCommands(readScript(input))).toEqual([["rm a", undefined]]);
  });

  test.each([
    'for (const cmd of ["rm a"]) tools.exec_command({ cmd })',
    'const { exec_command: run } = tools; run({ cmd: "rm a" })',
    'const input = { cmd: "ls" }; input.cmd = "rm a"; tools.exec_command(input)',
    'const cmd = "ls"; ["rm a"].map((cmd) => tools.exec_command({ cmd }))',
    'tools.exec_command({ cmd: "ls", ...other })',
    `const a0 = "x"; ${Array.from({ length: 40 }, (_, n) => `const a${n + 1} = a${n} + a${n};`).join("")} tools.shell(a40)`,
  ])("refuses script %#", (input) => {
    expect(() => readScript(input)).toThrow(/is a script that works out its calls/);
  });
});
