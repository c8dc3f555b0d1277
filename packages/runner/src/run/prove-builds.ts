import type { BuildSpec, Project } from "@pickled/config";
import type { PreparedBuild, Sandbox } from "@pickled/workspace";
import type { Emit } from "../redactor.ts";

interface ProveOptions {
  project: Project;
  builds: BuildSpec[];
  sandbox: Sandbox;
  emit: Emit;
  signal: AbortSignal;
}

export async function disposeBuilds(prepared: Map<string, PreparedBuild>): Promise<void> {
  await Promise.all([...prepared.values()].map((build) => build.dispose()));
}

/** Sets up and proves each build. One at a time, so that two verifiers cannot break each other over a port. */
export async function proveBuilds({
  project,
  builds,
  sandbox,
  emit,
  signal,
}: ProveOptions): Promise<Map<string, PreparedBuild>> {
  const { prepareBuild, sweepWorkspaces } = await import("@pickled/workspace");
  await sweepWorkspaces();
  const prepared = new Map<string, PreparedBuild>();
  try {
    for (const build of builds) {
      emit({ type: "notice", message: `Setting up and proving build "${build.id}"` });
      const ready = await prepareBuild({ project, build, sandbox, signal });
      prepared.set(build.id, ready);
      for (const message of ready.proof.warnings) emit({ type: "warning", message });
    }
    return prepared;
  } catch (error) {
    await disposeBuilds(prepared);
    throw error;
  }
}
