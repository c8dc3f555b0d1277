import { join } from "node:path";
import type { Project } from "@pickled/config";
import type { Attempt } from "@pickled/receipts";
import { runFiles } from "@pickled/receipts/journal";
import { hashValue } from "@pickled/system/internal";
import type { Sandbox } from "@pickled/workspace";
import type { Redactor } from "../redactor.ts";
import type { RunCell } from "./cells.ts";
import { SavedWork } from "./saved-work.ts";

interface KeeperOptions {
  project: Project;
  runId: string;
  sandbox: Sandbox;
  redactor: Redactor;
}

/**
 * Keeps a build's work while `verifier.allow` or a second verification may change a verdict. It
 * keeps all or none: to make only the passes again would lower the score.
 */
export class WorkKeeper {
  readonly #options: KeeperOptions;
  readonly #judged: [build: string, work: SavedWork][] = [];
  readonly #openBuilds = new Set<string>();

  constructor(options: KeeperOptions) {
    this.#options = options;
  }

  open({ task, outline, workFingerprint }: RunCell, index: number): SavedWork {
    const { project, runId, sandbox, redactor } = this.#options;
    const basis = [workFingerprint, outline.inputsHash, sandbox.applied];
    const key = hashValue([task.id, outline.coord, index, ...basis]).slice(0, 16);
    const folder = join(runFiles(project.dir, runId).folder, `work-${key}`);
    return new SavedWork(folder, project, redactor);
  }

  /** Takes note of a verdict, which comes with no work if an earlier sitting gave it. */
  note({ task }: RunCell, attempt: Attempt, work?: SavedWork, isUnchecked = false): void {
    const { status, setAside = [] } = attempt;
    if (isUnchecked || (status === "failed" && setAside.length > 0)) this.#openBuilds.add(task.id);
    // Any other error calls for a new attempt.
    if (status === "error" && !isUnchecked) work?.remove();
    else if (work) this.#judged.push([task.id, work]);
  }

  removeSettled(): void {
    for (const [build, work] of this.#judged) if (!this.#openBuilds.has(build)) work.remove();
  }
}
