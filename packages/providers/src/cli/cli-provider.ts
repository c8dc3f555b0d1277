import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { sortSecrets } from "@pickled/config/internal";
import {
  type NamedSecret,
  type ProcessResult,
  type ProcessSpec,
  supervise,
} from "@pickled/system/internal";
import { AgentError } from "../agent-error.ts";
import { type Caller, CallFailure, UNAUTHORIZED } from "../limits/call-failure.ts";
import type { ToolServer } from "../mcp/tool-server.ts";
import { safeName } from "../mcp/toolbox.ts";
import { withPrivateFolder } from "../private-folder.ts";
import { withContextFiles } from "../project/hand-over.ts";
import type { Layout } from "../project/layout.ts";
import { confirmOffer, type Offer, recordUse } from "../project/offer.ts";
import type { AgentCall, Outcome, Provider, ProviderOptions } from "../provider.ts";
import { readPrintedKeys } from "./own-secrets.ts";
import type { Program } from "./program.ts";
import { readTranscript, refuseServer, type Stream, type Transcript } from "./transcript.ts";

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
/** A run is started again only where it failed before the model had answered once. */
const RESTARTS = 2;
const MAX_SERVER_NAME = 24;

/** One run of an agent CLI. */
export interface Session {
  trial: AgentCall;
  /** For the CLI's own files. It is removed afterwards. */
  folder: string;
  cwd: string;
  /** The names and URLs of the MCP servers that it is to use. */
  servers: Map<string, string>;
  program: Program;
  /** In a `project` context: what has been put in `cwd`. */
  offer?: Offer;
}

/** How to start the CLI as the trial will, but for its arguments. */
export type Probe = Pick<ProcessSpec, "program" | "cwd" | "env" | "signal">;

/** What is particular to one agent CLI. */
export interface Driver {
  /** Where it looks for instructions and skills. */
  layout: Layout;
  /**
   * Before a `project` trial: the skills that it will offer, where its stream does not list them.
   */
  listSkills?(probe: Probe, session: Session & { offer: Offer }): Promise<string[]>;
  /** Servers that the CLI needs besides the context's. */
  ownServers?(trial: AgentCall): ToolServer[];
  /** Writes the CLI's files into the session's folder, and says how to start it. */
  setUp(session: Session): Promise<Pick<ProcessSpec, "args" | "env" | "writable" | "login">>;
  tearDown?(session: Session): Promise<void>;
  stream: Stream;
  /** The keys in its own settings and login, as they are now. */
  listSecrets?(): Promise<NamedSecret[]>;
}

async function withServers(
  agentId: string,
  servers: ToolServer[],
  work: (urls: Session["servers"]) => Promise<Outcome>,
): Promise<Outcome> {
  const urls = new Map<string, string>();
  if (servers.length === 0) return work(urls);
  const relay = await (await import("../mcp/relay.ts")).startRelay(servers);
  servers.forEach(({ name }, index) => {
    // Most CLIs join a server's name to a tool's with two underscores.
    const plain = name.replace(/[^a-z\d-]+/gi, "_").replace(/^_|_$/g, "") || "server";
    urls.set(
      safeName(plain, (one) => urls.has(one), MAX_SERVER_NAME),
      relay.urls[index] as string,
    );
  });
  const outcome = await work(urls).finally(relay.close);
  // Some CLIs go on without a server that they could not reach, and say nothing.
  const [missed] = [...urls].find(([, url]) => !relay.reached.has(url)) ?? [];
  if (missed !== undefined && outcome.stopReason !== "timeout") throw refuseServer(agentId, missed);
  return outcome;
}

