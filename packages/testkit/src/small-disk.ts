import { spawnSync } from "node:child_process";
import { execa, type Result } from "execa";
import { pickledBin } from "./cli.ts";
import { makeFolder } from "./project.ts";

const BUBBLEWRAP = ["--dev-bind", "/", "/", "--die-with-parent"];

/** Whether a test can mount a disk of its own, which takes bubblewrap. */
export const hasSmallDisk: boolean = spawnSync("bwrap", [...BUBBLEWRAP, "true"]).status === 0;

const PRELUDE = `pickled() { "$NODE" "$PICKLED" "$@"; }
fill() { head -c 300000 /dev/zero >"$DISK/filler" 2>/dev/null; truncate -s "-$1" "$DISK/filler"; }
`;

/**
 * Runs a shell script with a disk of 256 KiB at `$DISK`, which is gone afterwards. In the script,
 * `pickled` is the built CLI, and `fill N` fills the disk but for N bytes.
 */
export function runOnSmallDisk(
  script: string,
  { cwd = makeFolder(), env }: { cwd?: string; env?: Record<string, string> } = {},
): Promise<Result<{ reject: false }>> {
  const disk = makeFolder();
  const mount = ["--size", String(256 * 1024), "--tmpfs", disk];
  const own = { DISK: disk, NODE: process.execPath, PICKLED: pickledBin };
  return execa("bwrap", [...BUBBLEWRAP, ...mount, "sh", "-c", PRELUDE + script], {
    cwd,
    env: { PATH: process.env.PATH, HOME: makeFolder(), ...own, ...env },
    extendEnv: false,
    reject: false,
  });
}
