import * as fs from "node:fs";
import { join } from "node:path";
import { walkFiles } from "@pickled/system/internal";
import { makeFolder, writeFiles } from "@pickled/testkit";
import { expect, test } from "vitest";
import { CLAUDE_LAYOUT } from "../src/cli/claude-code/project.ts";
import { withContextFiles } from "../src/project/hand-over.ts";
import { COMMON_LAYOUT } from "../src/project/layout.ts";
import { makeOffer, recordUse } from "../src/project/offer.ts";

const body = Array.from({ length: 100 }, (_, line) => `Step ${line} of acme.`).join("\n");
const SKILL = `---\nname: acme\ndescription: d\n---\n${body}\n`;
const shipment = {
  instructions: { file: "ship/AGENTS.md", text: "Chosen.\n" },
  files: [
    { file: "skills/acme/SKILL.md", path: "SKILL.md", content: SKILL, skill: "acme" },
    { file: "docs/guide.md", path: "docs/guide.md", content: "The guide.\n" },
  ],
};
const PROJECT = { mode: "project", shipment };
const MEMORY = { mode: "memory" };

const snapshot = (root) =>
  walkFiles({ root }).map((path) => {
    const place = join(root, path);
    const isLink = fs.lstatSync(place).isSymbolicLink();
    return [path, isLink ? fs.readlinkSync(place) : fs.readFileSync(place, "utf8")];
  });

function build(cwd, context, work, { layout = CLAUDE_LAYOUT, task = "Do it." } = {}) {
  const call = { context, task, workspace: { cwd }, signal: new AbortController().signal };
  return withContextFiles({ call, cwd, layout }, async (offer) => work(offer));
}

/** A repository that keeps one copy of its files for agents, and links the other names to it. */
function makeLinkedFixture() {
  const cwd = makeFolder({
    "AGENTS.md": "Own.\n",
    "src/AGENTS.md": "Nested.\n",
    ".agents/skills/acme/SKILL.md": "Older.\n",
    ".agents/skills/own/SKILL.md": "---\nname: own\n---\nOwn skill.\n",
    ".claude/settings.json": "{}",
  });
  fs.symlinkSync("AGENTS.md", join(cwd, "CLAUDE.md"));
  fs.symlinkSync("../.agents/skills", join(cwd, ".claude/skills"));
  return cwd;
}

test.each([CLAUDE_LAYOUT, COMMON_LAYOUT])("a linked fixture is left as it was", async (layout) => {
  const cwd = makeLinkedFixture();
  const before = snapshot(cwd);
  const read = (path) => fs.readFileSync(join(cwd, path), "utf8");
  const work = (offer) => {
    expect(read(layout.instructionsFile)).toBe("Own.\n\n\nChosen.\n");
    expect(read(`${layout.skillsFolder}/acme/SKILL.md`)).toBe(SKILL);
    expect(offer.skills.map(({ skill }) => skill)).toEqual(["acme", "own"]);
    writeFiles(cwd, { [`${layout.skillsFolder}/acme/__pycache__/a.pyc`]: "" });
  };
  await build(cwd, PROJECT, work, { layout });
  expect(snapshot(cwd)).toEqual(before);
  const seen = await build(cwd, MEMORY, () => walkFiles({ root: cwd }), { layout });
  expect(seen).toEqual([".claude/settings.json"]);
  expect(snapshot(cwd)).toEqual(before);
});

test("the agent's own edit to the fixture's instructions stays, less what was added", async () => {
  const cwd = makeFolder({ "CLAUDE.md": "Own.\n" });
  await build(cwd, PROJECT, () => fs.appendFileSync(join(cwd, "CLAUDE.md"), "Edited.\n"));
  expect(snapshot(cwd)).toEqual([["CLAUDE.md", "Own.\nEdited.\n"]]);
  const task = "Shorten CLAUDE.md.";
  expect(await build(cwd, MEMORY, () => snapshot(cwd), { task })).toHaveLength(1);
});

test("tidying up follows no link that the agent left", async () => {
  const [cwd, outside] = [makeFolder(), makeFolder({ "guide.md": "Not ours." })];
  await build(cwd, PROJECT, () => {
    fs.rmSync(join(cwd, "docs"), { recursive: true });
    fs.symlinkSync(outside, join(cwd, "docs"));
  });
  expect(snapshot(outside)).toEqual([["guide.md", "Not ours."]]);
});

test("a source never replaces a fixture's file", async () => {
  const cwd = makeFolder({ "docs/guide.md": "Another guide.\n" });
  await expect(build(cwd, PROJECT, () => {})).rejects.toMatchObject({ code: "files-clash" });
  expect(snapshot(cwd)).toEqual([["docs/guide.md", "Another guide.\n"]]);
});

const start = (lines) => SKILL.split("\n").slice(0, lines);

test.each([
  ["cat .agents/skills/acme/SKILL.md", SKILL, ["acme"]],
  [
    "cd .agents/skills/acme; nl SKILL.md | head -40",
    start(40)
      .map((line, at) => `  ${at}\t${line}`)
      .join("\n"),
    ["acme"],
  ],
  ["cat .agents/skills/*/*.md", SKILL, ["acme"]],
  ["head -4 .agents/skills/acme/SKILL.md", start(4).join("\n"), []],
  ["grep 'Step 7 ' .agents/skills/acme/SKILL.md", "Step 7 of acme.", []],
  ["ls .agents/skills/acme/SKILL.md", ".agents/skills/acme/SKILL.md", []],
  ["test -f .agents/skills/acme/SKILL.md", "", []],
])("%s is a load only if it shows the body", (command, result, skillsLoaded) => {
  const call = { name: "shell", kind: "shell", status: "ok", arguments: { command }, result };
  expect(recordUse(makeOffer(shipment, COMMON_LAYOUT), [call]).project).toMatchObject({
    skillsLoaded,
  });
});
