import { basename } from "node:path";
import type { BuildSpec } from "@pickled/config";
import { minimatch } from "minimatch";
import { listParents } from "../files/paths.ts";
import { isEntryPoint, isInSourceFolder, isInToolFolder, isNamedAsJudge } from "./names.ts";
import type { Use } from "./reach.ts";

/** Whether a path, or a folder above it, matches one of the user's globs. */
export function matchesAny(path: string, globs: string[]): boolean {
  if (globs.length === 0) return false;
  const candidates = [path, ...listParents(path).slice(0, -1)];
  return globs.some((glob) => {
    const pattern = glob.replace(/^\.?\/|\/$/g, "").normalize();
    return candidates.some(
      (each) => each.normalize() === pattern || minimatch(each.normalize(), pattern, { dot: true }),
    );
  });
}

/** Whether the goal names a file as something to work on, and not as the check to satisfy. */
export function goalAsksFor(goal: string, path: string): boolean {
  const name = basename(path).replace(/[^\w-]/g, "\\$&");
  const mention = new RegExp(`(?<![\\w.-])${name}(?![\\w-]|\\.\\w)`, "g");
  return [...goal.matchAll(mention)].some(({ index, 0: word }) => {
    const lead = goal.slice(0, index).replace(/\S*$/, "");
    if (/^\W*(\w+ )?(pass|succeed|exits? (with )?0)/i.test(goal.slice(index + word.length)))
      return false;
    if (/\b(not|never|n't|without) (\w+ ){1,2}$/i.test(lead)) return false;
    return !isNamedAsJudge(path) || /\b(create|write|add)\b:? (\S+ ){0,4}$/i.test(lead);
  });
}

/**
 * Tells a script that judges (`sh check.sh`) from one that is judged (`node src/cli.js`). Names decide where they
 * can; then the goal and the reference, which show what the agent is meant to edit; then how the script is run.
 */
export function judgeFinder(
  build: BuildSpec,
  patch: Buffer | undefined,
): (path: string, use: Use) => boolean {
  const patched = new Set(
    [...(patch?.toString().matchAll(/^\+\+\+ "?b\/([^\t\r\n"]+)/gm) ?? [])].map(
      (match) => match[1],
    ),
  );
  return (path, { caller, captured, loaded }) => {
    if (isNamedAsJudge(path)) return true;
    if (isInSourceFolder(path) && !(loaded && /setup/i.test(path))) return false;
    if (patched.has(path) || goalAsksFor(build.goal, path)) return false;
    if (isInToolFolder(path)) return true;
    if (isEntryPoint(path)) return false;
    if (caller)
      return (
        (patch !== undefined || /helper|common|util|lib|setup|runner/i.test(path) || !loaded) &&
        !captured &&
        /sh$/.test(path)
      );
    return patch !== undefined || !captured;
  };
}
