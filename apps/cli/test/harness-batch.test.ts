import { readdirSync } from "node:fs";
import { makeFolder, pickled } from "@pickled/testkit";
import { expect, test } from "vitest";
import { heldModel, serveHub } from "./support/hub.ts";
import { LOOKUP_HARNESS, TRACE_FILES } from "./support/traces.ts";

const { "good.json": good, "bad.json": bad, "short.json": short } = TRACE_FILES;
const RUN = ["harness", "run", "looks-up", "--trace"];

/** A day of 100 runs: 89 pass, 10 fail and one is refused. */
const makeDay = () =>
  makeFolder({
    "harnesses/looks-up.yml": LOOKUP_HARNESS,
    "day/am.jsonl": `${good}\n`.repeat(89) + `${bad}\n`.repeat(9),
    "day/pm/bad.json": bad,
    "day/pm/short.json": short,
  });

test("a folder gives rates with intervals and the worst examples, in a screenful", async () => {
  const { exitCode, stdout } = await pickled([...RUN, "day"], { cwd: makeDay() });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/tool-called +10 +10.1% +5.6–17.6%/);
  expect(stdout).toContain("day/am.jsonl:90");
  expect(stdout).toContain("day/pm/short.json: looks-up needs");
  expect(stdout).toContain("100 traces: 89 passed, 10 failed, 1 refused.");
  expect(stdout.split("\n").length).toBeLessThan(30);
});

test.each([
  [["89"], 0],
  [["90"], 3],
  [["90.5"], 1],
  [["0.8"], 2],
  [["50", "--trace", "gone.jsonl"], 3],
])("--threshold %j exits %d, whatever the refused traces would score", async (flags, code) => {
  const run = await pickled([...RUN, "day", "--threshold", ...flags], { cwd: makeDay() });
  expect(run.exitCode).toBe(code);
});

test("a signed batch verifies, and what it leaves in the folder is no trace", async () => {
  const cwd = makeDay();
  await pickled(["keygen"], { cwd });
  const args = [...RUN, "day", "--json", "--sign", "pickled.key", "-o", "day/r.json"];
  for (const _ of ["first", "second"]) {
    const { summary, results } = JSON.parse((await pickled(args, { cwd })).stdout);
    expect([summary.total, results.length]).toEqual([100, 100]);
  }
  expect(readdirSync(`${cwd}/day`)).toHaveLength(6);
  const verify = ["verify", "day/r.manifest.json", "--key", "pickled.key.pub"];
  expect((await pickled(verify, { cwd })).exitCode).toBe(0);
});

test("a run that timed out is listed, fetched, and verified against the file that was sent", async () => {
  const model = await heldModel();
  const hub = await serveHub({ env: model.env });
  const late = await hub.cli([...RUN, "bad.json", "--replay", "--timeout", "3"]);
  const [, id] = /pickled hub fetch ([\w-]+)/.exec(late.stderr);
  expect((await hub.call("/v1/runs")).json).toMatchObject({ runs: [{ id }], total: 1 });
  model.release();

  const fetched = await hub.cli(["hub", "fetch", id, "--json", "--manifest-dir", "kept"]);
  expect([fetched.exitCode, JSON.parse(fetched.stdout).harness]).toEqual([1, "looks-up"]);
  expect((await hub.cli(["hub", "runs"])).stdout).toMatch(new RegExp(`${id} .* did not pass`));
  const verify = (file) =>
    hub.cli([
      "verify",
      `kept/${id}/manifest.json`,
      "--key",
      `${hub.data}/signing.key.pub`,
      "--subject",
      file,
    ]);
  expect([(await verify("bad.json")).exitCode, (await verify("good.json")).exitCode]).toEqual([
    0, 1,
  ]);

  const other = (
    await hub.cli(["hub", "key", "create", "other", "--data", hub.data])
  ).stdout.trim();
  expect((await hub.call("/v1/runs", { as: other })).json).toEqual({ runs: [], total: 0 });
  expect((await hub.cli(["hub", "fetch", id], { PICKLED_API_KEY: other })).exitCode).toBe(2);
});
