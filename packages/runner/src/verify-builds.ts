import type { Project } from "@pickled/config";
import type { Proof, SandboxMode } from "@pickled/workspace";
import { selectTasks } from "./plan/filters.ts";
import { createProjectRedactor, createSafeEmitter } from "./redactor.ts";
import { disposeBuilds, proveBuilds } from "./run/prove-builds.ts";
import type { RunEvent } from "./types.ts";

/** What `verifyBuilds` takes. */
export interface VerifyOptions {
  project: Project;
  tasks?: string[];
  /** Defaults to `auto`. */
  sandbox?: SandboxMode;
  tags?: string[];
  onEvent?: (event: RunEvent) => void;
  signal?: AbortSignal;
}

/** Whether a build's verifier can tell right work from wrong. */
export interface BuildProof extends Omit<Proof, "warnings" | "isKept"> {
  id: string;
}

export async function verifyBuilds({
  project,
  tasks,
  sandbox: mode = "auto",
  tags,
  onEvent,
  signal = new AbortController().signal,
}: VerifyOptions): Promise<BuildProof[]> {
  const redactor = createProjectRedactor(project);
  const { resolveSandbox } = await import("@pickled/workspace");
  const prepared = await proveBuilds({
    project,
    builds: selectTasks(project.config, "builds", tasks, tags),
    sandbox: await resolveSandbox({ mode, env: project.env }),
    emit: createSafeEmitter(redactor, onEvent),
    signal,
  });
  await disposeBuilds(prepared);
  return [...prepared].map(([id, { proof }]) => {
    const { status, reason, detail, commands } = proof;
    return redactor.value({ id, status, reason, detail, commands, protected: proof.protected });
  });
}
