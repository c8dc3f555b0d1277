import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadProject } from "@pickled/config";
import { InputError } from "@pickled/system";
import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { checkSetup, listRuns, planTasks, rescoreRun, runCi, runTasks } from "../src/index.ts";

const CONFIG = `
schemaVersion: 2
product: { name: acme, description: A job queue }
sources: { readme: { path: ./README.md } }
agents: { search: { provider: keyword } }
contexts: { docs: { mode: inject, source: readme } }
facts: { npm: { statement: From npm., match: { allOf: [npm] } } }
questions:
  - { id: install, question: Install it?, agents: [search], contexts: [docs], expects: [npm] }
`;

const loadExample = () =>
  loadProject({
    path: makeFolder({ "pickled.yml": CONFIG, "README.md": "Install it with npm." }),
    env: { PATH: process.env.PATH },
  });

test.each([
  [{ threshold: 0.8 }, "`threshold` takes a whole number from 1 to 100, not 0.8"],
  [{ threshold: Number.NaN }, "not NaN"],
  [{ threshold: "80" }, 'not "80"'],
  [{ concurrency: 0 }, "`concurrency`"],
  [{ maxCostUsd: -1 }, "`maxCostUsd`"],
  [{ maxCells: 1.5 }, "`maxCells`"],
  [{ kind: "question" }, "`kind` takes one of questions, builds"],
  [{ kind: undefined }, "`kind`"],
  [{ sandbox: "on" }, "`sandbox`"],
  [{ resume: "no" }, "`resume`"],
  [{ failOnDrop: true }, "`failOnDrop` needs `baseline`"],
  [{ project: "." }, "`project`"],
  [{ selection: { shard: { index: 0, count: 2 } } }, "not 0/2"],
  [{ selection: { shard: { index: 1 } } }, "`selection.shard`"],
  [{ selection: { trials: 0 } }, "`selection.trials`"],
  [{ selection: { sample: 0 } }, "`selection.sample`"],
  [{ selection: { tasks: "install" } }, "a list of ids"],
])("%j is refused before anything is recorded", async (wrong, message) => {
  const project = await loadExample();
  for (const call of [planTasks, runTasks]) {
    const error = await call({ project, kind: "questions", ...wrong }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
  }
  expect(existsSync(join(project.dir, ".pickled"))).toBe(false);
});

test("ci, rescore, doctor and the list of runs need no CLI", async () => {
  const project = await loadExample();
  const reportDir = join(project.dir, "reports");
  const results = [];
  for await (const result of runCi({ project, reportDir })) results.push(result);
  expect(results).toMatchObject([{ kind: "questions", receipt: { summary: { score: 100 } } }]);
  const baseline = join(reportDir, "questions.json");
  expect(JSON.parse(readFileSync(baseline, "utf8")).summary.score).toBe(100);

  const { receipt } = await runTasks({ project, kind: "questions", baseline });
  expect(receipt.comparison).toMatchObject({ outcome: "passed", pairs: 1 });
  expect((await rescoreRun({ project, threshold: 90 })).gate.outcome).toBe("passed");
  await expect(rescoreRun({ project, threshold: 0.9 })).rejects.toBeInstanceOf(InputError);
  expect((await checkSetup({ project })).ready).toBe(true);
  expect(await listRuns({ path: project.dir })).toHaveLength(2);
});
