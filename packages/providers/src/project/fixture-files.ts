import { existsSync, realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import type { ShippedFile } from "@pickled/config";
import { findSkillFolders, INSTRUCTION_FILE, readSkill } from "@pickled/config/internal";
import { walkFiles } from "@pickled/system/internal";

const SKILL_FOLDERS = ["agents", "claude", "codex", "gemini", "opencode"].map(
  (agent) => `.${agent}/skills`,
);
const INSTALLED = /(^|\/)(node_modules|\.?venv|site-packages|vendor|target)\/$/;

/** Whether a path exists and, with its links resolved, lies inside a folder. */
export function liesWithin(root: string, path: string): boolean {
  return existsSync(path) && realpathSync(path).startsWith(`${realpathSync(root)}/`);
}

/** A fixture's own instruction files and folders of skills or rules, relative to it. */
export function findAgentFiles(root: string): string[] {
  if (!statSync(root).isDirectory()) return [];
  const folders = [...SKILL_FOLDERS, ".claude/rules"].filter((path) =>
    liesWithin(root, join(root, path)),
  );
  const skip = (path: string): boolean =>
    INSTALLED.test(path) || folders.includes(path.slice(0, -1));
  return [...walkFiles({ root, skip }).filter((path) => INSTRUCTION_FILE.test(path)), ...folders];
}

export interface FixtureSkill {
  /** Relative to the fixture. */
  folder: string;
  files: ShippedFile[];
}

/** A fixture's own skills by name, whichever agent's folder they are in. `first` wins a tie. */
export async function readFixtureSkills(
  root: string,
  first: string,
): Promise<Map<string, FixtureSkill>> {
  const label = (path: string): string => relative(root, path);
  const mayShip = (path: string): boolean => liesWithin(root, path);
  const skills = new Map<string, FixtureSkill>();
  for (const home of new Set([first, ...SKILL_FOLDERS])) {
    for (const folder of findSkillFolders(join(root, home)).filter(mayShip)) {
      const files = await readSkill({ folder, label, mayShip });
      const name = files[0]?.skill as string;
      if (!skills.has(name)) skills.set(name, { folder: label(folder), files });
    }
  }
  return skills;
}
