import { join } from "node:path";
import { InputError } from "@pickled/system";
import { findHarness } from "../definition/catalog.ts";
import { planReplay } from "../replay/plan.ts";
import { replayTrace } from "../replay/replay.ts";
import { needsProject, runHarness } from "../run.ts";
import {
  DEFAULT_TIMEOUT_SECONDS,
  type Graded,
  type Grader,
  type GraderOptions,
  type Grading,
} from "./grader.ts";
import { digestStatements, loadProjectIfAny, openCatalog, pickStatements } from "./project.ts";

async function prepare(options: GraderOptions, slug: string, replay: boolean): Promise<Grading> {
  const { env, project: path = ".", replayWith: choice } = options;
  const seconds = options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  const { dir, catalog } = await openCatalog(path);
  const harness = findHarness({ catalog, slug });
  // A broken pickled.yml stops only the work that needs it.
  const project = await loadProjectIfAny(path, env).catch((error: unknown) =>
    needsProject(harness) || replay ? Promise.reject(error) : undefined,
  );
  if (needsProject(harness) && !project) {
    const message =
      `${slug} needs the facts and misstatements of a pickled.yml, and ${dir} has none. ` +
      "Name the project with --project.";
    throw new InputError({ code: "config-not-found", message });
  }
  const statements = project && pickStatements(project);
  const plan = replay ? await planReplay({ choice, dir, project, env, seconds }) : undefined;
  const { definition, origin } = harness;
  const definitionFile = origin === "built-in" ? undefined : join(dir, origin);

  return {
    async grade({ trace, signal }): Promise<Graded> {
      const run = { harness, trace, statements, secrets: project?.secrets };
      const report = await runHarness(run);
      if (plan) report.replay = await replayTrace({ ...plan, ...run, signal });
      const statementsSha256 = digestStatements(harness, statements);
      return { report, definition, definitionFile, statementsSha256 };
    },
  };
}

/** Grades on this machine. Files are read on each call, so a long-lived server sees every edit. */
export function createLocalGrader(options: GraderOptions): Grader {
  const list: Grader["list"] = async () => (await openCatalog(options.project ?? ".")).catalog;
  return {
    list,
    show: async ({ slug }) => findHarness({ catalog: await list({}), slug }),
    prepare: ({ slug, replay = false }) => prepare(options, slug, replay),
  };
}
