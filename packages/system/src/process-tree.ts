import { existsSync, readdirSync, readFileSync } from "node:fs";
import { errnoOf } from "./errors.ts";

/** A supervised process: its group, and the variable that marks whatever it starts. */
export interface ProcessTree {
  groupId: number;
  marker: string;
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errnoOf(error) === "EPERM";
  }
}

/** Signals the group and, where /proc exists, those that left it. Returns how many of the tree were seen alive. */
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
  const childrenOf = new Map<number, number[]>();
  for (const pid of readdirSync("/proc").map(Number).filter(Boolean)) {
    const stat = readProcFile(pid, "stat");
    const [state, parent, group, session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (stat === "" || state === "Z" || session === "0") continue;
    childrenOf.set(Number(parent), [...(childrenOf.get(Number(parent)) ?? []), pid]);
    const inGroup = Number(group) === groupId || Number(session) === groupId;
    if (inGroup || readProcFile(pid, "environ").includes(`${marker}=`)) members.add(pid);
  }
  for (const pid of members) for (const child of childrenOf.get(pid) ?? []) members.add(child);
  return [...members];
}

function readProcFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}
