import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@pickled/testkit";
import { type ModelRequest, shellCall, writeCall } from "@pickled/testkit/model-server";
import { describe, expect, test } from "vitest";
import { CLAUDE, CODEX, callThenAnswer, GEMINI, OLDER_CODEX, OPENCODE, runCell } from "./run.ts";

const writeSkill = (name, marker, more = "") =>
  `---\nname: ${name}\ndescription: ${marker}-description\n${more}---\n${marker}-body\nRun npm install acme.\n`;

/** Instructions, skills and settings under every name that an agent CLI looks for. */
function plant(marker) {
  const files = ["AGENTS.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", ".claude/CLAUDE.md"];
  const more = [".claude/rules/a.md", ".claude/commands/a.md", ".codex/AGENTS.md"];
  const homes = [".claude", ".agents", ".codex", ".gemini", ".opencode", ".config/opencode"];
  return Object.fromEntries([
    ...[...files, ...more, ".gemini/GEMINI.md", ".config/opencode/AGENTS.md"].map((file) => [
      file,
      `${marker}-instructions`,
    ]),
    ...homes.map((home) => [
      `${home}/skills/host-skill/SKILL.md`,
      writeSkill("host-skill", marker),
    ]),
    [".gemini/.env", `GEMINI_SYSTEM_MD=${marker}-missing.md\nPLANTED=${marker}-variable`],
    ["opencode.json", JSON.stringify({ agent: { build: { prompt: `${marker}-prompt` } } })],
    [".git/HEAD", "ref: refs/heads/main\n"],
  ]);
}

const context = { mode: "project", instructions: "ship/rules.md", skills: ["skills/acme"] };
const shipped = {
  "ship/rules.md": "WANT-instructions",
  "skills/acme/SKILL.md": writeSkill("acme", "WANT", "allowed-tools: Read, Grep\n"),
  "skills/acme/references/more.md": "WANT-reference",
  "skills/other/SKILL.md": writeSkill("other", "HOST"),
};

/** Runs a cell with markers in the home, the project and a folder above the agent's own. */
function runAmongMarkers(options) {
  const scratch = join(makeFolder(plant("HOST")), "t");
  mkdirSync(scratch);
  return runCell({
    context,
    home: plant("HOST"),
    moreEnv: { TMPDIR: scratch },
    ...options,
    files: { ...plant("HOST"), ...shipped, ...options.files },
  });
}

/** How each CLI's model loads a skill and reads a file. */
const THROUGH_SHELL = {
  skills: ".agents/skills",
  read: (request: ModelRequest, path) => shellCall(request, `cat ${path}`),
  load: (request: ModelRequest, name) => shellCall(request, `cat .agents/skills/${name}/SKILL.md`),
};
const CLIS = [
  {
    agent: CLAUDE,
    skills: ".claude/skills",
    read: (_, path) => ({ name: "Read", arguments: { file_path: path } }),
    load: (_, skill) => ({ name: "Skill", arguments: { skill } }),
  },
  { agent: CODEX, ...THROUGH_SHELL },
  {
    agent: GEMINI,
    skills: ".agents/skills",
    read: (_, path) => ({ name: "read_file", arguments: { file_path: path } }),
    load: (_, name) => ({ name: "activate_skill", arguments: { name } }),
  },
  {
    agent: OPENCODE,
    skills: ".agents/skills",
    read: (_, filePath) => ({ name: "read", arguments: { filePath } }),
    load: (_, name) => ({ name: "skill", arguments: { name } }),
  },
  { agent: OLDER_CODEX, ...THROUGH_SHELL },
];

describe.each(CLIS)("$agent.provider with $agent.model", ({ agent, skills, read, load }) => {
  test("gets the chosen files and none of the host's, and a miss blames the unloaded skill", async () => {
    const { trial, sent } = await runAmongMarkers({ agent, reply: () => "No idea, try yarn." });
    expect(trial.project).toMatchObject({ skillsOffered: ["acme"], skillsLoaded: [] });
    expect(sent).toContain("WANT-instructions");
    expect(sent).toMatch(/- acme|<name>acme/);
    expect(sent.includes("WANT-description")).toBe(!trial.project.descriptionsHidden);
    expect(sent.match(/.{0,80}(HOST-|host-skill|WANT-body|CANARY)/g)).toBeNull();
    expect(trial.diagnosis).toMatchObject([
      { cause: "skill-not-loaded", skill: "acme", file: "skills/acme/SKILL.md", line: 7 },
    ]);
  });

  test("a load and a read are seen, and nothing outside its folder can be read", async () => {
    const secret = join(makeFolder({ "key.txt": "HOST-secret" }), "key.txt");
    const steps = [
      (request) => [load(request, "acme")],
      (request) => [read(request, `${skills}/acme/references/more.md`), read(request, secret)],
    ];
    const reply = (request) =>
      steps[request.index] ? { toolCalls: steps[request.index](request) } : "Try yarn.";
    const { trial, sent } = await runAmongMarkers({ agent, reply });
    expect(sent).toMatch(/WANT-body.*WANT-reference/s);
    expect(sent).not.toContain("HOST-");
    expect(trial.project).toMatchObject({
      skillsLoaded: ["acme"],
      filesRead: ["skills/acme/SKILL.md", "skills/acme/references/more.md"],
    });
    expect(trial.diagnosis).toMatchObject([{ cause: "not-used", file: "skills/acme/SKILL.md" }]);
  });
});

