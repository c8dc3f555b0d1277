import { basename, normalize } from "node:path";
import type { BuildInputs } from "./inputs.ts";
import { isCode, isInSourceFolder, isNamedAsJudge, matchesAny } from "./protection/names.ts";
import { Reach } from "./protection/reach.ts";
import { StartingFiles } from "./protection/starting-files.ts";
import type { Workspace } from "./set-up.ts";
import type { CommandResult } from "./types.ts";

const SHELL_COMPLAINT =
  /([^\s:]+): (?:(?:command )?not found|Permission denied|No such file or directory|cannot execute|.*bad interpreter)/g;

const STARTER = String.raw`node|tsx|bun|python[\d.]*|\w{0,2}sh|ruby|pytest|mocha|jest|vitest`;
/** A file that starts a command, or follows an interpreter or a test runner. */
const STARTED_FILE = new RegExp(
  String.raw`(?:(?:^|[;&|(])\s*(?=[\w.-]+/)|` +
    String.raw`(?<![\w.-])(?:${STARTER})(?: run)?(?: +-\S+)* +(?=[\w./-]+\.\w))` +
    String.raw`(\w[\w./-]*|\./[\w./-]+)(?![^\s;&|)"'])`,
  "gm",
);

const ABSENCE = /not found|no such file|(can.?n?o?t|could not) (find|open)|missing script/i;

/** What tools say when they never get as far as a test. `mayBeWork` is what `allow` can explain. */
const REFUSALS = [
  {
    problem: "its package script is missing",
    mayBeWork: true,
    said: [/Missing script|Script not found|Couldn't find a script/],
  },
  {
    problem: "its make target is missing",
    mayBeWork: true,
    said: [/^g?make.*(No rule to make target '[^']*'\. |No targets)/m],
  },
  {
    problem: "its shell script has a syntax error",
    said: [/^(\/bin\/sh|\S+\.sh): (line )?\d+: syntax error/im],
  },
  {
    problem: "its runner is not installed",
    said: [
      /could not determine executable|npx canceled|npm (error|ERR!) code E(404|NOT|AI_AGAIN|CONN)/,
      /Command "\S+" not found|^error: (no such command|toolchain|rustup could not)/m,
      /Cannot find (module|package) '(\S*node_modules\/)?(vitest|jest|mocha|tsx|ts-node)\b/,
      /No module named 'pytest'|Failed to spawn: /,
    ],
  },
  {
    problem: "its runner refuses its options",
    said: [
      /node: bad option|pytest.*: error: unrecognized arguments|Unrecognized CLI Parameter/,
      /CACError: Unknown option/,
    ],
  },
  {
    problem: "its runner cannot load its config",
    mayBeWork: true,
    said: [
      /failed to load config from|● Validation Error|could not find `Cargo\.toml`/,
      /cannot find main module|go\.mod file not found|does not contain main module/,
    ],
  },
  {
    problem: "its runner finds no test",
    mayBeWork: true,
    said: [/^(Error: )?No tests? (files )?found|^(=+ )?no tests ran in|^NO TESTS RAN/m],
  },
];

/** Why a command's failure says nothing about the work, if it never got as far as judging. */
export function explainUnstartable(
  inputs: BuildInputs,
  { slot, snapshot }: Workspace,
  command: CommandResult,
): string | undefined {
  const { allow } = inputs.build.verifier;
  const output = `${command.stdout}\n${command.stderr}`;
  const files = new StartingFiles({ root: slot.workspace, tree: snapshot }, inputs.hidden);
  const scripts = [...new Reach(files, [command.run]).sources.values()].flatMap(({ path, text }) =>
    path ? [] : text,
  );
  const paths = [...files.tree.keys()];
  const absent = [...scripts.join("\n").matchAll(STARTED_FILE)]
    .map(([, path = ""]) => normalize(path))
    .filter((path) => !files.isFile(path) && !paths.some((each) => each.endsWith(`/${path}`)));
  const isAgentsJob = (name: string): boolean => {
    const path = name.replace(/^\.\//, "");
    const isProduct = !isNamedAsJudge(path) && (isInSourceFolder(path) || path.startsWith("bin/"));
    return isProduct || matchesAny(path, allow);
  };

  // In a longer line, an earlier step that failed might have made the file.
  const complaints = output.split("\n").filter((line) => ABSENCE.test(line));
  const needed = absent.filter(
    (path) =>
      complaints.some((line) => line.includes(basename(path))) ||
      (isNamedAsJudge(path) && isCode(path) && !isInSourceFolder(path)),
  );
  const missing = needed.find((path) => !isAgentsJob(path));
  if (missing) return `its script ${missing} is missing`;
  const module =
    /^\S*python\S*: (?:No module named|Error while finding module specification for) '?([\w.]+)/m.exec(
      output,
    )?.[1];
  const sources = [`${module}.py`, `${module}/__main__.py`];
  if (module && !sources.some(isAgentsJob) && !files.tree.get(module))
    return `the Python module ${module} is not installed`;
  const refusal = REFUSALS.find(({ said }) => said.some((pattern) => pattern.test(output)));
  if (refusal && !(refusal.mayBeWork && allow.length > 0)) return refusal.problem;
  if (command.exitCode !== 126 && command.exitCode !== 127) return undefined;

  const named = [...command.stderr.matchAll(SHELL_COMPLAINT)].map((match) => match[1] ?? "");
  if ([...needed, ...named.filter((name) => /[./]/.test(name))].some(isAgentsJob)) return undefined;
  // Output is quoted in a reason only where it repeats the config's own words.
  const program = named.find((name) => command.run.includes(name)) ?? "a program that it runs";
  return command.exitCode === 126
    ? `${program} cannot be run (exit code 126; try chmod +x)`
    : `${program} or its interpreter was not found (exit code 127)`;
}
