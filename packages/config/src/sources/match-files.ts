import type { Project } from "../types.ts";

/** The absolute paths that a glob or a folder stands for, with dotfiles and what git ignores. */
export async function matchFiles(project: Project, glob: string): Promise<string[]> {
  const { findEveryPath, planSearches } = await import("./glob.ts");
  return planSearches(project, glob).flatMap(findEveryPath);
}
