import { join, split } from "shlex";
import { asRecord } from "./json.ts";
import type { TraceToolCall } from "./types.ts";

/** What agents name their shell. */
const SHELL_NAMES = [
  ...["shell", "Bash", "bash", "sh", "PowerShell", "terminal", "container.exec", "local_shell"],
  ...["exec_command", "shell_command", "command_execution", "run_shell_command", "bash_command"],
  ...["execute_bash", "execute_command", "run_command", "run_terminal_cmd", "run_in_terminal"],
];
/** Tools that take a command line and mean something else without one, so they are no alias. */
const OTHER_NAMES = ["exec", "execute", "monitor", "write_stdin"];
const RUNS_COMMANDS = new Set([...SHELL_NAMES, ...OTHER_NAMES].map((name) => name.toLowerCase()));
const SHELL_WORD = /(?:^|[^a-z])(?:(?:ba|z|s)?sh|(?:power)?shell|terminal)(?![a-z])/i;
const SHELL_PROGRAM = /^(\S*[\\/])?(bash|zsh|sh|dash|pwsh|powershell)(\.exe)?$/i;
const MAX_WRAPPERS = 3;

/** The script of `bash -lc SCRIPT`. */
function findScript(words: string[]): string | undefined {
  const [program = "", ...flags] = words.slice(0, -1);
  const isWrapper =
    SHELL_PROGRAM.test(program) &&
    flags.every((flag) => flag.startsWith("-")) &&
    /^-([a-z]*c|Command)$/.test(flags.at(-1) ?? "");
  return isWrapper ? words.at(-1) : undefined;
}

function unwrap(line: string, room = MAX_WRAPPERS): string {
  if (room === 0 || !SHELL_PROGRAM.test(/^\S{1,200}/.exec(line)?.[0] ?? "")) return line;
  try {
    const script = findScript(split(line));
    return script === undefined ? line : unwrap(script.trim(), room - 1);
  } catch {
    // A quote is left open, so the line is no plain wrapper.
    return line;
  }
}

/** A command, given as a line or as its words, without the `bash -lc` around it. */
export function toCommandLine(command: unknown): string | undefined {
  const words = Array.isArray(command) ? command.map(String) : undefined;
  const line = words ? (findScript(words) ?? join(words)) : command;
  return typeof line === "string" && line.trim() !== "" ? unwrap(line.trim()) : undefined;
}

/** The command line that a call ran, if its tool is a shell. */
export function readCommand({ name, arguments: input }: TraceToolCall): string | undefined {
  const own = name.split("__").at(-1) ?? "";
  const words = own.replace(/(?<=[a-z])(?=[A-Z])/g, "_");
  if (!RUNS_COMMANDS.has(own.toLowerCase()) && !SHELL_WORD.test(words)) return undefined;
  const { command, cmd, commands, keystrokes, chars } = asRecord(input);
  const several = Array.isArray(commands) ? commands.join("\n") : commands;
  // A shell with one argument, whatever its name, was given a command line.
  const [only, ...others] = typeof input === "string" ? [input] : Object.values(asRecord(input));
  const isPlain = SHELL_NAMES.includes(name) && others.length === 0 && typeof only === "string";
  const bare = isPlain && !only.startsWith("{") ? only : undefined;
  return toCommandLine(command ?? cmd ?? several ?? keystrokes ?? chars ?? bare);
}

/**
 * What a rule should match. A shell call answers to every agent's name for the shell, and has its
 * bare command line as both `command` and `cmd`.
 */
export function viewCall(call: TraceToolCall): { names: string[]; arguments: unknown } {
  const command = call.command ?? readCommand(call);
  if (command === undefined) {
    const aliases = call.name === "apply_patch" ? ["file_change"] : [];
    // A rule on the shell is then undecided, and does not pass for want of a call.
    if (SHELL_NAMES.includes(call.name)) aliases.push(...SHELL_NAMES);
    return { names: [call.name, ...aliases], arguments: call.arguments };
  }
  return {
    names: [...new Set([call.name, ...SHELL_NAMES])],
    arguments: { ...asRecord(call.arguments), command, cmd: command },
  };
}
