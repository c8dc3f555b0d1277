import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Project } from "@pickled/config";
import { badFlag } from "./flags.ts";
import { warn } from "./output.ts";

/** Loads the project at `[path]`, and prints its warnings unless the caller reports them itself. */
export async function openProject(path: string, { quiet = false } = {}): Promise<Project> {
  const { loadProject } = await import("@pickled/config");
  const project = await loadProject({ path, env: process.env });
  if (process.versions.bun) {
    // Bun copies .env into the environment by itself, from where agents and verifiers would inherit it.
    for (const [name, value] of Object.entries(project.dotenv))
      if (process.env[name] === value) delete process.env[name];
  }
  if (!quiet) for (const warning of project.warnings) warn(warning);
  return project;
}

/** The folder that holds `.pickled/`. The journal can be read even where the config no longer loads. */
export async function projectFolder(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  if (stats === undefined)
    throw badFlag(`${path} does not exist. Name the project's folder or its config file.`);
  return resolve(stats.isFile() ? dirname(path) : path);
}