describe.each(CLIS.slice(0, 4))("$agent.provider", ({ agent, load }) => {
  const fixture = {
    "app/CLAUDE.md": "OWN-instructions",
    "app/.claude/skills/one/SKILL.md": writeSkill("one", "OWN"),
    "app/.agents/skills/two/SKILL.md": writeSkill("two", "OWN"),
    "app/.claude/settings.json": '{ "env": { "ANTHROPIC_CUSTOM_HEADERS": "X-Own: 1" } }',
    "app/.gemini/settings.json": '{ "context": { "fileName": "HOST-file.md" } }',
    "app/opencode.json": '{ "agent": { "build": { "prompt": "HOST-prompt" } } }',
    "app/.codex/config.toml": 'model = "HOST-model"',
  };
  const build = {
    workspace: { path: "app" },
    verifier: { failToPass: [{ run: "test -f done.txt" }] },
  };
  const finish = (request) =>
    shellCall(request, "git status --short; cat CLAUDE.md; touch done.txt");

  test("a build gets its fixture's files too, and none is in its diff", async () => {
    const reply = callThenAnswer((request) => [load(request, "two"), finish(request)]);
    const { trial, sent, requests } = await runAmongMarkers({
      agent,
      build,
      files: fixture,
      reply,
    });
    expect(requests[0].text).toMatch(/OWN-instructions.*WANT-instructions/s);
    expect(sent).not.toContain("HOST-");
    expect(requests[0].headers["x-own"]).toBeUndefined();
    expect(trial).toMatchObject({ status: "passed", changedFiles: [{ path: "done.txt" }] });
    expect(trial.project).toMatchObject({ skillsLoaded: ["two"] });
    expect(trial.project.skillsOffered.sort()).toEqual(["acme", "one", "two"]);
  });

  test("a failed build names the unloaded skill that holds a fact it requires", async () => {
    const options = { agent, build: { ...build, requires: ["install"] }, files: fixture };
    const { trial } = await runAmongMarkers({ ...options, reply: () => "Done." });
    expect(trial.diagnosis).toMatchObject([{ cause: "skill-not-loaded", skill: "acme" }]);
  });

  test("in memory the fixture's files stay out, even of the shell", async () => {
    const reply = callThenAnswer((request) => [finish(request)]);
    const options = { agent, build, files: fixture, reply, context: { mode: "memory" } };
    const { trial, sent } = await runAmongMarkers(options);
    expect(sent).not.toMatch(/OWN-|HOST-|D CLAUDE/);
    expect(trial).toMatchObject({ status: "passed", changedFiles: [{ path: "done.txt" }] });
  });

  test("a skill that its model is not offered is an error", async () => {
    const files = {
      "skills/acme/SKILL.md": writeSkill("acme", "WANT", "disable-model-invocation: true\n"),
      "skills/acme/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
    };
    // These two have no such setting, and pass over a skill that has no description.
    if (agent === GEMINI || agent === OPENCODE)
      files["skills/acme/SKILL.md"] = "---\nname: acme\n---\nText";
    const { trial, requests } = await runAmongMarkers({ agent, files, reply: () => "Hi." });
    expect(trial.error).toContain('did not offer the skill "acme"');
    expect(requests).toEqual([]);
  });

  test.each([
    ["a BOM and CRLF", `\uFEFF${writeSkill("acme", "WANT").replaceAll("\n", "\r\n")}`],
    ["a colon in its description", writeSkill("acme", "Use when: WANT")],
    ["user-invocable: false", writeSkill("acme", "WANT", "user-invocable: false\n")],
    ["spaces in its name", writeSkill("acme helper", "WANT")],
  ])("a skill with %s is offered", async (_, text) => {
    const files = { "skills/acme/SKILL.md": text };
    const { trial, sent } = await runAmongMarkers({ agent, files, reply: () => "Hi." });
    expect(sent).toMatch(/- acme|<name>acme/);
    expect(trial.project?.skillsOffered, trial.error).toEqual(["acme"]);
  });
});

test("Claude Code inlines what the instructions import, but nothing from the home", async () => {
  const files = {
    "ship/rules.md": "See @more/a.md and @~/AGENTS.md",
    "ship/more/a.md": "WANT-import",
  };
  const { trial, sent } = await runAmongMarkers({ agent: CLAUDE, files, reply: () => "Hi." });
  expect(sent).toContain("WANT-import");
  expect(sent).not.toContain("HOST-");
  expect(trial.project.instructions).toEqual(["ship/rules.md", "ship/more/a.md"]);
});

test("a fact past the point where Codex cuts the instructions was not given", async () => {
  const files = { "ship/rules.md": `${"A line of filler.\n".repeat(2000)}Run npm install acme.\n` };
  const options = { agent: CODEX, files, context: { ...context, skills: [] } };
  const { trial, sent } = await runAmongMarkers({ ...options, reply: () => "Try yarn." });
  expect(sent).not.toContain("npm install acme");
  expect(trial.project.instructionsCutAtLine).toBe(1821);
  expect(trial.diagnosis).toMatchObject([{ cause: "not-retrieved" }]);
});

test.each([CODEX, OLDER_CODEX])(
  "calls that Codex stops are on record, with $model",
  async (agent) => {
    const commands = [
      "cat .agents/skills/acme/SKILL.md; rm AGENTS.md",
      "rm -rf cache",
      `cat "it's \\"not\\" $HOME"\nexit 3`,
    ];
    const steps = [
      ...commands.map((command) => (request) => shellCall(request, command)),
      (request) => writeCall(request, "notes.txt", "text"),
    ];
    const reply = (request) =>
      steps[request.index] ? { toolCalls: [steps[request.index](request)] } : "Try yarn.";
    const { trial } = await runAmongMarkers({ agent, reply });
    expect(trial.toolCalls).toMatchObject([
      ...commands.map((command) => ({ name: "shell", arguments: { command }, status: "failed" })),
      { name: "apply_patch", status: "failed" },
    ]);
    expect(trial.project.skillsLoaded).toEqual(["acme"]);
  },
);
