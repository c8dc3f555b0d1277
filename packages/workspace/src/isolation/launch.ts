import {
  type Launch,
  type ProcessResult,
  type ProcessSpec,
  supervise,
} from "@pickled/system/internal";
import type { Environment } from "./environment.ts";
import type { Slot } from "./slots.ts";
import { endStrays, marked } from "./strays.ts";

/**
 * A wrapper that could not start the program exits as the program might have. This tells the two
 * apart.
 */
function withStartError(result: ProcessResult): ProcessResult {
  const isOnlyOutput = result.exitCode !== 0 && result.stdout === "";
  const complaint = isOnlyOutput
    ? /^(?:bwrap|prlimit): (.*)\n?$/.exec(result.stderr)?.[1]
    : undefined;
  if (complaint === undefined) return result;
  const ofProgram = /^(execvp|failed to execute) /.test(complaint);
  const errno = complaint.endsWith("Permission denied") ? "EACCES" : "ENOENT";
  return {
    ...result,
    exitCode: null,
    startError: ofProgram ? errno : "the sandbox failed; try --sandbox off",
  };
}

/** Runs a process so that all it leaves behind can be found. */
export async function runMarked(spec: ProcessSpec, slot: Slot): Promise<ProcessResult> {
  return withStartError(await supervise(marked(spec, slot.mark)));
}

interface LineOptions {
  line: string;
  /** In seconds. */
  timeout: number;
  slot: Slot;
  env: Environment;
  signal?: AbortSignal;
  launch?: Launch;
}

/** Runs a set-up or verifier line, and ends all that it left. Rejects only on abort. */
export async function runLine({
  line,
  timeout,
  slot,
  env,
  signal,
  launch = (spec) => runMarked(spec, slot),
}: LineOptions): Promise<ProcessResult> {
  const cwd = slot.workspace;
  const spec = { program: "/bin/sh", args: ["-c", line], cwd, env: { ...env, PWD: cwd }, signal };
  const result = await launch({ ...spec, timeoutMs: timeout * 1000 });
  await endStrays(slot);
  signal?.throwIfAborted();
  return result;
}

/** The end of what a command printed. */
export function outputTail({
  stdout,
  stderr,
}: {
  stdout: string;
  stderr: string;
}): string | undefined {
  const tails = [stdout, stderr].map((text) =>
    text.trimEnd().split("\n").slice(-30).join("\n").slice(-2000),
  );
  return tails.filter(Boolean).join("\n") || undefined;
}
