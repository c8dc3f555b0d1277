import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The absolute path at which a shell with this `PATH` would find the program. */
export function findProgram(name: string, searchPath: string | undefined): string | undefined {
  const folders = name.includes("/") ? ["."] : (searchPath ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