function conclude(
  caller: Caller,
  trial: AgentCall,
  result: ProcessResult,
  transcript: Transcript,
): Outcome {
  const { stopReason, spending, failedCall, fault, complaint, skills, ...outcome } = transcript;
  if (spending) trial.meter.add(spending);
  if (fault) throw fault;
  if (stopReason && !(result.stdoutTruncated && !trial.workspace))
    return { ...outcome, stopReason };
  if (failedCall) {
    throw new CallFailure(caller, {
      ...failedCall,
      isFinal: failedCall.isFinal || !!spending || result.timedOut,
    });
  }
  if (result.timedOut && trial.workspace) return { ...outcome, stopReason: "timeout" };
  if (result.timedOut) throw trial.clock.timeoutError();
  const ending =
    result.startError ?? (result.exitCode === null ? "a signal" : `exit code ${result.exitCode}`);
  throw new AgentError({
    code: "agent-failed",
    message:
      `The CLI of agent "${caller.agent.id}" ended with ${ending} and no answer. ` +
      "Check that it is up to date and runs by itself.",
    detail: (complaint || result.stderr).trim().slice(-2000) || undefined,
  });
}

export interface CliOptions extends ProviderOptions {
  caller: Caller;
  program: Program;
  driver: Driver;
}

/**
 * Runs an agent CLI once for each trial: a question in an empty folder, a build through its
 * workspace's launcher.
 */
export function cliProvider(options: CliOptions): Provider {
  const { caller, program, driver, onWarning, onSecrets } = options;
  const throttle = options.throttles.for(caller);
  let refusal: AgentError | undefined;

  async function reportSecrets({ folder }: Session): Promise<void> {
    const found = [...((await driver.listSecrets?.()) ?? []), ...(await readPrintedKeys(folder))];
    const { telling, named } = await sortSecrets(found, "");
    onSecrets?.([...telling, ...named]);
  }

  async function runSession(session: Session): Promise<Outcome> {
    const { trial, folder, cwd } = session;
    const { args, env, login, writable = [] } = await driver.setUp(session);
    await reportSecrets(session);
    let { offer } = session;
    if (offer && driver.listSkills) {
      const probe = { program: program.path, cwd, env, signal: trial.signal };
      offer = confirmOffer(offer, await driver.listSkills(probe, { ...session, offer }));
    }
    const result = await (trial.workspace?.launch ?? supervise)({
      program: program.path,
      args,
      cwd,
      env: { ...env, PWD: cwd },
      input: trial.prompt.user,
      timeoutMs: trial.clock.allowance(),
      signal: trial.signal,
      maxOutputBytes: MAX_OUTPUT_BYTES,
      login: login && { ...login, onWarning },
      writable: [folder, ...writable],
    }).finally(async () => {
      await driver.tearDown?.(session);
      await reportSecrets(session);
    });
    trial.signal.throwIfAborted();
    try {
      const transcript = readTranscript(driver.stream, result, caller.agent, session);
      const outcome = conclude(caller, trial, result, transcript);
      if (offer && transcript.skills) offer = confirmOffer(offer, transcript.skills);
      return offer ? { ...outcome, ...recordUse(offer, outcome.toolCalls) } : outcome;
    } catch (error) {
      if (error instanceof AgentError && error.code === UNAUTHORIZED) refusal = error;
      throw error;
    }
  }

  function run(trial: AgentCall): Promise<Outcome> {
    const { clock, signal, workspace, toolbox } = trial;
    return withServers(
      caller.agent.id,
      [...(driver.ownServers?.(trial) ?? []), ...(toolbox?.servers ?? [])],
      (servers) => {
        const send = (): Promise<Outcome> =>
          withPrivateFolder(async (folder) => {
            if (refusal) throw refusal;
            const cwd = workspace?.cwd ?? join(folder, "work");
            if (!workspace) await mkdir(cwd);
            return withContextFiles({ call: trial, cwd, layout: driver.layout }, (offer) =>
              runSession({ trial, folder, servers, cwd, program, offer }),
            );
          });
        return throttle.call({ send, clock, signal, maxRetries: RESTARTS });
      },
    );
  }

  return { version: program.version, run };
}
