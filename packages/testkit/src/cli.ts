import { fileURLToPath } from "node:url";
import { execa, type ResultPromise } from "execa";
import { onTestFinished } from "vitest";
import { makeFolder } from "./project.ts";

/** The built CLI. `PICKLED_BIN` points the tests at another build. */
export const pickledBin: string =
  process.env.PICKLED_BIN ??
  fileURLToPath(new URL("../../../apps/cli/dist/pickled.js", import.meta.url));

export interface CliOptions {
  cwd?: string;
  /** Added to a scrubbed environment that holds only `PATH` and a fresh `HOME`. */
  env?: Record<string, string | undefined>;
  input?: string;
}

/**
 * Starts the built CLI. Await it for `{ exitCode, stdout, stderr }`, or keep it to send a signal.
 */
export function pickled(
  args: string[],
  { cwd, env, input = "" }: CliOptions = {},
): ResultPromise<{ reject: false }> {
  const child = execa(process.execPath, [pickledBin, ...args], {
    cwd: cwd ?? makeFolder(),
    env: { PATH: process.env.PATH, HOME: makeFolder(), ...env },
    extendEnv: false,
    reject: false,
    input,
  });
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await child;
  });
  return child as unknown as ResultPromise<{ reject: false }>;
}
