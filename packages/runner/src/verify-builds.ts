import type { Project } from "@pickled/config";
import type { Proof } from "@pickled/workspace";
import { selectTasks } from "./plan/filters.ts";
import { redactorOf, safeEmitter } from "./redactor.ts";
import { disposeBuilds, proveBuilds } from "./run/prove-builds.ts";
import type { RunEvent } from "./types.ts";

export interface VerifyOptions {
  project: Project;
  tasks?: string[];
  onEvent?: (event: RunEvent) => void;
  signal: AbortSignal;
}

export interface BuildProof extends Omit<Proof, "warnings"> {
  id: string;
}

/** Sets up and proves each build, with no agent. */
export async function verifyBuilds({
  project,
  tasks,
  onEvent,
  signal,
}: VerifyOptions): Promise<BuildProof[]> {
  const redactor = redactorOf(project);
  const prepared = await proveBuilds({
    project,
    builds: selectTasks(project.config, "builds", tasks),
    sandbox: { applied: "none" },
    emit: safeEmitter(redactor, onEvent),
    signal,
  });
  await disposeBuilds(prepared);
  return redactor.value(
    [...prepared].map(
      ([
        id,
        {
          proof: { status, reason, detail },
        },
      ]) => ({ id, status, reason, detail }),
    ),
  );
}
