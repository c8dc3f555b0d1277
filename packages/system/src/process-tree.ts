import { existsSync, readdirSync, readFileSync } from "node:fs";
import { getErrno } from "./errors.ts";

/** A supervised process: its group, and the variable that marks whatever it starts. */
export interface ProcessTree {
  groupId: number;
  marker: string;
}

/** Tells a process from a later one with its id, where /proc exists. Nothing once it has ended. */
export function processStamp(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (getErrno(error) !== "EPERM") return undefined;
  }
  const fields = statFields(pid);
  return fields[0] === "Z" ? undefined : (fields[START_TIME_FIELD] ?? "");
}

export function isRunning(pid: number): boolean {
  return processStamp(pid) !== undefined;
}

/** Signals the group and, given /proc, those that left it. Returns how many were seen alive. */
export function signalTree(tree: ProcessTree, signal: NodeJS.Signals): number {
  const members = findMembers(tree);
  for (const target of [-tree.groupId, ...members]) {
    try {
      process.kill(target, signal);
    } catch {
      // It has already ended.
    }
  }
  return members.length;
}

function findMembers({ groupId, marker }: ProcessTree): number[] {
  if (!existsSync("/proc/self/stat")) return [];
  const members = new Set<number>();
  const children = new Map<number, number[]>();
  for (const pid of readdirSync("/proc").map(Number).filter(Boolean)) {
    const [state, parent, group, session] = statFields(pid);
    if (state === "" || state === "Z" || session === "0") continue;
    children.set(Number(parent), [...(children.get(Number(parent)) ?? []), pid]);
    const inGroup = Number(group) === groupId || Number(session) === groupId;
    if (inGroup || readProcFile(pid, "environ").includes(`${marker}=`)) members.add(pid);
  }
  for (const pid of members) for (const child of children.get(pid) ?? []) members.add(child);
  return [...members];
}

const START_TIME_FIELD = 19;

/** The fields of /proc/PID/stat after the program's name, which may hold spaces and brackets. */
function statFields(pid: number): string[] {
  const stat = readProcFile(pid, "stat");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

function readProcFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}
