import { resolve } from "node:path";
import { runAttempt } from "./attempt.ts";
import { explainFault } from "./build-fault.ts";
import { recordContents } from "./files/tree.ts";
import { exitWarnings, openFolder } from "./fixture.ts";
import { readPatch } from "./git.ts";
import { steeringAbove } from "./guard/surroundings.ts";
import type { BuildInputs } from "./inputs.ts";
import { commandEnvironment } from "./isolation/environment.ts";
import { prove } from "./proof.ts";
import type { SetUpResult } from "./set-up.ts";
import type { PreparedBuild, PrepareOptions } from "./types.ts";
import { WorkspacePool } from "./workspace-pool.ts";

async function openInputs({ project, build, signal }: PrepareOptions): Promise<BuildInputs> {
  const fixture = await openFolder(project, build.workspace.path, "workspace.path");
  const hidden = build.verifier.hidden
    ? await openFolder(project, build.verifier.hidden, "verifier.hidden")
    : undefined;
  if (hidden) await recordContents(hidden.root, hidden.tree);
  const label = build.referenceSolution?.patch;
  const patch = label === undefined ? undefined : readPatch(resolve(project.dir, label), label);
  return { project, build, fixture, hidden, patch, env: commandEnvironment(project), signal };
}

function setUpWarnings({ anchoredBy, linkToProject, leaks }: SetUpResult): string[] {
  const warnings: string[] = [];
  if (anchoredBy)
    warnings.push(
      `The result of set-up cannot be moved (see ${anchoredBy}), so each attempt sets up again.`,
    );
  if (linkToProject) {
    const fix =
      "Install a packed copy instead, so that no attempt can change the project through it.";
    warnings.push(
      `Set-up made the link ${linkToProject}, which leaves the fixture for the project. ${fix}`,
    );
  }
  if (leaks.length > 0) {
    const risk =
      "Installed copies are removed, but the agent can read any other, a tarball's included.";
    const fix =
      'Leave it out, for example with "files" in the package.json of a product that you pack.';
    warnings.push(
      `Set-up copied part of the answer key to ${leaks.slice(0, 3).join(", ")}. ${risk} ${fix}`,
    );
  }
  return warnings;
}

/**
 * Copies a build's fixture, sets it up and proves its verifier. Whatever is wrong with the fixture, set-up, verifier
 * or reference comes back as a `broken` proof. Call `dispose` when the attempts are over.
 */
export async function prepareBuild(options: PrepareOptions): Promise<PreparedBuild> {
  const { build, sandbox, signal } = options;
  const warnings: string[] = [];
  let started: WorkspacePool | undefined;
  try {
    signal?.throwIfAborted();
    const inputs = await openInputs(options);
    warnings.push(...exitWarnings(inputs.fixture, build));
    const pool = new WorkspacePool(inputs);
    started = pool;
    const first = await pool.start();
    warnings.push(...setUpWarnings(first));
    const { rewritten, ...verdict } = await prove(inputs, pool);
    signal?.throwIfAborted();
    const arena = {
      inputs,
      pool,
      sandbox,
      rewritten,
      surroundings: steeringAbove(first.slot.folder),
    };
    return {
      proof: { ...verdict, warnings },
      attempt: (attempt) => runAttempt(arena, attempt),
      dispose: () => pool.dispose(),
    };
  } catch (error) {
    await started?.dispose();
    signal?.throwIfAborted();
    const fault = explainFault(error);
    return {
      proof: { status: "broken", ...fault, warnings },
      attempt: async () => ({
        status: "error",
        ...fault,
        changedFiles: [],
        diff: "",
        commands: [],
      }),
      dispose: async () => undefined,
    };
  }
}
