import { randomUUID } from "node:crypto";
import { findHarness, type HarnessReport } from "@pickled/harness";
import { describeRun, digestStatements, unfinishedReplay } from "@pickled/harness/internal";
import { createManifest, type SigningKey } from "@pickled/receipts/signing";
import { asRecord, getMessage, PickledError } from "@pickled/system/internal";
import { HUB_FILES, hubSubjects } from "../attestation.ts";
import { type ListedRun, parseRecord, type RunList, STORED_VERSION } from "../stored.ts";
import type { ApiKey } from "./api-keys.ts";
import { ownFault } from "./data-folder.ts";
import { createJobs, type Jobs, type WorkerSetup } from "./jobs.ts";
import type { HubLimits } from "./limits.ts";
import { drainTraffic } from "./replay-log.ts";
import type { QueuedRun, RunStore } from "./run-store.ts";
import { WorkerPool } from "./worker-pool.ts";

interface QueueParts {
  store: RunStore;
  setup: WorkerSetup;
  key: SigningKey;
  limits: HubLimits;
  version: string;
  log: (line: string) => void;
}

/** A larger request is parsed off the main thread, and graded apart from the small ones. */
const SMALL_BYTES = 128 * 1024;

/**
 * Takes runs from acceptance to a signed result. Each kind of work has its own threads, so none
 * waits on another.
 */
export class RunQueue {
  readonly #parts: QueueParts;
  readonly #jobs: Jobs;
  readonly #pools: Record<"intake" | "small" | "large" | "replay", WorkerPool>;
  readonly #live = new Map<string, { run: QueuedRun; state: Record<string, unknown> }>();
  readonly #working = new Set<Promise<void>>();
  #unsaved = 0;
  #closed = false;

  constructor(parts: QueueParts) {
    const { setup, limits } = parts;
    const pool = (size: number, seconds: number): WorkerPool =>
      new WorkerPool({ size, seconds, setup });
    this.#parts = parts;
    this.#jobs = createJobs(setup);
    this.#pools = {
      intake: pool(1, limits.gradeSeconds),
      small: pool(limits.workers, limits.gradeSeconds),
      large: pool(limits.workers, limits.gradeSeconds),
      // A replay ends itself at its limit, and then has its own checks to run.
      replay: pool(limits.workers, limits.replaySeconds + limits.gradeSeconds),
    };
  }

  get size(): number {
    return this.#working.size + this.#unsaved;
  }

  /**
   * Resolves once the run is on disk. A request that cannot be graded is refused with an
   * `InputError`.
   */
  async submit(key: ApiKey, body: Uint8Array): Promise<QueuedRun> {
    this.#unsaved++;
    try {
      const bytes = body.length;
      const request =
        bytes <= SMALL_BYTES ? this.#jobs.admit(body) : await this.#pools.intake.run("admit", body);
      const run = {
        id: randomUUID(),
        keyId: key.id,
        ...request,
        bytes,
        acceptedAt: new Date().toISOString(),
      };
      await this.#parts.store.accept(run, body).catch(ownFault);
      this.start(run);
      return run;
    } finally {
      this.#unsaved--;
    }
  }

  start(run: QueuedRun): void {
    const state = { id: run.id, status: "queued", harness: run.harness };
    this.#live.set(run.id, { run, state });
    const work = this.#complete(run, state).finally(() => this.#working.delete(work));
    this.#working.add(work);
  }

  /** The run's JSON text, where this key made it. */
  async read(keyId: string, id: string): Promise<string | undefined> {
    const live = this.#live.get(id);
    return live?.run.keyId === keyId
      ? JSON.stringify(live.state)
      : this.#parts.store.result(keyId, id);
  }

  /** A key's runs without their reports: the unfinished ones, then the last to end. */
  async list(keyId: string, offset: number, limit: number): Promise<RunList> {
    const live = [...this.#live.values()].filter(({ run }) => run.keyId === keyId).reverse();
    const ended = await this.#parts.store.listEnded(keyId);
    const times = new Map([
      ...live.map(({ run }) => [run.id, run.acceptedAt] as const),
      ...ended.map(({ id, endedAt }) => [id, endedAt.toISOString()] as const),
    ]);
    const runs: ListedRun[] = [];
    for (const [id, updatedAt] of [...times].slice(offset, offset + limit)) {
      const { status, harness, report } = parseRecord((await this.read(keyId, id)) ?? "") ?? {};
      const { passed } = asRecord(report);
      if (status) runs.push({ id, status, harness, passed, updatedAt } as ListedRun);
    }
    return { runs, total: times.size };
  }

  /** Stops once the replies in flight are kept. What has not ended stays for the next start. */
  async close(): Promise<void> {
    this.#closed = true;
    await drainTraffic(this.#parts.setup.traffic);
    await Promise.all(Object.values(this.#pools).map((pool) => pool.close()));
    await Promise.all(this.#working);
  }

  async #complete(run: QueuedRun, state: Record<string, unknown>): Promise<void> {
    const { store, log } = this.#parts;
    let outcome: Record<string, unknown>;
    let verdict: string;
    try {
      const graded = await this.#grade(run, () => Object.assign(state, { status: "running" }));
      outcome = { status: "completed", ...graded };
      verdict = graded.report.passed ? "passed" : "did not pass";
    } catch (error) {
      const code = error instanceof PickledError ? error.code : "internal";
      outcome = { status: "failed", error: { code, message: getMessage(error) } };
      verdict = `was not graded (${code})`;
    }
    if (this.#closed) return;
    try {
      await store.finish(run, JSON.stringify({ version: STORED_VERSION, ...state, ...outcome }));
      this.#live.delete(run.id);
      log(`run ${run.id} by key ${run.keyId}: ${run.harness} ${verdict}`);
    } catch (error) {
      Object.assign(state, outcome);
      log(
        `run ${run.id}: its result is held in memory only, and it runs again after a ` +
          `restart. ${getMessage(error)}`,
      );
    }
  }

  async #grade(
    run: QueuedRun,
    onStart: () => void,
  ): Promise<{ report: HarnessReport } & Record<string, unknown>> {
    const { store, setup, key, version } = this.#parts;
    const harness = findHarness({ catalog: setup.catalog, slug: run.harness });
    const file = store.requestFile(run.id);
    const pool = run.bytes <= SMALL_BYTES ? this.#pools.small : this.#pools.large;
    const { report, traceSha256 } = await pool.run("grade", file, onStart);
    if (run.replay) {
      report.replay = await this.#pools.replay
        .run("replay", file)
        .catch((error: unknown) => unfinishedReplay(setup.replay, getMessage(error)));
    }
    const { definition } = harness;
    const claims = {
      runId: run.id,
      submittedBy: run.keyId,
      statementsSha256: digestStatements(harness, setup.statements),
      runs: [describeRun(HUB_FILES.trace, report)],
    };
    const subjects = hubSubjects({ traceSha256, definition, report });
    return {
      report,
      manifest: createManifest({ key, kind: "harness-run", subjects, claims, version }),
      definition,
    };
  }
}
