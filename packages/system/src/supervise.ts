import { setTimeout as sleep } from "node:timers/promises";
import { getErrno } from "./errors.ts";
import { OutputTail } from "./output-tail.ts";
import { type ProcessTree, signalTree } from "./process-tree.ts";

export interface Login {
  /** Variables that pass though they hold a credential. Model providers' keys always do. */
  variables?: string[];
  /** Absolute paths that are put in the private home. Changes to them vanish with it. */
  files?: string[];
  /** The same for JSON files in which the agent renews its tokens, so that a change is saved. */
  renewedFiles?: string[];
  /** Told where such a change could not be saved. */
  onWarning?: (message: string) => void;
  /** Files to write in the private home, by their path in it. */
  written?: Record<string, string>;
}

export interface ProcessSpec {
  program: string;
  args: string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Record<string, string | undefined>;
  input?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** How much of the end of each output stream is kept. Defaults to 64 KiB. */
  maxOutputBytes?: number;
  /** Paths besides `cwd` that the program must be able to write. Only a sandbox reads this. */
  writable?: string[];
  /** What an agent needs to sign in. A build's launcher keeps every other credential from it. */
  login?: Login;
}

export interface ProcessResult {
  /** Null when a signal ended the process, or it never started. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  stdoutTruncated: boolean;
  stderrTruncated: boolean;
  timedOut: boolean;
  aborted: boolean;
  /** The errno, such as `ENOENT`, when the program could not be started. */
  startError?: string;
  durationMs: number;
}

/** Starts a process and waits for it. `supervise` is the plain one; a sandbox wraps it. */
export type Launch = (spec: ProcessSpec) => Promise<ProcessResult>;

const GRACE_MS = 2000;
const DRAIN_MS = 1000;
const MAX_TIMER_MS = 2 ** 31 - 1;
const liveTrees = new Set<ProcessTree>();

function killLiveTrees(): void {
  for (const tree of liveTrees) signalTree(tree, "SIGKILL");
}

/** Runs a program in its own process group, and then ends all that it started. Never rejects. */
export async function supervise(spec: ProcessSpec): Promise<ProcessResult> {
  const { execa } = await import("execa");
  const started = performance.now();
  const stdout = new OutputTail(spec.maxOutputBytes ?? 65_536);
  const stderr = new OutputTail(spec.maxOutputBytes ?? 65_536);
  let timedOut = false;
  const result = (exitCode: number | null, startError?: string): ProcessResult => ({
    exitCode,
    stdout: stdout.text(),
    stderr: stderr.text(),
    stdoutTruncated: stdout.truncated,
    stderrTruncated: stderr.truncated,
    timedOut,
    aborted: spec.signal?.aborted ?? false,
    startError,
    durationMs: Math.round(performance.now() - started),
  });
  if (spec.signal?.aborted) return result(null);
  if ([spec.program, ...spec.args].some((word) => word.includes("\0")))
    return result(null, "EINVAL");

  const marker = `PICKLED_PROCESS_${crypto.randomUUID().replaceAll("-", "").toUpperCase()}`;
  const child = execa(spec.program, spec.args, {
    cwd: spec.cwd,
    env: { ...spec.env, [marker]: "1" },
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
    input: spec.input ?? "",
  });
  if (child.pid === undefined) return result(null, getErrno(await child) ?? "EINVAL");

  const tree: ProcessTree = { groupId: child.pid, marker };
  if (liveTrees.size === 0) process.once("exit", killLiveTrees);
  liveTrees.add(tree);
  child.stdout.on("data", (chunk: Buffer) => stdout.add(chunk));
  child.stderr.on("data", (chunk: Buffer) => stderr.add(chunk));

  const timers: NodeJS.Timeout[] = [];
  const stop = (): void => {
    signalTree(tree, "SIGTERM");
    timers.push(setTimeout(() => signalTree(tree, "SIGKILL"), GRACE_MS));
  };
  const stopAtLimit = (): void => {
    timedOut = true;
    stop();
  };
  if (spec.timeoutMs !== undefined)
    timers.push(setTimeout(stopAtLimit, Math.min(spec.timeoutMs, MAX_TIMER_MS)));
  spec.signal?.addEventListener("abort", stop, { once: true });

  // execa also waits for the pipes, which a leftover child can hold open, so wait for the exit.
  const exitCode = await new Promise<number | null>((resolve) => child.once("exit", resolve));
  for (const timer of timers) clearTimeout(timer);
  spec.signal?.removeEventListener("abort", stop);

  // A leftover may fork while it is being killed, so look again until none is seen.
  for (let round = 0; round < 100 && signalTree(tree, "SIGKILL") > 0; round++) await sleep(10);
  liveTrees.delete(tree);
  if (liveTrees.size === 0) process.off("exit", killLiveTrees);

  const giveUp = setTimeout(() => {
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream?.destroy();
  }, DRAIN_MS);
  await child;
  clearTimeout(giveUp);
  return result(exitCode);
}
