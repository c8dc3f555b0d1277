import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram, isWithin, type ProcessSpec } from "@pickled/system/internal";

/** A folder that processes work in, and the number that marks them. */
export interface Territory {
  folder: string;
  mark?: number;
}

export const canFindStrays: boolean = existsSync("/proc/self/limits");
const prlimit = canFindStrays ? findProgram("prlimit", "/usr/bin:/bin") : undefined;

function orElse<T>(read: () => T, fallback: T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

const procFile = (pid: string, name: string): string =>
  orElse(() => readFileSync(`/proc/${pid}/${name}`, "utf8"), "");
const procLink = (pid: string, name: string): string =>
  orElse(() => readlinkSync(`/proc/${pid}/${name}`), "");
const lockLimit = (pid: string): string | undefined =>
  /^Max file locks +\S+ +(\S+)/m.exec(procFile(pid, "limits"))?.[1];

/**
 * Marks a process with a limit on file locks. Linux no longer enforces that limit, and every
 * descendant inherits it,
 * even one that clears its environment and leaves its session.
 */
export function marked(spec: ProcessSpec, mark: number): ProcessSpec {
  if (!prlimit || lockLimit("self") !== "unlimited") return spec;
  return { ...spec, program: prlimit, args: [`--locks=${mark}`, "--", spec.program, ...spec.args] };
}

function belongsTo(pid: string, { folder, mark }: Territory): boolean {
  const stat = procFile(pid, "stat");
  const [state, , , session, terminal] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (!session || state === "Z") return false;
  if (mark !== undefined && lockLimit(pid) === String(mark)) return true;
  // A process with a terminal is a person looking at the workspace.
  if (terminal !== "0") return false;
  if (isWithin(procLink(pid, "cwd"), folder)) return true;
  // Reading every open file of every process is slow, and the mark has already answered.
  if (mark !== undefined && prlimit) return false;
  const descriptors = orElse(() => readdirSync(`/proc/${pid}/fd`), []);
  return descriptors.some((descriptor) => isWithin(procLink(pid, `fd/${descriptor}`), folder));
}

/** Kills what carries the mark or works in the folder, and looks again until nothing does. */
export async function endStrays(territory: Territory): Promise<void> {
  for (let round = 0; canFindStrays && round < 100; round++) {
    const others = readdirSync("/proc").filter(
      (name) => /^\d+$/.test(name) && Number(name) !== process.pid,
    );
    const strays = others.filter((pid) => belongsTo(pid, territory));
    if (strays.length === 0) return;
    for (const pid of strays) orElse(() => process.kill(Number(pid), "SIGKILL"), true);
    await sleep(5);
  }
}
