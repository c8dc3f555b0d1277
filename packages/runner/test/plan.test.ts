import { loadProject } from "@pickled/config";
import { makeFolder } from "@pickled/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { planTasks, runTasks } from "../src/index.ts";
import { makePlan } from "../src/plan/make-plan.ts";
import { openSuite, suiteConfig } from "./support.ts";

const names = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

function projectOf(taskIds) {
  const config = {
    schemaVersion: 2,
    product: { name: "acme", description: "A job queue" },
    sources: { readme: { path: "./README.md" } },
    agents: Object.fromEntries(names("a", 3).map((id) => [id, { provider: "keyword" }])),
    contexts: Object.fromEntries(
      names("c", 3).map((id) => [id, { mode: "inject", source: "readme" }]),
    ),
    facts: { install: { statement: "From npm.", match: { allOf: ["npm"] } } },
    questions: taskIds.map((id) => ({
      id,
      question: "How do I install it?",
      agents: names("a", 3),
      contexts: names("c", 3),
      expects: ["install"],
    })),
  };
  return loadProject({
    path: makeFolder({
      "pickled.yml": JSON.stringify(config),
      "README.md": "Install it with npm.",
    }),
    env: {},
  });
}

const cellNames = (project, selection) =>
  makePlan({ project, kind: "questions", selection }).cells.map(
    ({ task, agent, context }) => `${task.id} ${agent.id} ${context.id}`,
  );

test("a sample is fixed by the seed, and unmoved by other tasks", async () => {
  const [alone, among] = await Promise.all([
    projectOf(["mine"]),
    projectOf(["before", "mine", "after"]),
  ]);
  fc.assert(
    fc.property(fc.string(), fc.integer({ min: 1, max: 12 }), (seed, sample) => {
      const cells = cellNames(alone, { seed, sample });
      expect(cells).toHaveLength(Math.min(sample, 9));
      expect(cellNames(among, { seed, sample }).filter((cell) => cell.startsWith("mine"))).toEqual(
        cells,
      );
    }),
    { seed: 1 },
  );
  expect(
    new Set(names("seed", 20).map((seed) => cellNames(alone, { seed, sample: 1 })[0])).size,
  ).toBeGreaterThan(4);
});

test("the library plans and runs without the CLI", async () => {
  const project = await projectOf(["only"]);
  const options = { project, kind: "questions", selection: { sample: 2, seed: "007", trials: 3 } };
  expect((await planTasks(options)).plan).toMatchObject({
    expandedCells: 9,
    selectedCells: 2,
    expandedExecutions: 27,
    selectedExecutions: 6,
    seed: "007",
  });
  const events = [];
  const { receipt } = await runTasks({ ...options, onEvent: (event) => events.push(event.type) });
  expect(receipt.summary).toMatchObject({ yes: 2, score: 100 });
  expect(events.filter((type) => type === "trial")).toHaveLength(6);
});

test("a plan warns of a prompt that is longer than the model's window", async () => {
  const suite = await openSuite({ config: suiteConfig({ contexts: ["blind", "handed"] }) });
  async function listWarnings(words) {
    suite.write({ "README.md": "word ".repeat(words) });
    const said = [];
    const onEvent = ({ message }) => said.push(message);
    await planTasks({ project: await suite.load(), kind: "questions", onEvent });
    return said;
  }
  expect(await listWarnings(150_000)).toEqual([]);
  expect(await listWarnings(290_000)).toEqual([
    expect.stringMatching(/"handed".* about 362,\d+ tokens.* window is 200,000/),
  ]);
});
