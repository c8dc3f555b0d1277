import fc from "fast-check";
import { expect, test } from "vitest";
import { gateOf, mergeReceipts } from "../src/index.ts";
import { assembleReceipt } from "../src/internal.ts";
import { attempt, builds, errored, manyTasks, missed, questions, vetoed, yes } from "./fixtures.ts";

/** Deals a whole run's cells out as the runner does. */
function shardsOf(whole, count) {
  return Array.from({ length: count }, (_, shard) => {
    let planIndex = 0;
    const tasks = whole[whole.kind].map((task) => ({
      ...task,
      cells: task.cells
        .map((cell) => ({ ...cell, planIndex: planIndex++ }))
        .filter((cell) => cell.planIndex % count === shard),
    }));
    const readsSource = tasks.some(({ cells }) => cells.some(({ source }) => source));
    const receipt = assembleReceipt({
      ...structuredClone(whole),
      runId: `run-${shard}`,
      sources: whole.sources.map(({ sha256, ...source }) =>
        readsSource ? { ...source, sha256 } : source,
      ),
      plan: { ...whole.plan, shard: { index: shard + 1, count, executions: 0 } },
      [whole.kind]: tasks,
    });
    return { label: `shard-${shard + 1}.json`, receipt };
  });
}

const settings = {
  threshold: 60,
  agents: [{ id: "api", provider: "openai", model: "m", settingsHash: "s" }],
};
const cellsOf = () => ({ "api/blind": [missed()], "api/handed": [yes()] });
const cellIn = (receipt, context) =>
  receipt.questions.flatMap(({ cells }) => cells).find(({ coord }) => coord.context === context);
const threeShards = () => shardsOf(questions(manyTasks(3, cellsOf), settings), 3);

test("any split, given in any order, merges to the unsharded receipt", () => {
  const trials = fc.array(fc.constantFrom(yes({ costUsd: 0.1 }), missed(), vetoed(), errored()), {
    minLength: 1,
    maxLength: 3,
  });
  const tasks = fc.array(fc.record({ "api/blind": trials, "api/handed": trials }), {
    minLength: 1,
    maxLength: 5,
  });
  fc.assert(
    fc.property(tasks, fc.integer({ min: 1, max: 12 }), (cells, count) => {
      const whole = questions({ ...cells }, settings);
      expect(mergeReceipts({ receipts: shardsOf(whole, count).reverse() })).toEqual(whole);
    }),
    { seed: 4, numRuns: 60 },
  );
});

test("the threshold applies to the merged run, and to no shard", () => {
  const receipts = shardsOf(questions({ setup: cellsOf() }, settings), 3);
  expect(receipts.map(({ receipt }) => gateOf(receipt).outcome)).toEqual(["none", "none", "none"]);
  expect(mergeReceipts({ receipts }).gate.outcome).toBe("failed");
});

test("one unconfined shard makes the run unconfined", () => {
  const passes = [attempt("passed")];
  const receipts = shardsOf(
    builds({ retry: { "a/handed": passes, "b/handed": passes } }, { sandbox: "bubblewrap" }),
    2,
  );
  expect(mergeReceipts({ receipts }).sandbox).toBe("bubblewrap");
  receipts[1].receipt.sandbox = "none";
  expect(mergeReceipts({ receipts }).sandbox).toBe("none");
});

test("missing and repeated shards are named", () => {
  const [one, two, three] = threeShards();
  expect(() => mergeReceipts({ receipts: [one, three] })).toThrow("Shard 2/3 is missing");
  expect(() => mergeReceipts({ receipts: [one] })).toThrow("Shards 2/3, 3/3 are missing");
  expect(() => mergeReceipts({ receipts: [one, two, three, two] })).toThrow(
    "Shard 2/3 is repeated",
  );
  expect(() => mergeReceipts({ receipts: [] })).toThrow("nothing to merge");
});

test.each([
  ["unfinished shard", (receipt) => Object.assign(receipt, { status: "partial" })],
  ["is a plan", (receipt) => Object.assign(receipt, { status: "planned" })],
  ["Merge each kind on its own", (receipt) => Object.assign(receipt, { kind: "builds" })],
  ["is not a shard", ({ plan }) => Object.assign(plan, { shard: undefined })],
  ["the number of shards", ({ plan }) => Object.assign(plan.shard, { count: 4 })],
  ["differ in the plan", ({ plan }) => Object.assign(plan, { hash: "other" })],
  ["the threshold", (receipt) => Object.assign(receipt, { threshold: undefined })],
  [
    'the contract of "t1"',
    (receipt) => Object.assign(receipt.questions[1], { contractHash: "other" }),
  ],
  ['the source "readme"', ({ sources }) => Object.assign(sources[0], { sha256: "other" })],
  ['the agent "api"', ({ agents }) => Object.assign(agents[0], { settingsHash: "other" })],
  ['the context "blind"', (receipt) => Object.assign(cellIn(receipt, "blind"), { mode: "web" })],
  ["the list of sources", ({ sources }) => sources.push({ id: "other" })],
  ["the plan has 6", (receipt) => receipt.questions[0].cells.pop()],
])("refuses with: %s", (words, spoil) => {
  const receipts = threeShards();
  spoil(receipts[1].receipt);
  expect(() => mergeReceipts({ receipts })).toThrow(words);
});

test("a page that web agents were only pointed at may differ between shards", () => {
  const receipts = threeShards();
  for (const { receipt } of receipts)
    for (const task of receipt.questions) for (const cell of task.cells) cell.mode = "web";
  receipts[1].receipt.sources[0].sha256 = "other";
  expect(mergeReceipts({ receipts }).summary.total).toBe(6);
});
