import { existsSync } from "node:fs";
import { basename, join, normalize } from "node:path";
import type { BuildSpec } from "@pickled/config";
import type { Workspace } from "../set-up.ts";
import type { CommandResult } from "../types.ts";
import { isNamedAsJudge, TEST_RUNNERS } from "./names.ts";
import { goalAsksFor, matchesAny } from "./roles.ts";
import { parseShell } from "./shell.ts";

const SHELL_COMPLAINT =
  /([^\s:]+): (?:(?:command )?not found|Permission denied|No such file or directory|cannot execute|.*bad interpreter)/g;

/** Why a command's failure says nothing about the goal, if it never got as far as judging. */
export function findUnrunnable(
  build: BuildSpec,
  { slot, guard }: Workspace,
  command: CommandResult,
): string | undefined {
  const output = `${command.stdout}\n${command.stderr}`;
  const isAgentsJob = (path: string): boolean =>
    goalAsksFor(build.goal, path) || matchesAny(normalize(path), build.verifier.allow);
  const isOnlyCommand = parseShell(command.run).length === 1;

  const absent = (guard.missing.get(command.run) ?? []).filter(
    (path) => !existsSync(join(slot.workspace, path)),
  );
  // In a longer line, an earlier step that failed might have made the file.
  const needed = absent.filter(
    (path) =>
      output.includes(basename(path)) ||
      isNamedAsJudge(path) ||
      (isOnlyCommand && output.trim() === ""),
  );
  const missing = needed.find((path) => !isAgentsJob(path));
  if (missing) return `its script ${missing} is missing`;

  const runner = /No module named '?([\w.]+)/.exec(output)?.[1];
  if (runner && TEST_RUNNERS.includes(runner)) return `${runner} is not installed`;
  if (
    /make.*(No rule to make target '[^']*'\. |No targets)/.test(output) &&
    !isAgentsJob("Makefile")
  )
    return "its make target is missing";
  const unparsed = /^(\S+): (?:line )?\d+: syntax error/im.exec(command.stderr)?.[1];
  if (unparsed && (unparsed === "/bin/sh" || isNamedAsJudge(unparsed)))
    return "its shell script has a syntax error";
  if (command.exitCode !== 126 && command.exitCode !== 127) return undefined;

  const named = [...command.stderr.matchAll(SHELL_COMPLAINT)].map((match) => match[1] ?? "");
  if ([...needed, ...named].some(isAgentsJob)) return undefined;
  // Output is quoted in a reason only where it repeats the config's own words.
  const program = named.find((name) => command.run.includes(name)) ?? "a program that it runs";
  return command.exitCode === 126
    ? `${program} cannot be run (exit code 126; try chmod +x)`
    : `${program} or its interpreter was not found (exit code 127)`;
}
