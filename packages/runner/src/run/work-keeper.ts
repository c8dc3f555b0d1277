import { existsSync, readdirSync, rmSync } from "node:fs";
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
  cells: RunCell[];
  sandbox: Sandbox;
  redactor: Redactor;
}

/**
 * Keeps a build's work while `verifier.allow` or a second verification may change a verdict. It
 * keeps all or none: to make only the passes again would lower the score.
 */
export class WorkKeeper {
  readonly #options: KeeperOptions;
  readonly #folder: string;
  readonly #openBuilds = new Set<RunCell["task"]>();
  #verdicts = 0;

  constructor(options: KeeperOptions) {
    this.#options = options;
    this.#folder = runFiles(options.project.dir, options.runId).folder;
  }

  open(cell: RunCell, index: number): SavedWork {
    const { project, redactor } = this.#options;
    return new SavedWork(join(this.#folder, this.#name(cell, index)), project, redactor);
  }

  /** Takes note of a result, which comes with no work if an earlier sitting gave it. */
  note({ task }: RunCell, attempt: Attempt, work?: SavedWork, isUnchecked = false): void {
    const { status, setAside = [] } = attempt;
    if (status === "failed" && setAside.length > 0) this.#openBuilds.add(task);
    if (status !== "error") this.#verdicts++;
    // Any other error calls for a new attempt.
    else if (!isUnchecked) work?.remove();
  }

  /** While a verdict is missing, any of the work may still be needed. */
  removeSettled(): void {
    const { cells } = this.#options;
    if (this.#verdicts < cells.reduce((sum, { trials }) => sum + trials, 0)) return;
    const kept = cells
      .filter(({ task }) => this.#openBuilds.has(task))
      .flatMap((cell) => Array.from({ length: cell.trials }, (_, at) => this.#name(cell, at)));
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : [])
      if (name.startsWith("work-") && !kept.includes(name))
        rmSync(join(this.#folder, name), { recursive: true, force: true });
  }

  /** It holds no id, so that a renamed cell keeps its work. */
  #name(cell: RunCell, index: number): string {
    const { cells, sandbox } = this.#options;
    const twins = cells.filter(({ workFingerprint }) => workFingerprint === cell.workFingerprint);
    const basis = [cell.workFingerprint, cell.outline.inputsHash, sandbox.applied];
    return `work-${hashValue([...basis, twins.indexOf(cell), index]).slice(0, 16)}`;
  }
}
