import { join } from "node:path";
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

/** Sets up and proves each build. A proof is kept beside the journal while its inputs hold. */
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
  const proofFolder = join(project.dir, ".pickled", "proofs");
  try {
    for (const build of builds) {
      emit({ type: "notice", message: `Setting up and proving build "${build.id}"` });
      const ready = await prepareBuild({ project, build, sandbox, signal, proofFolder });
      prepared.set(build.id, ready);
      if (ready.proof.isKept)
        emit({
          type: "notice",
          message: `Nothing has changed, so the earlier proof of "${build.id}" stands`,
        });
      for (const message of ready.proof.warnings) emit({ type: "warning", message });
    }
    return prepared;
  } catch (error) {
    await disposeBuilds(prepared);
    throw error;
  }
}
