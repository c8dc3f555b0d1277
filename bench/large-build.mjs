// Twelve attempts of a build whose 5 s set-up leaves 12,000 files in node_modules. Usage: node bench/large-build.mjs
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const project = mkdtempSync(join(tmpdir(), "bench-"));
const install = `const fs = require("node:fs");
for (let file = 0; file < 12000; file++) {
  const folder = "node_modules/p" + (file % 400) + "/lib" + (file % 3);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(folder + "/" + file + ".js", "x".repeat(6000));
}
setTimeout(() => {}, 5000 - performance.now());
`;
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
try {
  mkdirSync(join(project, "fixture"));
  writeFileSync(join(project, "fixture/install.cjs"), install);
  writeFileSync(join(project, "pickled.yml"), config);
  const began = performance.now();
  execFileSync(
    process.execPath,
    [process.env.PICKLED_BIN ?? "apps/cli/dist/pickled.js", "build", project],
    {
      stdio: "pipe",
    },
  );
  const seconds = (performance.now() - began) / 1000;
  console.log(
    `12 attempts, 12,000 installed files: ${seconds.toFixed(1)} s, ${(seconds / 5).toFixed(2)} × one set-up`,
  );
} finally {
  rmSync(project, { recursive: true, force: true });
}
