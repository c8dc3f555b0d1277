import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError, readTextFile, tryStat } from "@pickled/system/internal";
import type { YamlDocument } from "../yaml/problems.ts";
import { readYaml } from "../yaml/read.ts";

export const CONFIG_NAMES = ["pickled.yml", "pickled.yaml"] as const;

const MAX_DOTENV_BYTES = 2 ** 20;

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A folder that cannot be listed shows its files to no agent either.
    return [];
  }
}

/** The absolute path of the config that `path` names or holds, if there is one. */
export function findConfigFile(path: string): string | undefined {
  const candidates = tryStat(path)?.isDirectory()
    ? CONFIG_NAMES.map((name) => resolve(path, name))
    : [resolve(path)];
  return candidates.find(tryStat);
}

export async function readConfigFile(
  path: string,
): Promise<{ file: string; document: YamlDocument }> {
  const file = findConfigFile(path);
  if (file === undefined) {
    const message = tryStat(path)
      ? `There is no pickled.yml in ${resolve(path)}. Run \`pickled init\` to write one, or name the project's folder.`
      : `${resolve(path)} does not exist. Check the path, or run \`pickled init\` to write a pickled.yml.`;
    throw new InputError({ code: "config-not-found", message });
  }
  return { file, document: await readYaml({ path: file, label: basename(file), scalars: "text" }) };
}

/**
 * What the `.env` in this folder holds. A folder of that name, as Python users keep, is no such
 * file.
 */
export async function readDotenv(dir: string): Promise<Record<string, string>> {
  const path = join(dir, ".env");
  if (tryStat(path)?.isDirectory() !== false) return Object.create(null);
  const text = await readTextFile({ path, label: ".env", maxBytes: MAX_DOTENV_BYTES });
  const { default: dotenv } = await import("dotenv");
  return Object.assign(Object.create(null), dotenv.parse(text));
}

/** `.env.local`, `prod.env` and the like. A template's values are only placeholders. */
export const isEnvFile = (name: string): boolean =>
  /^\.env(?:rc$|[-_.]|$)|\.env$|^\.dev\.vars/.test(name) &&
  !/(?:^|[-_.])(?:example|sample|template|tmpl|dist)(?:[-_.]|$)/i.test(name);

/** What the folder's other such files hold. It is never used, only hidden. */
export async function readOtherEnvFiles(dir: string): Promise<Record<string, string>[]> {
  const files: Record<string, string>[] = [];
  for (const name of namesIn(dir).filter((one) => one !== ".env" && isEnvFile(one))) {
    // A pipe would block, and what Pickled cannot read, its agents cannot either.
    if (!tryStat(join(dir, name))?.isFile()) continue;
    const text = await readFile(join(dir, name), "utf8").catch(() => "");
    files.push((await import("dotenv")).default.parse(text));
  }
  return files;
}
