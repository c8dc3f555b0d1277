import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { git, makeRepository } from "@pickled/testkit";
import { expect, test } from "vitest";
import { findingsIn, lines, withDeleted } from "./support.ts";

const TREE = { "src/queue.ts": "", "src/store.ts": "" };
const COMMAND = ".claude/commands/review.md";

function commit(root, file, text) {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), text);
  git(root, "add", "--all");
  git(root, "commit", "--quiet", "--message", "Write");
}

test("a line that outlived its path has rotted, however its table is laid out since", async () => {
  const root = withDeleted({ ...TREE, [COMMAND]: "| `src/worker.ts` | jobs |" }, ["src/worker.ts"]);
  commit(root, COMMAND, lines("# Review", "| `src/worker.ts`    | jobs |"));
  expect(await findingsIn(root)).toEqual([`${COMMAND}:2 broken-path src/worker.ts`]);
});

test("a line that was reworded with the removal, or after it, may tell of it in any words", async () => {
  const files = { ...TREE, "AGENTS.md": "Jobs run in `src/worker.ts`." };
  const note = "We outgrew `src/worker.ts` in May.";
  const after = withDeleted(files, ["src/worker.ts"]);
  commit(after, "AGENTS.md", note);
  expect(await findingsIn(after)).toEqual([]);
  const together = makeRepository({ ...files, "src/worker.ts": "" });
  rmSync(join(together, "src/worker.ts"));
  commit(together, "AGENTS.md", note);
  expect(await findingsIn(together)).toEqual([]);
});

test("a path that was gone before it was named is judged as if it had never been", async () => {
  const root = withDeleted(TREE, ["src/worker.ts", "tools/generators/a.ts"]);
  const text = "Look in `tools/generators/` and `src/worker.ts`.";
  commit(root, COMMAND, text);
  commit(root, "AGENTS.md", text);
  expect(await findingsIn(root)).toEqual(["AGENTS.md:1 broken-path src/worker.ts"]);
});

test("a removal counts before it is committed", async () => {
  const root = makeRepository({ ...TREE, "src/worker.ts": "" });
  commit(root, COMMAND, "Read `src/worker.ts`.");
  rmSync(join(root, "src/worker.ts"));
  expect(await findingsIn(root)).toEqual([`${COMMAND}:1 broken-path src/worker.ts`]);
});

test("a command's examples and guesses are no references, and nor is an archive", async () => {
  const text = lines(
    "Name the file, e.g. `src/worker.ts`.",
    "",
    "Follow `src/style.md`.",
    "```",
    "- Updated src/pool.ts with retries",
    "```",
  );
  const files = { ...TREE, [COMMAND]: text, "archive/v1/AGENTS.md": "See `src/pool.ts`." };
  expect(await findingsIn(withDeleted(files, ["src/worker.ts", "src/pool.ts"]))).toEqual([]);
});

test("where history is long, a data file or a drawn entry that it never saw is left alone", async () => {
  const diagram = ["```", "src/", "├── queue.ts", "├── store.ts", "└── cache.ts", "```"];
  const text = lines("Progress is in `src/progress.json`, pools in `src/pool.ts`.", ...diagram);
  const deleted = Array.from({ length: 20 }, (_, index) => `old/${index}.ts`);
  expect(await findingsIn(withDeleted({ ...TREE, "AGENTS.md": text }, deleted))).toEqual([
    "AGENTS.md:1 broken-path src/pool.ts",
  ]);
});
