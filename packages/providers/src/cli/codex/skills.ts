import { readdir, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Project } from "@pickled/config";
import type { Session } from "../cli-provider.ts";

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

const resolveAll = (paths: string[]): Promise<string[]> =>
  Promise.all(paths.map((path) => realpath(path).catch(() => path)));

/** The skills, not on offer, that Codex finds whatever its `CODEX_HOME`. `$name` would load one. */
export async function findOtherSkills(
  { env }: Project,
  { cwd, offer }: Session,
): Promise<string[]> {
  const roots = [
    join(env.HOME ?? homedir(), ".agents"),
    join(cwd, ".agents"),
    join(cwd, ".codex"),
    "/etc/codex",
  ];
  const found = await Promise.all(roots.map((root) => skillsUnder(join(root, "skills"), 0)));
  // A fixture may link one folder of skills to another.
  const offered = await resolveAll(offer?.skills.map(({ path }) => join(cwd, path)) ?? []);
  return (await resolveAll(found.flat())).filter((path) => !offered.includes(path));
}
