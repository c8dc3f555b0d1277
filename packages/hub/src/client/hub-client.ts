import { setTimeout as sleep } from "node:timers/promises";
import type {
  Catalog,
  Graded,
  Grader,
  GraderOptions,
  Grading,
  Harness,
  Trace,
} from "@pickled/harness";
import { DEFAULT_TIMEOUT_SECONDS } from "@pickled/harness/internal";
import { type PublicKey, parsePublicKey } from "@pickled/receipts/signing";
import {
  canonicalJson,
  InputError,
  isRecord,
  NotMeasuredError,
  PickledError,
} from "@pickled/system/internal";
import type { RunList } from "../stored.ts";
import { checkAttested, type SentRun } from "./attested.ts";
import { callHub, type HubRequest, notAHub } from "./http.ts";
import { holdToPin } from "./pin.ts";
import { type FoundKey, findKey } from "./settings.ts";

/** What the requests under one time limit share. */
type Session = Required<Pick<HubRequest, "url" | "signal" | "onWait">>;

interface Submission {
  slug: string;
  replay: boolean;
  trace: Trace;
  key: FoundKey;
  pinned: PublicKey;
}

/** An id goes into paths, on the hub and on this machine. */
const RUN_ID = /^[\w-]{1,64}$/;
const FIRST_POLL_MS = 20;
const SLOWEST_POLL_MS = 1000;

const isHarness = (value: unknown): value is Harness =>
  isRecord(value) &&
  typeof value.slug === "string" &&
  isRecord(value.required_trace) &&
  Array.isArray(value.checks);

/** An accepted run outlives a restart, so a hub that is down for now is asked again. */
function ignoreOutage(error: unknown): undefined {
  if (!(error instanceof PickledError && error.code === "hub-unreachable")) throw error;
}

/** Grades on a hub. The hub's key is held to its pin before a bearer key or a trace is sent. */
export class HubClient implements Grader {
  readonly hub: string;
  readonly #options: GraderOptions;

  constructor({ url, ...options }: GraderOptions & { url: string }) {
    this.hub = url;
    this.#options = options;
  }

