import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const CLI: string = resolve(process.env.PICKLED_BIN ?? "apps/cli/dist/pickled.js");

/** One line of the table. */
export interface Row {
  name: string;
  measured: string;
  baseline: string;
  result: string;
  target: string;
  holds: boolean;
}

export interface Measurement {
  seconds: number;
  stdout: string;
}

const scratch = mkdtempSync(join(tmpdir(), "bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function folderWith(files: Record<string, string>): string {
  const root = mkdtempSync(join(scratch, "case-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** The wall time of a whole Node process, in a scrubbed environment. It must exit with `exitCode`. */
export function timeNode(
  args: string[],
  env: Record<string, string> = {},
  exitCode = 0,
): Promise<Measurement> {
  const began = performance.now();
  const child = spawn(process.execPath, args, {
    env: { PATH: process.env.PATH, HOME: scratch, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      output[stream] += text;
    });
  }
  return new Promise((done, fail) => {
    child.on("close", (code) => {
      if (code === exitCode)
        done({ seconds: (performance.now() - began) / 1000, stdout: output.stdout });
      else fail(new Error(`node ${args.join(" ")} exited ${code}: ${output.stderr.slice(-2000)}`));
    });
  });
}

/** The same, with the process's peak resident memory and its CPU time. */
export async function timeNodeWithUsage(
  args: string[],
  env: Record<string, string> = {},
  exitCode = 0,
): Promise<Measurement & { mebibytes: number; cpuSeconds: number }> {
  const probe = `process.on("exit", () => require("fs").writeFileSync(__dirname + "/usage", JSON.stringify(process.resourceUsage())));`;
  const folder = folderWith({ "probe.cjs": probe });
  const measured = await timeNode(["--require", join(folder, "probe.cjs"), ...args], env, exitCode);
  const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(join(folder, "usage"), "utf8"));
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { ...measured, mebibytes: usage.maxRSS / 1024, cpuSeconds };
}

export function median(values: number[]): number {
  return (
    values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)] ?? Number.NaN
  );
}

/** Each case's median time. The cases take turns, so that a slow spell of the machine touches them all. */
export async function medianSeconds(
  rounds: number,
  cases: (() => Promise<Measurement>)[],
): Promise<number[]> {
  const times = cases.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of cases.entries()) times[index]?.push((await run()).seconds);
  }
  return times.map(median);
}

const duration = (seconds: number): string =>
  seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`;

export function ratioRow(
  name: string,
  seconds: number,
  baseline: { name: string; seconds: number },
  most: number,
): Row {
  const ratio = seconds / baseline.seconds;
  return {
    name,
    measured: duration(seconds),
    baseline: `${duration(baseline.seconds)}, ${baseline.name}`,
    result: `${ratio.toFixed(2)} ×`,
    target: `≤ ${most} ×`,
    holds: ratio <= most,
  };
}

export function limitRow(name: string, value: number, most: number, unit: string): Row {
  const result = `${value < 100 ? value.toFixed(2) : Math.round(value)} ${unit}`;
  const target = `≤ ${most} ${unit}`;
  return { name, measured: result, baseline: "", result, target, holds: value <= most };
}
