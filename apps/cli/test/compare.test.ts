import { makeFolder, pickled } from "@pickled/testkit";
import { expect, test } from "vitest";
import { manyTasks, missed, questions, yes } from "../../../packages/receipts/test/fixtures.ts";

function receipt(failing, more) {
  const tasks = manyTasks(8, (index) => ({ "api/handed": [index < failing ? missed() : yes()] }));
  return JSON.stringify(questions(tasks, more));
}

const compare = (current, flags) =>
  pickled(["compare", "old.json", "new.json", ...flags], {
    cwd: makeFolder({ "old.json": receipt(0), "new.json": current }),
  });

test.each([
  [0, "no regression", receipt(0), []],
  [0, "inconclusive", receipt(1), ["--format", "markdown"]],
  [1, "--fail-on-drop", receipt(1), ["--fail-on-drop"]],
  [1, '"verdict": "regression"', receipt(7), ["--json"]],
  [3, "is partial", receipt(0, { status: "partial" }), []],
])("exits %i and prints %s", async (exitCode, words, current, flags) => {
  expect(await compare(current, flags)).toMatchObject({
    exitCode,
    stdout: expect.stringContaining(words),
  });
});

test("a file that is no receipt exits 2", async () => {
  const { exitCode, stdout, stderr } = await compare("{}", ["--json"]);
  expect([exitCode, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("new.json is not a receipt");
});
