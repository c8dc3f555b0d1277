// Usage: tsx --conditions=pickled-source bench/audit-accuracy.ts REPOSITORY...
// Moves each path that a repository's agent files name out of the way, one at a time, and counts how many of those
// references the audit then reports. Give it clones that you can spare: it moves files and puts them back.
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { auditProject } from "../packages/audit/src/index.ts";

let [planted, found] = [0, 0];
for (const root of process.argv.slice(2)) {
  const { files, findings } = await auditProject({ path: root });
  const references = files.flatMap((file) =>
    readFileSync(join(root, file), "utf8")
      .split("\n")
      .flatMap((text, index) =>
        Array.from(text.matchAll(/`([\w.-]+(?:\/[\w.-]*)+)`/g), ([, ref = ""]) => ({
          file,
          line: index + 1,
          ref,
        })),
      )
      .filter(({ ref }) => /\w/.test(ref) && existsSync(join(root, ref)) && !file.startsWith(ref)),
  );
  const aside = mkdtempSync(join(root, ".git", "aside-"));
  for (const { file, line, ref } of references) {
    renameSync(join(root, ref), join(aside, "moved"));
    const after = await auditProject({ path: root }).finally(() =>
      renameSync(join(aside, "moved"), join(root, ref.replace(/\/$/, ""))),
    );
    planted++;
    if (after.findings.some((one) => one.file === file && one.line === line && one.ref === ref))
      found++;
    else console.log(`missed  ${root}  ${file}:${line}  ${ref}`);
  }
  rmSync(aside, { recursive: true });
  console.log(
    `${root}: ${findings.filter(({ severity }) => severity === "error").length} errors as it stands`,
  );
}
console.log(`${found} of ${planted} planted dead paths found`);
