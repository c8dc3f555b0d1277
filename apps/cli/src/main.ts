import yargs from "yargs";
import type { CommandContext } from "./command.ts";
import { commands } from "./commands/index.ts";
import { Exit } from "./exit-codes.ts";
import { reportFailure } from "./failure.ts";
import { badFlag } from "./flags.ts";
import { limitHeapGrowth } from "./heap.ts";
import { watchInterrupts } from "./interrupt.ts";
import { hasLostOutput, note, reportLostOutput } from "./output.ts";
import { version } from "./version.ts";

type Work = (context: CommandContext) => Promise<number>;

/**
 * The chosen command's work, or nothing when yargs has answered by itself, as it does for `--help`.
 */
async function parse(args: string[]): Promise<Work | undefined> {
  let chosen: Work | undefined;
  const wantsHelp = args.length === 0 || args.some((arg) => ["help", "--help", "-h"].includes(arg));
  const parser = yargs(args.length === 0 ? ["--help"] : args)
    .scriptName("pickled")
    .usage(
      "Learn whether real agents can answer questions about your product and build with it.\n\n$0 <command>",
    )
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "dot-notation": false,
    })
    .locale("en")
    .version(version)
    .alias("help", "h")
    .strict()
    .recommendCommands()
    .demandCommand(1, "Name a command.")
    // yargs lays out its help on every run, and wrapping is the slow part.
    .wrap(wantsHelp ? Math.min(process.stdout.columns || 100, 120) : null)
    .exitProcess(false)
    .fail((message, error) => {
      // A line that is being completed is unfinished, not wrong.
      if (args[0] === "--get-yargs-completions") return;
      // Left alone, yargs exits 1, which would read as a failed gate.
      throw badFlag(`${message ?? error.message}\nAdd --help to see what is accepted.`);
    });
  for (const command of commands) {
    command(parser, (work) => {
      chosen = work;
    });
  }
  await parser
    .completion("completion", "Print a bash or zsh script that completes commands and flags")
    .parseAsync();
  return chosen;
}

export async function main(args: string[]): Promise<void> {
  process.stdout.on("error", reportLostOutput);
  // Lost progress lines must not stop a paid run.
  process.stderr.on("error", () => {});
  // Node would exit 1, which reads as a failed gate.
  process.on("uncaughtException", (error) => process.exit(reportFailure(error)));

  limitHeapGrowth();
  const interrupt = watchInterrupts();
  let code: number;
  try {
    const work = await parse(args);
    code = (await work?.(interrupt)) ?? Exit.done;
  } catch (error) {
    if (interrupt.signal.aborted) note("Interrupted.");
    code = interrupt.exitCode() ?? reportFailure(error);
  }
  process.exitCode = interrupt.exitCode() ?? (hasLostOutput() ? Exit.notMeasured : code);
}
