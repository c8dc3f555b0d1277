import { isUtf8 } from "node:buffer";
import { readdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import {
  asRecord,
  decodeText,
  InputError,
  readBytes,
  tryStat,
  walkFiles,
} from "@pickled/system/internal";
import type { ShippedFile } from "../types.ts";
import { parseYaml } from "../yaml/read.ts";

export const SKILL_FILE = "SKILL.md";

const MAX_SKILL_BYTES = 32 * 2 ** 20;
const MAX_SKILL_FILES = 2000;
const NEVER_SHIPPED = /(^|\/)(node_modules\/|\.venv\/|__pycache__\/|\.env$|\.env\.local$)/;

/** A skill's settings. Agents accept more than YAML, such as `description: Use when: …`. */
export function readFrontMatter(text: string): Record<string, unknown> {
  const [, block = ""] = /^---[ \t]*\n(.*?)\n---[ \t]*(\n|$)/s.exec(text) ?? [];
  try {
    return asRecord(parseYaml({ text: block, label: SKILL_FILE, scalars: "text" }).value);
  } catch {
    const lines = [...block.matchAll(/^([\w-]+):[ \t]*(.*)$/gm)];
    return Object.fromEntries(lines.map(([, key, value]) => [key, value?.trim()]));
  }
}

/** The folder itself where it is a skill, else the skills directly inside it. */
export function findSkillFolders(folder: string): string[] {
  const isSkill = (one: string): boolean => tryStat(join(one, SKILL_FILE))?.isFile() === true;
  if (isSkill(folder)) return [folder];
  const names = tryStat(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
  return names.map((name) => join(folder, name)).filter(isSkill);
}

export interface SkillOptions {
  folder: string;
  /** How reports name a path. */
  label(path: string): string;
  /** Whether a file, with its links resolved, may reach an agent. */
  mayShip(realPath: string): boolean;
}

/** The paths below a folder. A link to a folder is followed unless it leads back to one above. */
function listFiles(folder: string, options: SkillOptions, above: string[] = []): string[] {
  const root = realpathSync(folder);
  if (above.includes(root)) return [];
  return walkFiles({ root, skip: (path) => NEVER_SHIPPED.test(path) }).flatMap((path) => {
    const stats = tryStat(join(root, path));
    if (!stats || !options.mayShip(realpathSync(join(root, path)))) return [];
    if (!stats.isDirectory()) return stats.isFile() ? [path] : [];
    const inner = listFiles(join(root, path), options, [...above, root]);
    return inner.map((name) => `${path}/${name}`);
  });
}

/** A skill's files, scripts and images included. Text gets `\n` line ends and loses its BOM. */
export async function readSkill(options: SkillOptions): Promise<ShippedFile[]> {
  const { folder, label } = options;
  const paths = listFiles(folder, options);
  const bytes = paths.reduce((sum, path) => sum + (tryStat(join(folder, path))?.size ?? 0), 0);
  if (paths.length > MAX_SKILL_FILES || bytes > MAX_SKILL_BYTES) {
    const message = `The skill ${label(folder)} is over the limit of 2,000 files or 32 MiB.`;
    throw new InputError({ code: "too-large", message: `${message} Give it a folder of its own.` });
  }
  const files: ShippedFile[] = [];
  for (const path of paths) {
    const [place, file] = [join(folder, path), label(join(folder, path))];
    const raw = await readBytes({ path: place, label: file, maxBytes: MAX_SKILL_BYTES });
    const isText = path === SKILL_FILE || (isUtf8(raw) && !raw.includes(0));
    const isExecutable = ((tryStat(place)?.mode ?? 0) & 0o100) !== 0;
    files.push({ file, path, content: isText ? decodeText(raw, file) : raw, isExecutable });
  }
  const main = files.find(({ path }) => path === SKILL_FILE);
  if (!main) {
    const message = `${label(join(folder, SKILL_FILE))} leads outside the project. Copy it in.`;
    throw new InputError({ code: "source-private", message });
  }
  // Some agents go by the folder and some by the front matter, so the copy's folder gets this name.
  const { name } = readFrontMatter(String(main.content));
  const skill = typeof name === "string" && /^\w[\w.-]{0,63}$/.test(name) ? name : basename(folder);
  return files.map((file) => ({ ...file, skill }));
}
