import type { Project } from "../types.ts";

/** The absolute paths that a glob or a folder stands for, by the rules of a `codebase` source. */
export async function matchFiles(project: Project, glob: string): Promise<string[]> {
  const { findPaths, planSearches } = await import("./glob.ts");
  return planSearches(project, glob).flatMap((search) => findPaths(project, search, []));
}
