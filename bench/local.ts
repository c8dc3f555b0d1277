import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  CLI,
  folderWith,
  limitRow,
  medianSeconds,
  type Row,
  ratioRow,
  timeNode,
} from "./measure.ts";

export async function startUp(): Promise<Row[]> {
  const [node = 0, version = 0, test = 0] = await medianSeconds(31, [
    () => timeNode(["-e", "0"]),
    () => timeNode([CLI, "--version"]),
    () => timeNode([CLI, "test", "examples/tiny-retry"]),
  ]);
  const baseline = { name: "`node -e 0`", seconds: node };
  return [
    ratioRow("`--version`", version, baseline, 2),
    ratioRow("`test` on the example", test, baseline, 4),
  ];
}

/** A set-up that takes 5 s and leaves 12,000 files of 6 kB in node_modules. */
const INSTALL = `const fs = require("node:fs");
for (let file = 0; file < 12000; file++) {
  const folder = "node_modules/p" + (file % 400) + "/lib" + (file % 3);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(folder + "/" + file + ".js", "x".repeat(6000));
}
setTimeout(() => {}, 5000 - performance.now());
`;

export async function attempts(): Promise<Row[]> {
  const config = `schemaVersion: 2
product: { name: acme, description: A job queue }
agents: { instant: { provider: command, command: [touch, done.txt] } }
contexts: { memory: { mode: memory } }
thresholds: { builds: 100 }
builds:
  - id: finish
    goal: Finish the job.
    agents: [instant]
    contexts: [memory]
    trials: 12
    workspace: { path: ./fixture, setup: [node install.cjs] }
    verifier: { failToPass: [{ run: test -f done.txt }] }
`;
  // A new project each time, so that no run finds a kept proof.
  const makeProject = (): string =>
    folderWith({ "pickled.yml": config, "fixture/install.cjs": INSTALL });
  const [seconds = 0] = await medianSeconds(3, [() => timeNode([CLI, "build", makeProject()])]);
  return [
    ratioRow(
      "12 attempts after a 5 s set-up of 12,000 files",
      seconds,
      { name: "one set-up", seconds: 5 },
      2,
    ),
  ];
}

export async function installedSize(): Promise<Row[]> {
  const files = readdirSync(dirname(CLI), { recursive: true, encoding: "utf8" });
  const mebibytes =
    files.reduce((sum, file) => sum + statSync(join(dirname(CLI), file)).size, 0) / 2 ** 20;
  return [limitRow("the installed CLI", mebibytes, 15, "MiB")];
}
