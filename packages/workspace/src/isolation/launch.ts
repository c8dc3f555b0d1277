import type { Project } from "@pickled/config";
import { type Launch, type ProcessResult, supervise } from "@pickled/system/internal";
import type { Sandbox } from "../types.ts";
import { detachedEnvironment, type Environment } from "./environment.ts";
import { pnpmStoreSettings } from "./pnpm-store.ts";
import { sandboxed } from "./sandbox.ts";
import type { Slot } from "./slots.ts";
import { endStrays, marked } from "./strays.ts";

/** A wrapper that could not start the program exits as the program might have. This tells the two apart. */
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

interface LauncherOptions {
  project: Project;
  sandbox: Sandbox;
  slot: Slot;
  signal?: AbortSignal;
}

/** Starts an agent's processes in one workspace. */
export function agentLauncher({ project, sandbox, slot, signal }: LauncherOptions): Launch {
  const store = sandbox.applied === "bubblewrap" ? pnpmStoreSettings(slot.workspace) : {};
  return async (spec) => {
    const signals = [signal, spec.signal].filter((each) => each !== undefined);
    const plain = {
      ...spec,
      env: { ...store, ...detachedEnvironment(spec.env) },
      signal: AbortSignal.any(signals),
    };
    const wrapped = sandbox.applied === "bubblewrap" ? sandboxed(plain, project, slot) : plain;
    return withStartError(await supervise(marked(wrapped, slot.mark)));
  };
}

interface LineOptions {
  line: string;
  /** In seconds. */
  timeout: number;
  slot: Slot;
  env: Environment;
  signal?: AbortSignal;
}

/** Runs a set-up or verifier line, and ends all that it left. Rejects only on abort. */
export async function runLine({
  line,
  timeout,
  slot,
  env,
  signal,
}: LineOptions): Promise<ProcessResult> {
  const cwd = slot.workspace;
  const spec = { program: "/bin/sh", args: ["-c", line], cwd, env: { ...env, PWD: cwd }, signal };
  const result = await supervise(marked({ ...spec, timeoutMs: timeout * 1000 }, slot.mark));
  await endStrays(slot);
  signal?.throwIfAborted();
  return withStartError(result);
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
