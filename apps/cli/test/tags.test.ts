import { makeFolder, pickled } from "@pickled/testkit";
import { expect, test } from "vitest";

const CONFIG = `schemaVersion: 2
product: { name: kiln, description: A cache }
agents: { echo: { provider: command, command: [echo, kiln warm] } }
contexts: { blind: { mode: memory } }
defaults: { agents: [echo], contexts: [blind] }
questions:
  - { id: a, question: "A?", tags: [smoke], expects: [{ match: { allOf: [kiln warm] } }] }
  - { id: b, question: "B?", tags: [slow, api], expects: [a.1] }
  - { id: c, question: "C?", expects: [a.1] }
`;

test("--tag keeps the tasks with any of the tags, and --resume tells such runs apart", async () => {
  const cwd = makeFolder({ "pickled.yml": CONFIG });
  const run = async (...flags) => JSON.parse((await pickled([...flags, "--json"], { cwd })).stdout);
  const tagged = await run("check", "--tag", "smoke", "--tag", "api");
  expect(tagged.questions.map(({ id }) => id)).toEqual(["a", "b"]);
  expect((await run("check", "--tag", "slow", "--resume")).runId).not.toBe(tagged.runId);
  expect((await run("check", "--tag", "api", "--tag", "smoke", "--resume")).runId).toBe(
    tagged.runId,
  );
  expect((await run("test", "--tag", "slow")).questions.map(({ id }) => id)).toEqual(["b"]);
});

test.each([
  [["check", "--tag", "smok"], '--tag "smok" names no tag. Did you mean "smoke"?'],
  [["ci", "--tag", "smoke", "--task", "c"], "None of the chosen tasks has the tag smoke"],
])("%j is refused", async (args, words) => {
  const { exitCode, stderr } = await pickled(args, { cwd: makeFolder({ "pickled.yml": CONFIG }) });
  expect(stderr).toContain(words);
  expect(exitCode).toBe(2);
});
