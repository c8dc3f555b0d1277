// Usage: node bench/audit-speed.mjs (after `pnpm build:cli`)
// Times the built CLI on a generated repository of 50,000 files, beside `git ls-files --others` on the same tree.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const cli = fileURLToPath(new URL("../apps/cli/dist/pickled.js", import.meta.url));
const root = mkdtempSync(join(tmpdir(), "pickled-bench-"));
const range = (length) => Array.from({ length }, (_, index) => index);

for (const pkg of range(100)) {
  for (const folder of range(25)) {
    const path = join(root, `packages/p${pkg}/src/d${folder}`);
    mkdirSync(path, { recursive: true });
    for (const file of range(20)) writeFileSync(join(path, `f${file}.ts`), "");
  }
  const lines = range(20).map(
    (n) => `- \`src/d${n}/f${n}.ts\` is tested by \`pnpm test\`; see [d${n}](src/d${n}).`,
  );
  writeFileSync(
    join(root, `packages/p${pkg}/AGENTS.md`),
    `# p${pkg}\n\n${lines.join("\n")}\n\nSee \`src/d0/gone.ts\`.\n`,
  );
  writeFileSync(join(root, `packages/p${pkg}/package.json`), '{"scripts":{"test":"vitest"}}');
}
writeFileSync(
  join(root, ".gitignore"),
  range(60)
    .map((n) => `cache${n}/\n*.tmp${n}\n`)
    .join(""),
);
const git = (...args) =>
  execFileSync("git", ["-c", "user.name=b", "-c", "user.email=b@example.com", ...args], {
    cwd: root,
  });
git("init", "--quiet");
git("add", "--all");
git("commit", "--quiet", "--message", "Start");

function median(program, args) {
  const runs = range(5).map(() => {
    const start = performance.now();
    const { stdout } = spawnSync(program, args, {
      cwd: root,
      env: { PATH: process.env.PATH },
      encoding: "utf8",
    });
    return { ms: Math.round(performance.now() - start), stdout };
  });
  return runs.sort((a, b) => a.ms - b.ms)[2];
}

const audit = median(process.execPath, [cli, "audit", "--json"]);
const { files, findings } = JSON.parse(audit.stdout);
console.log(`audit: ${audit.ms} ms, ${files.length} files read, ${findings.length} findings`);
console.log(`git ls-files: ${median("git", ["ls-files", "--others", "--exclude-standard"]).ms} ms`);
rmSync(root, { recursive: true });
