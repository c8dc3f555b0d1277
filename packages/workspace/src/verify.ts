import { join } from "node:path";
import type { VerifierCommand } from "@pickled/config";
import { minimatch } from "minimatch";
import { BuildFault } from "./build-fault.ts";
import type { CleanRoom } from "./clean-room.ts";
import { readJunit } from "./evidence/junit.ts";
import { readRecords, readReport } from "./evidence/read-records.ts";
import { installRecorders, recordsFolder } from "./evidence/recorders.ts";
import type { TestRun } from "./evidence/test-run.ts";
import { removePath } from "./files/copy.ts";
import { isToolData } from "./files/paths.ts";
import { type Change, findTouched, isUntouched, scanTree } from "./files/tree.ts";
import type { BuildInputs } from "./inputs.ts";
import type { Confinement } from "./isolation/confinement.ts";
import { verifierEnvironment } from "./isolation/environment.ts";
import { runLine } from "./isolation/launch.ts";
import { describeEnding } from "./set-up.ts";
import type { CommandResult } from "./types.ts";

export interface Verification {
  /** In the order of `listCommands`. `passed` speaks only of the exit code. */
  commands: CommandResult[];
  runs: TestRun[];
  /** What was written to while the commands ran. */
  touched: Change[];
}

interface VerifyOptions {
  inputs: BuildInputs;
  confinement: Confinement;
  room: CleanRoom;
  hasNetwork: boolean;
}

export const listCommands = ({
  build,
}: BuildInputs): (VerifierCommand & Pick<CommandResult, "group">)[] =>
  (["failToPass", "passToPass"] as const).flatMap((group) =>
    build.verifier[group].map((command) => ({ ...command, group })),
  );

async function findReports(root: string, glob: string | undefined): Promise<string[]> {
  if (glob === undefined) return [];
  const tree = await scanTree(root, (path, { mode }) => isToolData(path) || !(mode & 0o400));
  const isReport = (path: string): boolean =>
    minimatch(path, join(glob), { dot: true }) &&
    /<test(suite|case)/.test(readReport(join(root, path)));
  return [...tree.keys()].filter(isReport).map((path) => join(root, path));
}

/** Runs every verifier command in a clean room, confined, and notes the tests that each ran. */
export async function verify({
  inputs,
  confinement,
  room,
  hasNetwork,
}: VerifyOptions): Promise<Verification> {
  const { build, signal } = inputs;
  const { workspace, laid } = room;
  const { slot } = workspace;
  const root = slot.workspace;
  const env = installRecorders(
    slot,
    [...workspace.snapshot.keys(), ...laid.keys()],
    verifierEnvironment(inputs),
  );
  // A reporter of Pickled's would take the place of the one that writes this.
  env.PICKLED_REPORT = build.verifier.report;
  const launch = confinement.createLauncher({ slot, role: "verifier", hasNetwork });
  const commands: CommandResult[] = [];
  const runs: TestRun[] = [];
  for (const { group, name, run, timeout } of listCommands(inputs)) {
    for (const file of await findReports(root, build.verifier.report)) removePath(file);
    const log = join(recordsFolder(slot), `${commands.length}.log`);
    const result = await runLine({
      line: run,
      timeout,
      slot,
      env: { ...env, PICKLED_TEST_LOG: log },
      signal,
      launch,
    });
    const { exitCode, timedOut, stdout, stderr, startError } = result;
    if (startError && startError !== "ENOENT")
      throw new BuildFault(
        `The ${group} command "${name}" could not be started (${startError}). Run again.`,
        stderr,
      );
    commands.push({
      group,
      name,
      run,
      exitCode,
      passed: exitCode === 0 && !timedOut,
      timedOut,
      stdout,
      stderr,
    });
    const recorded = readRecords(log, root, `${stderr}\n${stdout}`);
    const reports = await findReports(root, build.verifier.report);
    const tests = reports.flatMap((file) => readJunit(readReport(file).replaceAll(`${root}/`, "")));
    runs.push(reports.length > 0 ? { ...recorded, runners: ["JUnit report"], tests } : recorded);
  }
  workspace.touched = await findTouched(root, workspace.snapshot);
  const now = new Map(workspace.touched.map(({ path, after }) => [path, after]));
  const touched = [...new Set([...now.keys(), ...laid.keys()])]
    .map((path) => {
      const original = workspace.snapshot.get(path);
      return {
        path,
        before: laid.has(path) ? laid.get(path) : original,
        after: now.has(path) ? now.get(path) : original,
      };
    })
    .filter(({ before, after }) => !isUntouched(before, after));
  return { commands, runs, touched };
}

/** `failToPass command "x" exited with code 1`. */
export function describeFailure(inputs: BuildInputs, command: CommandResult): string {
  const { group, name, run } = command;
  const spec = listCommands(inputs).find(
    (each) => each.group === group && each.name === name && each.run === run,
  );
  return `${group} command "${name}" ${describeEnding(command, spec?.timeout ?? 0)}`;
}
