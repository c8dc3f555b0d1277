import { expect, test } from "vitest";
import { findingsIn, lines, withDeleted } from "./support.ts";

const TREE = { "src/queue.ts": "", "src/store.ts": "", ".acme/docs/plan.txt": "" };
const DELETED = ["src/worker.ts", ".gemini/commands/go.toml", "lib/Node.js", "lib/form.md"];
const SKILL = ".newagent/skills/jobs/SKILL.md";
const audit = (text, file = "AGENTS.md") => {
  const head = file === SKILL ? "---\nname: jobs\ndescription: Runs jobs.\n---" : "# Acme";
  return findingsIn(withDeleted({ ...TREE, [file]: lines(head, "", text) }, DELETED));
};
const draw = (last) => lines("```", "src/", "├── queue.ts", "├── store.ts", `└── ${last}`, "```");

test.each([
  ["a wished-for layout", `## Recommended layout\n\n${draw("retry.ts")}`],
  ["an optional entry", draw("retry.ts  # optional")],
  ["a file that may be missing", "Log through `src/log.ts` (or add the helpers there if missing)."],
  ["what a tool's user would make", "The plan is `.acme/docs/plan.md`."],
  ["where another tool keeps its set-up", "Gemini reads `.gemini/commands/*.toml`."],
  ["a word that was also a file's name", "It runs on Node.js today."],
  ["a page's name that history has elsewhere", "Be brief: `form.md`."],
  ["a lone folder in a command", "Search with `grep -rn TODO lib/`."],
  ["a lone folder that history never saw", "Results land in its `nodes/` subdirectory."],
  ["a part of a worked example", "## Example 2\n\n### Code\n\nIt is in `src/retry.ts`."],
  ["a link with a line number", "See [the queue](src/queue.ts:12)."],
  ["a skill's link from the project's top", "See [the queue](src/queue.ts).", SKILL],
])("says nothing of %s", async (_, text, file) => {
  expect(await audit(text, file)).toEqual([]);
});

test.each([
  ["a path after a worked example", "## Example\n\nOne.\n\n## Code\n\nIt is in `src/retry.ts`."],
  ["an entry of a plain diagram", draw("retry.ts")],
  ["a deleted entry of a wished-for layout", `## Recommended layout\n\n${draw("worker.ts")}`],
  ["a skill's link that leads nowhere from any folder", "See [it](src/worker.ts:3).", SKILL],
])("still reports %s", async (_, text, file) => {
  expect(await audit(text, file)).toEqual([expect.stringContaining("broken-")]);
});
