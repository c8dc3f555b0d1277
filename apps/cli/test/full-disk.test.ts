import { fileURLToPath } from "node:url";
import { makeFolder } from "@pickled/testkit";
import { hasSmallDisk, runOnSmallDisk } from "@pickled/testkit/small-disk";
import { expect, test } from "vitest";

const onSmallDisk = test.runIf(hasSmallDisk);
const locate = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const RECEIPT = locate("tests/released/results/questions.json");

/** Its receipt and its journal each take many pages. The agent counts its calls. */
function makeProject() {
  const questions = Array.from({ length: 12 }, (_, index) => ({
    id: `q${index}`,
    question: `How do I install it, way ${index}?`,
    agents: ["echo"],
    contexts: ["blind"],
    expects: ["install"],
  }));
  return makeFolder({
    "agent.sh": `#!/bin/sh\necho x >>"$CALLS"; echo "npm i acme ${"word ".repeat(600)}"\n`,
    "pickled.yml": JSON.stringify({
      schemaVersion: 2,
      product: { name: "acme", description: "A queue" },
      agents: { echo: { provider: "command", command: ["./agent.sh"] } },
      contexts: { blind: { mode: "memory" } },
      facts: { install: { statement: "It is on npm.", match: { allOf: ["npm i acme"] } } },
      questions,
    }),
  });
}

const run = (script) => {
  const cwd = makeProject();
  return runOnSmallDisk(script, { cwd, env: { RECEIPT, CALLS: `${cwd}/calls` } });
};

onSmallDisk.each([
  ['check -o "$DISK/questions.json"'],
  ['report "$RECEIPT" --format html -o "$DISK/questions.json"'],
])("%s keeps the old file, and exits 3", async (command) => {
  const { stdout, stderr } = await run(`echo old >"$DISK/questions.json"; fill 4096
    pickled ${command} >/dev/null; echo "exit $?"; ls "$DISK"; cat "$DISK/questions.json"`);
  expect(stderr).toMatch(/Cannot write .*questions\.json: the disk is full/);
  expect(stdout).toBe("exit 3\nfiller\nquestions.json\nold");
});

onSmallDisk("ci leaves no part of a receipt, and exits 3", async () => {
  const { stdout, stderr } = await run(`fill 4096
    pickled ci --report-dir "$DISK" >/dev/null; echo "exit $?"; ls "$DISK"`);
  expect(stderr).toMatch(/Cannot write .*questions\.json: the disk is full/);
  expect(stdout).toBe("exit 3\nfiller");
});

onSmallDisk("ci leaves no part of a summary, and exits 3", async () => {
  const { stdout, stderr } = await run(`printf %4090s >"$DISK/summary.md"; fill 0
    pickled ci --summary-file "$DISK/summary.md" >/dev/null; echo "exit $?"
    wc -c <"$DISK/summary.md"`);
  expect(stderr).toMatch(/Cannot write .*summary\.md: the disk is full/);
  expect(stdout).toBe("exit 3\n4090");
});

onSmallDisk("redirected output that is cut short exits 3", async () => {
  const { stdout, stderr } = await run(`fill 4096
    pickled report "$RECEIPT" --format html >"$DISK/out"; echo "exit $?"`);
  expect(stderr).toContain("Cannot write to standard output: the disk is full");
  expect(stdout).toBe("exit 3");
});

onSmallDisk("migrate --write leaves the config, and no part of a backup", async () => {
  const { stdout, stderr } = await run(`cd "$DISK"
    { echo "product: { name: a, description: b }"; yes "# a comment" | head -n 600; } >pickled.yml
    cksum pickled.yml; fill 4096; pickled migrate --write; echo "exit $?"; cksum pickled.yml; ls`);
  const [before, ...rest] = stdout.split("\n");
  expect(stderr).toContain("the disk is full");
  expect(rest).toEqual(["exit 3", before, "filler", "pickled.yml"]);
});

onSmallDisk("a full journal stops the run, and a resume pays for no answer twice", async () => {
  const { stdout, stderr } = await run(`cp agent.sh pickled.yml "$DISK"; cd "$DISK"; fill 49152
    pickled check --concurrency 3 >/dev/null; echo "exit $?"; rm filler
    pickled check --resume >/dev/null; echo "exit $?"; wc -l <"$CALLS"`);
  expect(stderr).toMatch(/Cannot write the journal .*: the disk is full/);
  expect(stdout).toBe("exit 3\nexit 0\n12");
});
