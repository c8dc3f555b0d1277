import type { Project } from "@pickled/config";
import { limitHeapFor } from "./heap.ts";
import { warn } from "./output.ts";

/** Loads the project at `[path]`, and prints its warnings unless the caller reports them itself. */
export async function openProject(path: string, { quiet = false } = {}): Promise<Project> {
  limitHeapFor((await import("@pickled/config/internal")).findConfigFile(path));
  const { loadProject } = await import("@pickled/config");
  const project = await loadProject({ path, env: process.env });
  if (process.versions.bun) {
    // Bun copies .env into the environment by itself, from where agents and verifiers would inherit
    // it.
    for (const [name, value] of Object.entries(project.dotenv))
      if (process.env[name] === value) delete process.env[name];
  }
  if (!quiet) for (const warning of project.warnings) warn(warning);
  return project;
}
