import { findProgram, InputError, supervise } from "@pickled/system/internal";
import type { Sandbox, SandboxOptions } from "../types.ts";

export const BASE_FLAGS: string[] =
  "--ro-bind / / --dev /dev --unshare-pid --proc /proc --die-with-parent --cap-drop ALL".split(" ");
const INSTALL_LINE =
  "Install it with `sudo apt-get install bubblewrap` (or `sudo dnf install bubblewrap`)";

async function findObstacle(env: SandboxOptions["env"]): Promise<string | undefined> {
  if (process.platform !== "linux")
    return "bubblewrap runs only on Linux. Run builds in a Linux container or VM";
  const program = findProgram("bwrap", env.PATH);
  if (!program) return `bubblewrap is not installed. ${INSTALL_LINE}`;
  const args = [...BASE_FLAGS, "--", "/bin/sh", "-c", ":"];
  const { exitCode } = await supervise({ program, args, cwd: "/", env: {}, timeoutMs: 30_000 });
  if (exitCode === 0) return undefined;
  return (
    `bubblewrap cannot start a sandbox here. ${INSTALL_LINE}, and allow user namespaces ` +
    "(on Ubuntu: `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`)"
  );
}

/**
 * Tries bubblewrap, and says which sandbox applies. Throws `InputError` where `require` cannot be
 * met.
 */
export async function resolveSandbox({ mode, env }: SandboxOptions): Promise<Sandbox> {
  if (mode === "off")
    return { applied: "none", reason: "The sandbox was turned off with --sandbox off." };
  const obstacle = await findObstacle(env);
  if (obstacle === undefined) return { applied: "bubblewrap" };
  if (mode === "auto") return { applied: "none", reason: `${obstacle}.` };
  throw new InputError({
    code: "sandbox-unavailable",
    message: `--sandbox require cannot be met: ${obstacle}.`,
  });
}
