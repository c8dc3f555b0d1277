import type { Project } from "@pickled/config";
import type { Proof } from "@pickled/workspace";
import { selectTasks } from "./plan/filters.ts";
import { createProjectRedactor, createSafeEmitter } from "./redactor.ts";
import { disposeBuilds, proveBuilds } from "./run/prove-builds.ts";
import type { RunEvent } from "./types.ts";

/** What `verifyBuilds` takes. */
export interface VerifyOptions {
  project: Project;
  tasks?: string[];
  tags?: string[];
  onEvent?: (event: RunEvent) => void;
  signal?: AbortSignal;
}

/** Whether a build's verifier can tell right work from wrong. */
export interface BuildProof extends Omit<Proof, "warnings"> {
  id: string;
}

export async function verifyBuilds({
  project,
  tasks,
  tags,
  onEvent,
  signal = new AbortController().signal,
}: VerifyOptions): Promise<BuildProof[]> {
  const redactor = createProjectRedactor(project);
  const prepared = await proveBuilds({
    project,
    builds: selectTasks(project.config, "builds", tasks, tags),
    sandbox: { applied: "none" },
    emit: createSafeEmitter(redactor, onEvent),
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
