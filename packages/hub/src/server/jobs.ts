import {
  type Catalog,
  checkRequiredShape,
  findHarness,
  type Harness,
  type HarnessReport,
  needsProject,
  type ProjectStatements,
  type ReplayChoice,
  type ReplayResult,
  replayTrace,
  runHarness,
  type Trace,
  toTrace,
} from "@pickled/harness";
import {
  loadProjectIfAny,
  openCatalog,
  pickStatements,
  planReplay,
  type ReplayPlan,
} from "@pickled/harness/internal";
import { decodeText, type ErrorOptions, hashValue, InputError } from "@pickled/system/internal";
import type { Env } from "../client/settings.ts";
import { parseRecord } from "../stored.ts";
import { createTraffic, openReplayLog, type Traffic } from "./replay-log.ts";
import { locateReplies, readRequestFile } from "./run-store.ts";

/** What a hub reads once, at its start, and hands to each thread. */
export interface WorkerSetup {
  catalog: Catalog;
  statements?: ProjectStatements;
  secrets?: string[];
  replay: ReplayPlan;
  traffic: Traffic;
}

/**
 * The work whose cost grows with a trace. A queued run is named by its file, so the queue holds no
 * trace in memory.
 */
export interface Jobs {
  admit(body: Uint8Array): { harness: string; replay: boolean };
  grade(file: string): Promise<{ report: HarnessReport; traceSha256: string }>;
  replay(file: string): Promise<ReplayResult>;
}

export type JobName = keyof Jobs;

export type Reply = { value: unknown } | { error: ErrorOptions; badInput?: boolean };

interface RunRequest {
  harness: Harness;
  trace: Trace;
  /** The trace as it came, which is what its sender can digest. */
  sent: unknown;
  replay: boolean;
}

interface SetupOptions {
  project: string;
  env: Env;
  replayWith?: ReplayChoice;
  replaySeconds: number;
}

export async function loadSetup(options: SetupOptions): Promise<WorkerSetup> {
  const { project: path, env, replayWith: choice, replaySeconds: seconds } = options;
  const { dir, catalog } = await openCatalog(path);
  const project = await loadProjectIfAny(path, env);

  return {
    catalog,
    statements: project && pickStatements(project),
    secrets: project?.secrets,
    replay: await planReplay({ choice, dir, project, env, seconds }),
    traffic: createTraffic(),
  };
}

function badRequest(fault: string): never {
  throw new InputError({
    code: "bad-request",
    message: `${fault} Send {"harness": slug, "trace": {…}, "replay"?: true}.`,
  });
}

function readRequest({ catalog, statements }: WorkerSetup, body: Uint8Array): RunRequest {
  const request =
    parseRecord(decodeText(body, "The body")) ?? badRequest("The body is no JSON object.");
  const { harness: slug, trace: sent, replay = false, ...others } = request;
  if (typeof slug !== "string") badRequest(`"harness" must be a harness's slug.`);
  if (typeof replay !== "boolean") badRequest(`"replay" must be true or false.`);
  for (const name of Object.keys(others))
    badRequest(`The body has the unknown key "${name.slice(0, 100)}".`);

  const harness = findHarness({ catalog, slug });
  if (needsProject(harness) && !statements) {
    const message =
      `${slug} needs a pickled.yml, and the hub has none. ` +
      "Its owner can add one, or start it with --project.";
    throw new InputError({ code: "config-not-found", message });
  }
  if (sent === undefined)
    throw new InputError({ code: "trace-invalid", message: `The body has no "trace".` });
  const trace = toTrace({ value: sent });
  checkRequiredShape({ harness, trace });
  return { harness, trace, sent, replay };
}

export function createJobs(setup: WorkerSetup): Jobs {
  const { statements, secrets } = setup;
  const readQueued = async (file: string): Promise<RunRequest> =>
    readRequest(setup, (await readRequestFile(file)).body);
  return {
    admit(body) {
      const { harness, replay } = readRequest(setup, body);
      return { harness: harness.slug, replay };
    },
    async grade(file) {
      const { harness, trace, sent } = await readQueued(file);
      const traceSha256 = hashValue(sent);
      return { report: await runHarness({ harness, trace, statements, secrets }), traceSha256 };
    },
    async replay(file) {
      const { harness, trace } = await readQueued(file);
      const { replay: plan, traffic } = setup;
      const path = locateReplies(file);
      const wrapChat = await openReplayLog({ path, agent: plan.agent, traffic });
      return replayTrace({ ...plan, harness, trace, statements, secrets, wrapChat });
    },
  };
}
