import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pickled } from "@pickled/testkit";
import { startModelServer } from "@pickled/testkit/model-server";
import { expect, onTestFinished, test, vi } from "vitest";
import { copyReleased, readReleased, released } from "./support/released.ts";
import { cellsOf, trialsOf } from "./support/suite.ts";

const QUESTIONS = readReleased("results/questions.json");
const verdicts = (receipt) => cellsOf(receipt).map(({ verdict }) => verdict);
const responses = (receipt) => trialsOf(receipt).map(({ response }) => response);

/** A base URL is part of what an answer is recorded under, so the model keeps the recorded port. */
async function startRecordedModel() {
  const model = await startModelServer({
    reply: ({ text }) =>
      text.includes("maxAttempts") ? "Set `maxAttempts`." : "Call the job in a loop.",
  });
  const forwarder = createServer((socket) => {
    const onward = connect(Number(new URL(model.url).port), "127.0.0.1");
    for (const end of [socket, onward]) end.on("error", () => end.destroy());
    socket.pipe(onward).pipe(socket);
  });
  await vi.waitFor(() => once(forwarder.listen(18458, "127.0.0.1"), "listening"), 60_000);
  onTestFinished(async () => {
    forwarder.close();
    await model.close();
  });
  return model;
}

function openProject(journal) {
  const cwd = copyReleased({ ".": "project", ".pickled/runs": journal });
  return async (...args) => {
    const { exitCode, stdout, stderr } = await pickled([...args, "--json"], { cwd });
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  };
}

test.each(["questions", "questions-safe", "builds"])(
  "the released receipt %s opens whole, in every format",
  async (name) => {
    const report = (format) =>
      pickled(["report", released(`results/${name}.json`), "--format", format, "--verbose"]);
    expect(JSON.parse((await report("json")).stdout)).toMatchObject(
      readReleased(`results/${name}.json`),
    );
    for (const format of ["terminal", "markdown", "html", "junit"]) {
      const { exitCode, stdout, stderr } = await report(format);
      expect(exitCode, stderr).toBe(0);
      expect(stdout).toContain(name === "builds" ? "sum" : "install");
    }
  },
);

test("a released journal is listed, reported and scored again", async () => {
  const run = openProject("journal-complete");
  expect(JSON.stringify(await run("runs"))).toContain(QUESTIONS.runId);
  expect(responses(await run("report", QUESTIONS.runId, "--verbose"))).toEqual(
    responses(QUESTIONS),
  );
  expect(verdicts(await run("rescore"))).toEqual(["NO", "YES", "NO", "YES"]);
});

test.each(["--reuse", "--resume"])(
  "%s on a complete released journal asks nothing",
  async (flag) => {
    const model = await startRecordedModel();
    const receipt = await openProject("journal-complete")("check", flag, "--verbose");
    expect(model.count).toBe(0);
    expect(responses(receipt)).toEqual(responses(QUESTIONS));
  },
);

test("an interrupted released journal resumes with only its missing trials", async () => {
  const model = await startRecordedModel();
  const receipt = await openProject("journal-interrupted")("check", "--resume", "--verbose");
  expect(model.count).toBe(2);
  expect(responses(receipt)).toEqual(responses(QUESTIONS));
});

test.each([
  ["check", "questions", 4],
  ["check", "questions-safe", 4],
  ["build", "builds", 1],
])("%s pairs every cell with the released baseline %s", async (command, name, cells) => {
  const baseline = released(`results/${name}.json`);
  const reuse = command === "check" ? ["--reuse"] : [];
  const run = openProject("journal-complete");
  const { comparison } = await run(command, ...reuse, "--baseline", baseline);
  expect(comparison).toMatchObject({ pairs: cells, contractChanged: [] });
});
