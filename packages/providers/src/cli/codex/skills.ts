import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Project } from "@pickled/config";

/** Codex looks no deeper, and the limit ends a loop of links. */
const MAX_DEPTH = 7;

async function skillsUnder(folder: string, depth: number): Promise<string[]> {
  const entries =
    depth > MAX_DEPTH ? [] : await readdir(folder, { withFileTypes: true }).catch(() => []);
  const found: string[] = [];
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (entry.name === "SKILL.md") found.push(path);
    else if (!entry.isFile() && !entry.name.startsWith("."))
      found.push(...(await skillsUnder(path, depth + 1)));
  }
  return found;
}

/** The skills that Codex finds whatever its `CODEX_HOME`. `$name` in a task would put one into the prompt. */
export async function findSkills({ env }: Project, cwd: string): Promise<string[]> {
  const roots = [
    join(env.HOME ?? homedir(), ".agents"),
    join(cwd, ".agents"),
    join(cwd, ".codex"),
    "/etc/codex",
  ];
  return (await Promise.all(roots.map((root) => skillsUnder(join(root, "skills"), 0)))).flat();
}
