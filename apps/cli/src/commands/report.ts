import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { choiceFlag, chosenFormat, jsonFlag, outputFlag, projectPath } from "../flags.ts";
import { deliver, note, useColor } from "../output.ts";
import { verboseFlag, versusFlag } from "../run/flags.ts";

export const reportCommand = defineCommand({
  usage: "report <file> [path]",
  summary: "Show a saved receipt or a recorded run, in any format",
  flags: (parser) =>
    parser
      .positional("file", {
        type: "string",
        demandOption: true,
        describe: 'A receipt, a run\'s id, or "latest"',
      })
      .positional("path", { ...projectPath, describe: "The project that recorded the run" })
      .options({
        format: choiceFlag("format", "The report's format", [
          "terminal",
          "markdown",
          "json",
          "junit",
          "html",
        ]),
        json: jsonFlag,
        output: outputFlag,
        versus: versusFlag,
        verbose: verboseFlag,
      }),
  async run(args) {
    const format = chosenFormat(args);
    const [{ findReceipt }, { hasEvidence, renderReceipt }] = await Promise.all([
      import("@pickled/runner"),
      import("@pickled/receipts"),
    ]);
    const receipt = await findReceipt({ name: args.file, path: args.path, output: args.output });
    if (args.verbose && format === "json" && !hasEvidence(receipt)) {
      note(`${args.file} holds no evidence: it was written without --verbose.`);
    }
    const color = args.output === undefined && useColor();
    await deliver(
      await renderReceipt({ receipt, format, versus: args.versus, verbose: args.verbose, color }),
      args.output,
      [args.file],
    );
    return Exit.done;
  },
});
