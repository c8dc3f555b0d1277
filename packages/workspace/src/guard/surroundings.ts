import { readdirSync } from "node:fs";
import { join } from "node:path";
import { listParents } from "../files/paths.ts";
import { readEntry } from "../files/tree.ts";
import { BASIC_PROGRAMS, steersRunner, TEST_RUNNERS } from "./names.ts";

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Test runners and npm also look in the folders above their own. This lists what they would find, with its time. */
export function steeringAbove(workspace: string): Map<string, number> {
  const found = new Map<string, number>();
  const programs = new Set(["vitest"]);
  for (const folder of listParents(workspace)) {
    const shims = namesIn(join(folder, "node_modules/.bin"))
      .filter((name) => BASIC_PROGRAMS.includes(name) || TEST_RUNNERS.includes(name))
      .map((name) => `node_modules/.bin/${name}`);
    for (const name of [
      ...namesIn(folder).filter((each) => steersRunner(each, programs)),
      ...shims,
    ]) {
      found.set(join(folder, name), readEntry(join(folder, name))?.ctimeMs ?? 0);
    }
  }
  return found;
}
