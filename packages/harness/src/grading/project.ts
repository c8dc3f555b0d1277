import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { loadProject, type Project } from "@pickled/config";
import { findConfigFile } from "@pickled/config/internal";
import { hashValue, InputError } from "@pickled/system/internal";
import { loadCatalog } from "../definition/catalog.ts";
import { needsProject } from "../run.ts";
import type { Catalog, Harness, ProjectStatements } from "../types.ts";
import type { GraderOptions } from "./grader.ts";

/**
 * The catalog of a project that is named by its folder or its config file. It needs no
 * `pickled.yml`.
 */
export async function openCatalog(path: string): Promise<{ dir: string; catalog: Catalog }> {
  const found = await stat(path).catch(() => undefined);
  if (!found)
    throw new InputError({
      code: "file-not-found",
      message: `${path} does not exist. Check --project.`,
    });
  const dir = found.isDirectory() ? resolve(path) : dirname(resolve(path));
  return { dir, catalog: await loadCatalog({ dir }) };
}

export async function loadProjectIfAny(
  path: string,
  env: GraderOptions["env"],
): Promise<Project | undefined> {
  return findConfigFile(path) === undefined ? undefined : loadProject({ path, env });
}

export function pickStatements({ config }: Project): ProjectStatements {
  return { facts: config.facts, misstatements: config.misstatements, matcher: config.matcher };
}

/**
 * A verdict that rests on the project's statements is only as trustworthy as they are, so a
 * manifest records them.
 */
export function digestStatements(
  harness: Harness,
  statements: ProjectStatements | undefined,
): string | undefined {
  return statements && needsProject(harness) ? hashValue(statements) : undefined;
}
