import type { ArgumentsCamelCase, Argv } from "yargs";

export interface CommandContext {
  /** Aborted by the first SIGINT or SIGTERM. */
  signal: AbortSignal;
  /** Aborted only by SIGTERM or SIGHUP, which leave no time for work in flight to finish. */
  dropSignal: AbortSignal;
}

/**
 * Adds one command to a parser. `start` is called with the command's work once its flags are valid.
 */
export type Command = (
  parser: Argv,
  start: (work: (context: CommandContext) => Promise<number>) => void,
) => void;

interface CommandDefinition<Flags> {
  /** The name and positionals, such as `check [path]`. */
  usage: string;
  summary: string;
  flags: (parser: Argv) => Argv<Flags>;
  /**
   * Returns the exit code. Libraries are loaded here, with `import()`, so that no command pays for
   * another's.
   */
  run: (args: ArgumentsCamelCase<Flags>, context: CommandContext) => Promise<number>;
}

export function defineCommand<Flags>({
  usage,
  summary,
  flags,
  run,
}: CommandDefinition<Flags>): Command {
  return (parser, start) => {
    parser.command(usage, summary, flags, (args) => start((context) => run(args, context)));
  };
}

/** A command that only holds others, such as `harness`. */
export function defineGroup({
  name,
  summary,
  commands,
}: {
  name: string;
  summary: string;
  commands: Command[];
}): Command {
  return (parser, start) => {
    parser.command(name, summary, (group) => {
      for (const command of commands) command(group, start);
      return group.demandCommand(1, `"${name}" needs a subcommand.`);
    });
  };
}
