import type { Manifest } from "@pickled/receipts/signing";
import type { ReplayChoice } from "../replay/plan.ts";
import type { Catalog, Harness, HarnessReport, Trace } from "../types.ts";

/** Where grading happens. `PICKLED_BASE_URL` in `env` chooses a hub; without it all stays local. */
export interface GraderOptions {
  env: Record<string, string | undefined>;
  /** Local only: the project's folder, or its config file. Defaults to the working folder. */
  project?: string;
  /** Local only: a hub replays with its own model. */
  replayWith?: ReplayChoice;
  /** How long to wait for a hub's result, or for a local replay. Defaults to 300. */
  timeoutSeconds?: number;
  /** Told of what a user should know, such as a key that was just pinned. */
  onNotice?: (text: string) => void;
}

/** A hub's signed word for a report, already verified. */
export interface Attestation {
  runId: string;
  manifest: Manifest;
  /** The exact text of each file that the manifest binds, by name. */
  files: Record<string, string>;
}

/** One trace's grade. */
export interface Graded {
  report: HarnessReport;
  /** The YAML text of the harness that gave it. */
  definition: string;
  /** The file that holds it, for a project's own harness. */
  definitionFile?: string;
  /** The digest of the project's facts and misstatements, where the harness reads them. */
  statementsSha256?: string;
  attestation?: Attestation;
}

/** A harness that is ready to grade. A trace of the wrong shape throws an `InputError`. */
export interface Grading {
  grade(options: { trace: Trace; signal?: AbortSignal }): Promise<Graded>;
}

/** A catalog and a way to grade with it, on this machine or on a hub. */
export interface Grader {
  /** The hub's address, where there is one. */
  hub?: string;
  list(options: { signal?: AbortSignal }): Promise<Catalog>;
  show(options: { slug: string; signal?: AbortSignal }): Promise<Harness>;
  /**
   * Refuses whatever is wrong for every trace, such as an unknown slug or a bad key, before any is
   * read.
   */
  prepare(options: { slug: string; replay?: boolean; signal?: AbortSignal }): Promise<Grading>;
}

export const DEFAULT_TIMEOUT_SECONDS = 300;