  list({ signal }: { signal?: AbortSignal }): Promise<Catalog> {
    return this.#inTime(signal, async (session) => {
      await this.#pinnedKey(session);
      const { harnesses } = await callHub({ ...session, path: "/v1/harnesses" });
      if (Array.isArray(harnesses) && harnesses.every(isHarness)) return harnesses;
      throw notAHub(this.hub, "its catalog is no list of harnesses");
    });
  }

  show({ slug, signal }: { slug: string; signal?: AbortSignal }): Promise<Harness> {
    return this.#inTime(signal, async (session) => {
      await this.#pinnedKey(session);
      return this.#harness(session, slug);
    });
  }

  /** The name under which the hub knows this user's key. */
  keyName({ signal }: { signal?: AbortSignal }): Promise<string> {
    return this.#inTime(signal, async (session) => (await this.#signIn(session)).name);
  }

  prepare({ slug, replay = false, signal }: Parameters<Grader["prepare"]>[0]): Promise<Grading> {
    return this.#inTime(signal, async (session): Promise<Grading> => {
      const { key, pinned } = await this.#signIn(session);
      await this.#harness(session, slug);
      return {
        grade: ({ trace, signal }) =>
          this.#inTime(signal, (next) => this.#run(next, { slug, replay, trace, key, pinned })),
      };
    });
  }

  /** One page of this key's runs, newest first. */
  listRuns(options: { limit?: number; offset?: number; signal?: AbortSignal }): Promise<RunList> {
    const { limit = 50, offset = 0, signal } = options;
    return this.#inTime(signal, async (session) => {
      const { key } = await this.#signIn(session);
      const path = `/v1/runs?limit=${limit}&offset=${offset}`;
      const { runs, total } = await callHub({ ...session, path, key });
      if (Array.isArray(runs) && runs.every(isRecord)) return { runs, total } as unknown as RunList;
      throw notAHub(this.hub, "its reply is no list of runs");
    });
  }

  /** Waits for a run that this key sent earlier, and verifies its signature. */
  fetchRun({ id, signal }: { id: string; signal?: AbortSignal }): Promise<Graded> {
    const message = "That is no run's id. See them with: pickled hub runs";
    if (!RUN_ID.test(id)) return Promise.reject(new InputError({ code: "unknown-run", message }));
    return this.#inTime(signal, async (session) =>
      this.#waitFor(session, { id }, await this.#signIn(session)),
    );
  }

  async #inTime<Value>(
    outer: AbortSignal | undefined,
    work: (session: Session) => Promise<Value>,
  ): Promise<Value> {
    const seconds = this.#options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), seconds * 1000);
    let waitingFor = "it has not answered";
    const onWait = (reason: string): void => {
      waitingFor = reason;
    };
    try {
      const signal = AbortSignal.any(outer ? [outer, limit.signal] : [limit.signal]);
      return await work({ url: this.hub, signal, onWait });
    } catch (error) {
      if (!limit.signal.aborted) throw error;
      const message =
        `Timed out after ${seconds} s on the hub at ${this.hub}: ${waitingFor}. ` +
        "Raise --timeout, or try again later.";
      throw new NotMeasuredError({ code: "hub-timeout", message });
    } finally {
      clearTimeout(timer);
    }
  }

  async #pinnedKey(session: Session): Promise<PublicKey> {
    const { publicKey } = await callHub({ ...session, path: "/v1/public-key" });
    if (typeof publicKey !== "string") throw notAHub(this.hub, "it shows no public key");
    const offered = parsePublicKey({ pem: publicKey, label: `The key that ${this.hub} shows` });
    await holdToPin({ ...this.#options, url: this.hub, offered });
    return offered;
  }

  async #signIn(session: Session): Promise<{ key: FoundKey; pinned: PublicKey; name: string }> {
    const key = await findKey(this.#options.env);
    if (!key) {
      const message =
        `The hub at ${this.hub} needs a key. Set PICKLED_API_KEY, or store one with: ` +
        "pickled config set-key";
      throw new InputError({ code: "no-api-key", message });
    }
    const pinned = await this.#pinnedKey(session);
    const { name } = await callHub({ ...session, path: "/v1/me", key });
    return { key, pinned, name: String(name) };
  }

  async #harness(session: Session, slug: string): Promise<Harness> {
    const path = `/v1/harnesses/${encodeURIComponent(slug)}`;
    const harness = await callHub({ ...session, path });
    if (isHarness(harness)) return harness;
    throw notAHub(this.hub, "its reply is no harness");
  }

  async #run(session: Session, { slug, replay, trace, key, pinned }: Submission): Promise<Graded> {
    const body = JSON.stringify({ harness: slug, trace, ...(replay && { replay }) });
    const { id } = await callHub({ ...session, path: "/v1/runs", key, body });
    if (typeof id !== "string" || !RUN_ID.test(id))
      throw notAHub(this.hub, "it gave the run no id");
    const sent = { id, slug, replay, traceText: canonicalJson(trace) };
    return this.#waitFor(session, sent, { key, pinned });
  }

  async #waitFor(
    session: Session,
    sent: SentRun,
    { key, pinned }: Pick<Submission, "key" | "pinned">,
  ): Promise<Graded> {
    const { id } = sent;
    const later = `(get it later with "pickled hub fetch ${id}", or at ${this.hub}/v1/runs/${id})`;
    session.onWait(`run ${id} is queued ${later}`);

    for (let pause = FIRST_POLL_MS; ; pause = Math.min(pause * 1.5, SLOWEST_POLL_MS)) {
      await sleep(pause, undefined, { signal: session.signal });
      const run = await callHub({ ...session, path: `/v1/runs/${id}`, key }).catch(ignoreOutage);
      if (run?.status === "completed") return checkAttested(run, sent, pinned);
      if (run?.status === "failed") {
        const why = isRecord(run.error) ? run.error.message : "";
        const message = `The hub could not grade run ${id}. ${why}`;
        throw new NotMeasuredError({ code: "hub-run-failed", message });
      }
      const state = run
        ? `run ${id} is still ${run.status}`
        : `it accepted run ${id}, then stopped answering`;
      session.onWait(`${state} ${later}`);
    }
  }
}
